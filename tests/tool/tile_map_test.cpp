// `load::TileMap`, against `lay_out`'s quads drawn one by one.
#include <random>

#include "assets/maps.hpp"
#include "drawq/load.hpp"
#include "support/screen.hpp"

namespace drawq::test {
namespace {

using sprite::translate;

/// Beside the three plain tiles: tile 4 is larger than a cell, and the animations of 1 and 2 change the
/// area, the picture and the size.
assets::Map lively_map(const std::string& attributes, Size cells, std::uint32_t seed) {
    std::mt19937 random(seed);
    std::string data;
    for (int i = 0; i < cells.width * cells.height; ++i)
        data += (i == 0 ? "" : ",") + std::to_string(1 + random() % 4 + (random() % 8 << 29));
    const std::string tilesets =
        std::string(three_tiles) +
        R"(<tileset firstgid="4" name="wide" tilewidth="6" tileheight="4"><tileoffset x="1" y="-3"/><image source="wide.png"/></tileset>)";
    const std::string text = tmx_of(cells, layer_of(cells, data), tilesets);
    assets::Map map = must(map_of("<map " + attributes + text.substr(4),
                                  {.bytes = {{"wide.png", bmp_of(numbered_image({6, 4}))}}}));
    const auto tile = [&](std::uint32_t tileset, std::uint32_t id) {
        const auto found = std::ranges::find_if(
            map.tiles, [&](const assets::Tile& each) { return each.tileset == tileset && each.id == id; });
        return static_cast<std::uint32_t>(found - map.tiles.begin());
    };
    map.tiles.at(tile(0, 0)).animation = {{tile(0, 2), 100}, {tile(0, 1), 100}};
    map.tiles.at(tile(0, 1)).animation = {{tile(0, 1), 150}, {tile(1, 0), 100}};
    return map;
}

const std::array<std::string, 6> every_order{
    R"(renderorder="right-down")",
    R"(renderorder="left-up")",
    R"(orientation="isometric")",
    R"(orientation="staggered" staggeraxis="y" staggerindex="odd")",
    R"(orientation="staggered" staggeraxis="x" staggerindex="even")",
    R"(orientation="hexagonal" hexsidelength="2" staggeraxis="x" staggerindex="odd")"};

class TileMapPictures : public DeviceTest {
protected:
    void TearDown() override { forget_textures(); }
    void forget_textures() {
        for (const Texture texture : std::exchange(textures, {})) EXPECT_OK(device().destroy(texture));
    }

    load::TileMap tiles_of(const assets::Map& map) {
        forget_textures();
        for (const assets::ImageFile& file : map.images)
            textures.push_back(must(sprite::create_sprite(device(), file.image)).texture);
        return {map, textures};
    }

    Image paint(Size size, const sprite::Transform& camera, const std::function<void()>& draw) {
        const Screen target(device(), size);
        frame.begin();
        canvas.begin(frame, {.target = target.target(), .size = size, .clear = Color{0, 0, 0, 0}});
        canvas.set_camera(camera);
        draw();
        EXPECT_OK(frame.end());
        return target.read();
    }

    void draw_quads(const assets::Map& map, double seconds) {
        for (const assets::MapQuad& quad : assets::lay_out(map, seconds))
            canvas.draw({textures[quad.image], {quad.area}}, quad.transform, {.color = quad.color});
    }

