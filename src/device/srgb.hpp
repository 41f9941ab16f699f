// Undoing the conversion of an sRGB target, so that it stores what a shader wrote, like any other target.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "drawq/pipeline.hpp"

namespace drawq::detail {

/// What the prelude does to a shader's output. The numbers are those of its DRAWQ_DECODING.
enum class Decoding : std::int32_t { none, straight, premultiplied };

/// For a target that encodes what is written to it. The blend tells how the shader's colour holds its alpha.
constexpr Decoding decoding_for(const Blend& blend) {
    const bool is_straight = blend == blend::none || blend.src_color == Factor::src_alpha;
    return is_straight ? Decoding::straight : Decoding::premultiplied;
}

/// The colour to clear such a target with, for it to store `color`.
inline std::array<float, 4> decoded(std::array<float, 4> color) {
    for (std::size_t index = 0; index < 3; ++index) {
        float& value = color[index];
        value = value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
    }
    return color;
}

}  // namespace drawq::detail
