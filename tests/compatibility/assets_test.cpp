// drawq::assets and drawq::load.
#include "compatibility/released.hpp"
#include "drawq/assets/file.hpp"
#include "drawq/assets/font.hpp"
#include "drawq/assets/map.hpp"
#include "drawq/assets/sheet.hpp"
#include "drawq/load.hpp"

namespace drawq::test {
namespace {

std::filesystem::path stored(const std::filesystem::path& name) {
    return DRAWQ_RELEASED_DATA / name;
}

Result<std::string> read_stored(const std::filesystem::path& name) {
    return assets::read_file(stored(name));
}

TEST(Released, Files) {
    static_assert(assets::max_file_bytes >= 256U << 20 && assets::max_image_side >= 16384 &&
                  assets::max_total_pixels >= 1U << 29);
    const std::filesystem::path path = must(assets::resolve_path(stored("scene.json"), "picture.png"));
    EXPECT_EQ(assets::read_file(path, 4).status().error(), Error::limit_exceeded);
    const std::string bytes = must(assets::read_file(path));
    const assets::ImageFile picture{.path = path, .image = must(assets::read_image(path))};
    EXPECT_EQ(picture.image.pixels.at(0), (Color{255, 0, 0, 255}));
    EXPECT_TRUE(must(assets::decode_image(bytes, "picture")) == picture.image);
    EXPECT_TRUE(must(assets::stated_size(bytes, "picture")) == (Size{4, 2}));

    const assets::FileReader reader = read_stored;
    const assets::Sheet sheet{
        .picture = picture, .frames = {{"green", {{2, 0, 2, 2}}}}, .was_premultiplied = false};
    EXPECT_TRUE(must(assets::read_sheet(stored("sheet.json"))).frames == sheet.frames);
    EXPECT_TRUE(must(assets::read_sheet("sheet.json", reader)).picture.image == sheet.picture.image);
    const assets::FontFile font{.font = {2, 2, {{U'a', {0, 0, 2, 2}, {}, 2}}}, .pages = {picture}};
    EXPECT_TRUE(must(assets::read_font(stored("font.fnt"))).font == font.font);
    EXPECT_TRUE(must(assets::read_font("font.fnt", reader)).pages.at(0).image == font.pages[0].image);
}

TEST(Released, Maps) {
    using namespace assets;
    static_assert(max_map_cells >= 1U << 26 && max_map_tiles >= 1U << 24 && max_map_nesting >= 128);
    const Map read = must(read_map(stored("map.tmj")));
    EXPECT_TRUE(read.canvas == (Rect{0, 0, 4, 2}) && lay_out(read).size() == 2);
    EXPECT_EQ(must(read_map("map.tmj", read_stored)).layers.at(0).name, "ground");

    const PlacedTile placed{.tile = 0, .flip = {}, .turn_120 = false};
    const Layer cells{.name = "cells",
                      .visible = true,
                      .color = {},
                      .blend = BlendMode::normal,
                      .offset = {},
                      .parallax = {1, 1},
                      .cells = {Cell{.column = 1, .row = 0, .content = placed}},
                      .objects = {},
                      .image = {},
                      .repeat_x = false,
                      .repeat_y = false};
    Map map{.grid = Grid{.orientation = Orientation::orthogonal,
                         .size = {2, 1},
                         .cell_size = {2, 2},
                         .infinite = false,
                         .stagger_x = false,
                         .stagger_even = false,
                         .hex_side = 0},
            .canvas = read.canvas,
            .layers = {cells, Layer{}},
            .tilesets = {Tileset{.name = "set",
                                 .offset = {},
                                 .object_anchor = {0, 1},
                                 .at_cell_size = false,
                                 .keeps_aspect = false}},
            .tiles = {Tile{.tileset = 0,
                           .id = 0,
                           .image = 0,
                           .area = {0, 0, 2, 2},
                           .animation = {AnimationFrame{.tile = 0, .milliseconds = 100}, {1, 100}}},
                      Tile{0, 1, 0, {2, 0, 2, 2}, {}}},
            .images = read.images};
    map.layers[1].objects = {TileObject{.id = 1,
                                        .content = placed,
                                        .position = {0, 2},
                                        .size = {2, 2},
                                        .rotation = 0,
                                        .opacity = 1,
                                        .visible = true}};
    const std::vector<MapQuad> quads = lay_out(map, 0.15);
    ASSERT_EQ(quads.size(), 2U);
    const MapQuad expected{
        .layer = 0, .image = 0, .area = {2, 0, 2, 2}, .transform = sprite::translate(2, 0), .color = {}};
    EXPECT_TRUE(quads[0].area == expected.area && quads[0].transform == expected.transform &&
                quads[1].layer == 1);
}

TEST(Released, Loader) {
    NullDevice device;
    EXPECT_EQ(must(load::Loader(device).image(stored("picture.png"))).frame.area.width, 4);
    load::Loader loader(device, read_stored);
    const load::Sprites sprites = must(loader.sheet("sheet.json"));
    EXPECT_EQ(must(device.size(must(loader.font("font.fnt")).pages.at(0))).width, 4);
    const load::TileMap loaded = must(loader.map("map.tmj"));
    load::TileMap own(loaded.map(), {sprites.at("green").texture});
    own.set_time(1);

    sprite::Canvas canvas = must(sprite::Canvas::create(device));
    Frame frame(device);
    frame.begin();
    canvas.begin(frame, {.size = {4, 2}});
    loaded.draw(canvas);
    own.draw_layer(canvas, 0);
    EXPECT_OK(frame.end());
    EXPECT_EQ(frame.stats().submitted, 4U);
}

}  // namespace
}  // namespace drawq::test
