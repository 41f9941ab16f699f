// A Tiled map, drawn through the sprite canvas one tile at a time.
#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "drawq/assets/map.hpp"
#include "drawq/sprite/canvas.hpp"
#include "scene/scene.hpp"

namespace drawq::tool {
namespace {

// Multiplying over a ground that may be transparent takes two draws. The first darkens what is there and keeps
// its alpha; the second adds the source where the ground lets it show.
constexpr Blend darken_ground{Factor::dst_color, Factor::one_minus_src_alpha, Factor::zero, Factor::one};
constexpr Blend under_ground{Factor::one_minus_dst_alpha, Factor::one, Factor::one_minus_dst_alpha, Factor::one};

Blend first_blend(assets::BlendMode mode) {
    switch (mode) {
        case assets::BlendMode::add: return blend::additive;
        case assets::BlendMode::multiply: return darken_ground;
        case assets::BlendMode::screen: return blend::screen;
        default: return blend::alpha;
    }
}

class MapScene final : public Scene {
public:
    MapScene(Device& device, assets::Map map, sprite::Canvas canvas)
        : device_(device),
          map_(std::move(map)),
          canvas_(std::move(canvas)),
          quads_(assets::lay_out(map_)),
          animated_(std::ranges::any_of(map_.tiles, [](const assets::Tile& t) { return !t.animation.empty(); })) {}
    MapScene(const MapScene&) = delete;
    MapScene& operator=(const MapScene&) = delete;
    ~MapScene() override {
        for (const Texture texture : textures_) (void)device_.destroy(texture);
    }

    /// Moves the pixels to the device. The pictures keep their sizes, which the layout needs.
    Status upload() {
        for (auto& [path, image] : map_.images) {
            const std::string name = path.empty() ? "embedded picture" : path.filename().string();
            const Result<sprite::Sprite> made =
                sprite::create_sprite(device_, {image.size, std::move(image.pixels)}, name);
            if (!made.ok()) return {made.status().error(), fmt::format("{}: {}", name, made.status().message())};
            textures_.push_back(made->texture);
        }
        return {};
    }

    [[nodiscard]] Size natural_size() const override { return {map_.canvas.width, map_.canvas.height}; }
    [[nodiscard]] bool is_3d() const override { return false; }

    Status record(Frame& frame, const Shot& shot) override {
        if (animated_ && shot.time != time_) {
            quads_ = assets::lay_out(map_, shot.time);
            time_ = shot.time;
        }
        canvas_.begin(frame, {.name = "map", .target = shot.target, .size = shot.size, .clear = Color{0, 0, 0, 0}});
        const Navigation& moved = shot.navigation;
        canvas_.set_camera(sprite::translate(moved.pan_x, moved.pan_y) * sprite::scale(moved.zoom, moved.zoom));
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
        const sprite::Sprite part{textures_[quad.image], {quad.area}};
        canvas_.draw(part, quad.transform, style);
        if (layer.blend == assets::BlendMode::multiply) {
            style.blend = under_ground;
            canvas_.draw(part, quad.transform, style);
        }
    }

    Device& device_;
    assets::Map map_;
    sprite::Canvas canvas_;
    std::vector<Texture> textures_;  // In step with the map's images.
    std::vector<assets::MapQuad> quads_;
    double time_ = 0;  // That the quads were laid out for.
    bool animated_;
    std::string label_;
};

}  // namespace

OpenedScene open_map(const std::filesystem::path& path, Device& device) {
    Result<assets::Map> map = assets::read_map(path);
    if (!map.ok()) return map.status();
    for (const assets::Layer& layer : map->layers) {
        if (layer.visible && layer.blend == assets::BlendMode::other) {
            fmt::print(stderr, "drawq: {}: a layer's blend mode is not add, multiply or screen, and is drawn as normal\n",
                       path.string());
            break;
        }
    }
    Result<sprite::Canvas> canvas = sprite::Canvas::create(device);
    if (!canvas.ok()) return canvas.status();
    auto scene = std::make_unique<MapScene>(device, *std::move(map), *std::move(canvas));
    if (const Status uploaded = scene->upload(); !uploaded.ok()) {
        return Status(uploaded.error(), fmt::format("{}: {}", path.string(), uploaded.message()));
    }
    return std::unique_ptr<Scene>(std::move(scene));
}

}  // namespace drawq::tool