    std::vector<Texture> textures;
    sprite::Canvas canvas = must(sprite::Canvas::create(device(), {.slow_pixels = false}));
    Frame frame{device()};
    Size view{90, 70};
    sprite::Transform scrolled = translate(-20, -14) * sprite::scale(2, 2);
};
DRAWQ_ON_EVERY_DEVICE(TileMapPictures);

TEST_P(TileMapPictures, KeepEveryPaintingOrderAtEveryTimeInOneCall) {
    for (const std::string& order : every_order) {
        const assets::Map map = lively_map(order, {70, 60}, 1);
        load::TileMap tiles = tiles_of(map);
        const load::TileMap at_start = tiles;
        for (const double seconds : {0.12, 0.17, 0.31}) {
            tiles.set_time(seconds);
            const Image wanted = paint(view, scrolled, [&] { draw_quads(map, seconds); });
            const Image got = paint(view, scrolled, [&] { tiles.draw(canvas); });
            EXPECT_TRUE(got.pixels == wanted.pixels) << order << " at " << seconds;
            EXPECT_EQ(frame.stats().draw_calls, 1U);
            EXPECT_LT(frame.stats().data_bytes, 600U);
        }
        // The two share their chunks, and show them at two times in one pass.
        const auto both = [&](const std::function<void()>& first, const std::function<void()>& second) {
            return paint(view, scrolled, [&] {
                first();
                canvas.push_clip({0, 0, 30, 99});
                second();
            });
        };
        EXPECT_TRUE(both([&] { tiles.draw(canvas); }, [&] { at_start.draw(canvas); }).pixels ==
                    both([&] { draw_quads(map, 0.31); }, [&] { draw_quads(map, 0); }).pixels)
            << order;
    }
}

TEST_P(TileMapPictures, ShowCellsThatWereFilledChangedAndEmptied) {
    std::mt19937 random(2);
    for (const std::string& order : every_order) {
        assets::Map map = lively_map(order, {40, 40}, 3);
        const std::vector<assets::Cell> all = std::exchange(map.layers[0].cells, {});
        load::TileMap tiles = tiles_of(map);
        std::vector<std::optional<assets::PlacedTile>> contents(all.size());
        for (const int edits : {20, 3000, 50}) {
            for (int edit = 0; edit < edits; ++edit) {
                const std::size_t i = random() % all.size();
                contents[i] = all[random() % all.size()].content;
                if (random() % 3 == 0) contents[i].reset();
                ASSERT_OK(tiles.set_cell(0, {all[i].column, all[i].row}, contents[i]));
            }
            map.layers[0].cells.clear();
            for (std::size_t i = 0; i < all.size(); ++i) {
                const std::optional<assets::PlacedTile> now = tiles.cell(0, {all[i].column, all[i].row});
                ASSERT_EQ(now.has_value(), contents[i].has_value());
                if (!now || !contents[i]) continue;
                ASSERT_TRUE(now->tile == contents[i]->tile && now->flip == contents[i]->flip);
                map.layers[0].cells.push_back({all[i].column, all[i].row, *now});
            }
            EXPECT_TRUE(paint(view, {}, [&] { tiles.draw(canvas); }).pixels ==
                        paint(view, {}, [&] { draw_quads(map, 0); }).pixels)
                << order;
            EXPECT_TRUE(std::ranges::equal(tiles.rows(0), load::TileMap(map, textures).rows(0))) << order;
        }
        EXPECT_EQ(tiles.set_cell(1, {}, {}).error(), Error::invalid_argument);
        EXPECT_EQ(tiles.set_cell(0, {}, assets::PlacedTile{4, {}}).error(), Error::invalid_argument);
    }
}

TEST_P(TileMapPictures, AreTheSameInBandsOfRows) {
    for (const std::string& order : every_order) {
        const assets::Map map = lively_map(order, {40, 40}, 4);
        const load::TileMap tiles = tiles_of(map);
        const Image wanted = paint(view, {}, [&] { tiles.draw(canvas); });
        for (const std::size_t rows_in_band : {1U, 13U}) {
            std::vector<std::pair<float, float>> bands;
            const std::span<const float> rows = tiles.rows(0);
            for (std::size_t i = 0; i < rows.size(); i += rows_in_band)
                bands.emplace_back(rows[i], i + rows_in_band < rows.size() ? rows[i + rows_in_band] : 1e9F);
            if (map.grid.paints_upwards) std::ranges::reverse(bands);
            const Image got = paint(view, {}, [&] {
                for (const auto& [from_y, to_y] : bands) {
                    tiles.draw_layer(canvas, 0, from_y, to_y);
                    canvas.fill({0, 0, 9, 9}, {}, {.color = {0, 0, 0, 0}});
                }
            });
            EXPECT_EQ(frame.stats().draw_calls, 1U) << order;
            EXPECT_TRUE(got.pixels == wanted.pixels) << order;
        }
    }
}

TEST_P(TileMapPictures, PickObjectsByWhereTheyStand) {
    for (const std::string order : {"topdown", "index"}) {
        const load::TileMap tiles = tiles_of(must(map_of(
            tmx_of({3, 2}, "<objectgroup draworder=\"" + order +
                               R"("><object id="1" gid="1" x="0" y="4"/><object id="2" gid="2" x="2" y="2"/>
                                    <object id="3" gid="3" x="4" y="3"/></objectgroup>)"))));
        EXPECT_TRUE(std::ranges::equal(tiles.rows(0), std::array{2.0F, 3.0F, 4.0F}));
        EXPECT_EQ(reds_of(paint({6, 4}, {}, [&] { tiles.draw_layer(canvas, 0, 3, 4); })),
                  ". . . . . . / . . . . 5 6 / . . . . 11 12 / . . . . . .");
    }
}

TEST_P(TileMapPictures, RepeatAPictureAcrossAnyView) {
    const load::TileMap tiles = tiles_of(must(map_of(tmx_of(
        {2, 1}, R"(<imagelayer repeatx="1" parallaxx="0.5"><image source="three.png"/></imagelayer>)"))));
    const auto seen_from = [&](float x, const load::MapStyle& style) {
        return reds_of(paint({8, 1}, translate(-x, 0), [&] { tiles.draw(canvas, style); }));
    };
    EXPECT_EQ(seen_from(0, {.parallax = false}), "1 2 3 4 5 6 1 2");
    EXPECT_EQ(seen_from(100, {.parallax = false}), "5 6 1 2 3 4 5 6");
    EXPECT_EQ(seen_from(-1'000'001, {.parallax = false}), "2 3 4 5 6 1 2 3");
    // The layer moves by half of the view's centre, which is x + 4.
    EXPECT_EQ(seen_from(0, {}), "5 6 1 2 3 4 5 6");
    EXPECT_EQ(seen_from(12, {}), "5 6 1 2 3 4 5 6");
    EXPECT_EQ(seen_from(100, {}), "1 2 3 4 5 6 1 2");
}

TEST_P(TileMapPictures, FollowParallaxThroughGroupsFromItsOrigin) {
    const std::string text = tmx_of(
        {2, 1},
        R"(<group parallaxx="0.5"><layer width="2" height="1" parallaxx="0.5"><data encoding="csv">1,2</data></layer></group>)");
    const load::TileMap tiles = tiles_of(must(map_of("<map parallaxoriginx=\"4\"" + text.substr(4))));
    const auto seen = [&](const std::function<void()>& draw) {
        return reds_of(paint({8, 1}, translate(-4, 0), draw));
    };
    // It moves by three quarters of the way from the origin, 4, to the centre, 8.
    EXPECT_EQ(seen([&] { tiles.draw(canvas); }), "2 3 4 . . . . .");
    EXPECT_EQ(seen([&] { tiles.draw(canvas, {.view_center = sprite::Vec2{12, 0}}); }), ". . 1 2 3 4 . .");
    EXPECT_EQ(seen([&] { tiles.draw_layer(canvas, 0); }), ". . . . . . . .");
    EXPECT_EQ(seen([&] { tiles.draw_layer(canvas, 0, {.color = {0, 0, 0}, .parallax = true}); }),
              "0 0 0 . . . . .");
}

}  // namespace
}  // namespace drawq::test
