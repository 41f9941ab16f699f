// A Tiled map, drawn through the sprite canvas one tile at a time.
#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "drawq/assets/map.hpp"
#include "scene/canvas_scene.hpp"

namespace drawq::tool {
namespace {

// Multiplying over a ground that may be transparent takes two draws. The first darkens what is there and
// keeps its alpha; the second adds the source where the ground lets it show.
constexpr Blend darken_ground{Factor::dst_color, Factor::one_minus_src_alpha, Factor::zero, Factor::one};
constexpr Blend under_ground{Factor::one_minus_dst_alpha, Factor::one, Factor::one_minus_dst_alpha,
                             Factor::one};

Blend first_blend(assets::BlendMode mode) {
    switch (mode) {
        case assets::BlendMode::add: return blend::additive;
        case assets::BlendMode::multiply: return darken_ground;
        case assets::BlendMode::screen: return blend::screen;
        default: return blend::alpha;
    }
}

class TiledScene final : public CanvasScene {
public:
    using CanvasScene::CanvasScene;

    Status load(const std::filesystem::path& path) {
        Result<assets::Map> map = assets::read_map(path);
        if (!map.ok()) return map.status();
        map_ = *std::move(map);
        quads_ = assets::lay_out(map_);
        animated_ = std::ranges::any_of(map_.tiles, [](const auto& tile) { return !tile.animation.empty(); });
        if (std::ranges::count(map_.layers, assets::BlendMode::other, &assets::Layer::blend) > 0) {
            fmt::print(stderr,
                       "drawq: {}: blend modes other than add, multiply and screen are drawn as normal\n",
                       path.string());
        }
        // The pixels move to the device. The pictures keep their sizes, which the layout needs.
        for (auto& [file, image] : map_.images) {
            const std::string name = file.empty() ? "embedded picture" : file.filename().string();
            const Status made =
                make_sprite({image.size, std::move(image.pixels)}, name, pictures_.emplace_back());
            if (!made.ok())
                return {made.error(), fmt::format("{}: {}: {}", path.string(), name, made.message())};
        }
        return {};
    }

    [[nodiscard]] Size natural_size() const override { return {map_.canvas.width, map_.canvas.height}; }

    Status record(Frame& frame, const Shot& shot) override {
        if (animated_ && shot.time != time_) {
            quads_ = assets::lay_out(map_, shot.time);
            time_ = shot.time;
        }
        begin(frame, shot, "map", {0, 0, 0, 0});
        for (const assets::MapQuad& quad : quads_) draw(quad, frame.options().explain);
        return {};
    }

private:
    void draw(const assets::MapQuad& quad, bool labelled) {
        const assets::Layer& layer = map_.layers[quad.layer];
        sprite::Style style{.color = quad.color,
                            .blend = first_blend(layer.blend),
                            .wrap = layer.repeat_x || layer.repeat_y ? Wrap::repeat : Wrap::clamp};
        if (labelled) {
            label_ = fmt::format("layer \"{}\" at {:.0f}, {:.0f}", layer.name, quad.transform.origin.x,
                                 quad.transform.origin.y);
            style.label = label_;
        }
        const sprite::Sprite part{pictures_[quad.image].texture, {quad.area}};
        canvas().draw(part, quad.transform, style);
        if (layer.blend == assets::BlendMode::multiply) {
            style.blend = under_ground;
            canvas().draw(part, quad.transform, style);
        }
    }

    assets::Map map_;
    std::vector<sprite::Sprite> pictures_;  // In step with the map's images.
    std::vector<assets::MapQuad> quads_;
    double time_ = 0;  // That the quads were laid out for.
    bool animated_ = false;
    std::string label_;
};

}  // namespace

OpenedScene open_map(const std::filesystem::path& path, Device& device) {
    return CanvasScene::open<TiledScene>(device, path);
}

}  // namespace drawq::tool
