// What a map and a batch cost the CPU, on a GL driver that draws nothing.
#include <random>

#include "drawq/load.hpp"
#include "sprites/sections.hpp"
#include "support/picture_scene.hpp"

namespace drawq::bench {
namespace {

constexpr Size map_screen{1280, 720};
constexpr int tile_side = 16;
constexpr std::uint32_t tile_kinds = 16;

/// One full layer. If it `is_animated`, a sixteenth of its tiles change every tenth of a second.
assets::Map field_of(Size cells, bool is_animated) {
    assets::Map map;
    map.grid.size = cells;
    map.grid.cell_size = {tile_side, tile_side};
    map.canvas = {0, 0, cells.width * tile_side, cells.height * tile_side};
    map.tilesets.emplace_back();
    map.images.emplace_back();
    for (std::uint32_t i = 0; i < tile_kinds; ++i)
        map.tiles.push_back({0, i, 0, {0, static_cast<int>(i) * tile_side, tile_side, tile_side}, {}});
    if (is_animated) map.tiles[0].animation = {{0, 100}, {1, 100}, {2, 100}};
    std::minstd_rand random(1);
    std::vector<assets::Cell>& all = map.layers.emplace_back().cells;
    for (int i = 0; i < cells.width * cells.height; ++i)
        all.push_back(
            {i % cells.width, i / cells.width, {static_cast<std::uint32_t>(random() % tile_kinds), {}}});
    return map;
}

struct MapStage {
    /// Runs `times` frames.
    Contender frames(std::size_t times, const sprite::Transform& camera, std::function<void()> draw) {
        return [this, times, camera, draw = std::move(draw)] {
            for (std::size_t i = 0; i < times; ++i) {
                frame.begin();
                canvas.begin(frame, {.target = screen.target(), .size = map_screen, .clear = Color{}});
                // Every frame has another camera, as in a game that scrolls.
                canvas.set_camera(sprite::translate(static_cast<float>(++count % 1000) / 4000, 0) * camera);
                draw();
                require(frame.end());
            }
        };
    }

    std::unique_ptr<gl::Device> device = open_device_that_draws_nothing();
    sprite::Canvas canvas = value_of(sprite::Canvas::create(*device, {.slow_pixels = false}));
    Frame frame{*device};
    Screen screen{*device, map_screen};
    Texture atlas =
        value_of(sprite::create_sprite(*device,
                                       {{tile_side, tile_side* tile_kinds},
                                        std::vector<Color>(std::size_t{tile_side} * tile_side * tile_kinds)}))
            .texture;
    std::uint64_t count = 0;
};

void measure_still_maps(MapStage& stage) {
    fmt::print(
        "\n## Nanoseconds a visible tile of a still map, with no rasterising\n\n"
        "| Tiles | `Canvas::draw` | `TileMap` | Ratio | An empty frame, over the tiles | Bytes a tile |\n"
        "|--:|--:|--:|--:|--:|--:|\n");
    for (const Size cells : {Size{40, 25}, Size{400, 250}, Size{1250, 800}}) {
        const load::TileMap tiles(field_of(cells, false), {stage.atlas});
        const std::vector<assets::MapQuad> quads = assets::lay_out(tiles.map());
        const sprite::Transform camera = sprite::scale(1279.0F / static_cast<float>(cells.width * tile_side),
                                                       720.0F / static_cast<float>(cells.height * tile_side));
        const auto one_by_one = [&] {
            for (const assets::MapQuad& quad : quads)
                stage.canvas.draw({stage.atlas, {quad.area}}, quad.transform);
        };
        const std::size_t times = std::max<std::size_t>(1, 200'000 / quads.size());
        const std::vector<double> ns =
            race({stage.frames(times, camera, one_by_one), stage.frames(times, camera, [] {}),
                  stage.frames(times, camera, [&] { tiles.draw(stage.canvas); })},
                 quads.size() * times, 7);
        require(stage.frame.stats().culled == 0 && stage.frame.stats().draw_calls == 1,
                "not all was drawn in one call");
        fmt::print("| {} | {:.1f} | {:.2f} | {:.3f} | {:.2f} | {:.3f} |\n", quads.size(), ns[0], ns[2],
                   ns[2] / ns[0], ns[1],
                   static_cast<double>(stage.frame.stats().data_bytes) / static_cast<double>(quads.size()));
    }
}

void measure_large_maps(MapStage& stage) {
    constexpr std::size_t times = 120;
    load::TileMap small(field_of({128, 128}, true), {stage.atlas});
    load::TileMap large(field_of({1024, 1024}, true), {stage.atlas});
    sprite::QuadBatch batch(stage.atlas);
    for (int i = 0; i < 50'000; ++i)
        batch.add({{0, 0, tile_side, tile_side}}, sprite::translate(static_cast<float>(i), -99));

    const sprite::Transform camera = sprite::translate(-300, -300);
    const auto animated = [&](load::TileMap& tiles) {
        return stage.frames(times, camera, [&] {
            tiles.set_time(static_cast<double>(stage.count) / 60);
            tiles.draw(stage.canvas);
        });
    };
    std::minstd_rand random(2);
    const Contender edits = [&] {
        for (std::size_t i = 0; i < times; ++i) {
            const assets::CellIndex index{static_cast<int>(random() % 1024),
                                          static_cast<int>(random() % 1024)};
            require(large.set_cell(0, index, std::nullopt));
            require(large.set_cell(0, index, assets::PlacedTile{3, {}}));
        }
    };
    const std::vector<double> ns =
        race({animated(small), animated(large), stage.frames(times, camera, [] {}),
              stage.frames(times, camera, [&] { stage.canvas.draw(batch); }), edits},
             times, 15);
    fmt::print(
        "\n| | Microseconds |\n|---|--:|\n| A frame of an animated 128x128 map | {:.1f} |\n"
        "| The same view of a 1024x1024 map | {:.1f} ({:.2f}x) |\n| An empty frame | {:.2f} |\n"
        "| A frame with a batch of 50,000 out of view | {:.2f} |\n| `set_cell` in the large map | {:.1f} |\n",
        ns[0] / 1000, ns[1] / 1000, ns[1] / ns[0], ns[2] / 1000, ns[3] / 1000, ns[4] / 2000);
}

}  // namespace

void measure_maps() {
    MapStage stage;
    measure_still_maps(stage);
    measure_large_maps(stage);
}

}  // namespace drawq::bench
