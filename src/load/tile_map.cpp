// Draws a map's quads with the states of their layers.
#include <algorithm>
#include <cmath>

#include "drawq/load.hpp"

namespace drawq::load {
namespace {

// No device makes this handle, so a draw with it is reported. `Texture::none` would be drawn white.
constexpr Texture missing_texture{~std::uint64_t{0}};

Blend blend_of(assets::BlendMode mode) {
    switch (mode) {
        case assets::BlendMode::add: return blend::additive;
        case assets::BlendMode::multiply: return blend::multiply;
        case assets::BlendMode::screen: return blend::screen;
        default: return blend::alpha;
    }
}

std::string label_of(const assets::Layer& layer, sprite::Vec2 place) {
    return "layer " + layer.name + " (" + std::to_string(std::llround(place.x)) + ", " +
           std::to_string(std::llround(place.y)) + ")";
}

}  // namespace

TileMap::TileMap(assets::Map map, std::vector<Texture> textures)
    : map_(std::move(map)),
      textures_(std::move(textures)),
      quads_(assets::lay_out(map_)),
      animated_(std::ranges::any_of(map_.tiles, [](const auto& tile) { return !tile.animation.empty(); })) {
    textures_.resize(map_.images.size(), missing_texture);
}

void TileMap::set_time(double seconds) {
    if (!animated_ || seconds == seconds_) return;
    quads_ = assets::lay_out(map_, seconds);
    seconds_ = seconds;
}

void TileMap::draw(sprite::Canvas& canvas) const {
    draw_quads(canvas, quads_);
}

void TileMap::draw_layer(sprite::Canvas& canvas, std::size_t layer) const {
    const auto layer_of = [](const assets::MapQuad& quad) -> std::size_t { return quad.layer; };
    draw_quads(canvas, {std::ranges::lower_bound(quads_, layer, {}, layer_of),
                        std::ranges::upper_bound(quads_, layer, {}, layer_of)});
}

void TileMap::draw_quads(sprite::Canvas& canvas, std::span<const assets::MapQuad> quads) const {
    const bool labelled = canvas.explains();
    std::string label;
    for (const assets::MapQuad& quad : quads) {
        const assets::Layer& layer = map_.layers[quad.layer];
        if (labelled) label = label_of(layer, quad.transform.origin);
        const sprite::Style style{.color = quad.color,
                                  .blend = blend_of(layer.blend),
                                  .wrap = layer.repeat_x || layer.repeat_y ? Wrap::repeat : Wrap::clamp,
                                  .label = label};
        const sprite::Sprite part{textures_[quad.image], {quad.area}};
        canvas.draw(part, quad.transform, style);
    }
}

}  // namespace drawq::load
