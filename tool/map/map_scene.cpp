// A Tiled map, drawn whole on a transparent ground.
#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "drawq/load.hpp"
#include "scene/canvas_scene.hpp"

namespace drawq::tool {
namespace {

class TiledScene final : public CanvasScene {
public:
    using CanvasScene::CanvasScene;

    Status load(const std::filesystem::path& path) {
        Result<load::TileMap> tiles = loader_.map(path);
        if (!tiles.ok()) return tiles.status();
        for (const std::string& warning : tiles->map().warnings) fmt::print(stderr, "drawq: {}\n", warning);
        if (std::ranges::count(tiles->map().layers, assets::BlendMode::other, &assets::Layer::blend) > 0) {
            fmt::print(stderr,
                       "drawq: {}: blend modes other than add, multiply and screen are drawn as normal\n",
                       path.string());
        }
        size_ = {tiles->map().canvas.width, tiles->map().canvas.height};
        tiles_ = std::make_unique<load::TileMap>(*std::move(tiles));
        return {};
    }

    [[nodiscard]] Size natural_size() const override { return size_; }

    Status record(Frame& frame, const Shot& shot) override {
        tiles_->set_time(shot.time);
        begin(frame, shot, "map", {0, 0, 0, 0});
        tiles_->draw(canvas(), {.parallax = false});  // As in Tiled's own exports.
        return {};
    }

private:
    load::Loader loader_{device()};
    std::unique_ptr<load::TileMap> tiles_;
    Size size_;
};

}  // namespace

OpenedScene open_map(const std::filesystem::path& path, Device& device) {
    return CanvasScene::open<TiledScene>(device, path);
}

}  // namespace drawq::tool
