// How a 2D draw is coloured, blended and sampled. These are plain values; what they point to is read during
// the draw and not kept.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

#include "drawq/pipeline.hpp"
#include "drawq/pixels.hpp"
#include "drawq/sprite/atlas.hpp"
#include "drawq/tables.hpp"

namespace drawq::sprite {

/// A custom shader and its values. A canvas copies them when it draws, and equal values share a call.
struct Effect {
    Shader shader = Shader::none;                ///< `none` is the plain sprite shader.
    std::span<const std::byte> uniforms{};       ///< In std140 layout, with no padding left unset.
    std::span<const TextureBinding> textures{};  ///< For units 1 and up. They rule out texture slots.
    bool moves_vertices = false;                 ///< Its draws are never culled or reordered.
    bool reads_target = false;                   ///< See `Pipeline`.
};

struct Style {
    Color color{};  ///< Multiplies the content; its alpha is the opacity.
    /// Sprite shaders write premultiplied colour, so a source colour factor of `src_alpha` is already applied
    /// and is not applied again: `blend::alpha` and `blend::additive` do what their names say.
    Blend blend = blend::alpha;
    Filter filter = Filter::nearest;
    /// With `clamp`, nothing outside a frame's area is sampled. With the others the area may be larger than
    /// the texture, which then repeats.
    Wrap wrap = Wrap::clamp;
    Flip flip{};  ///< For sprites and text.
    const Effect* effect = nullptr;
    std::string_view label{};  ///< What explanations call the draw.
    /// Is added to the colour of each pixel, weighed by its own alpha: white makes a hit flash.
    Color added{0, 0, 0, 0};
    /// For the effect, as `sprite_values`. Unlike uniforms, they may differ within a call.
    std::array<float, 4> values{};
};

}  // namespace drawq::sprite
