// What a sprite's record draws. This does on the CPU what cmake/sprite_record.vert does on other devices.
#pragma once

#include <array>

#include "drawq/tables.hpp"
#include "sprite/record.hpp"

namespace drawq::sdl {

/// An x and a y.
using Pair = std::array<float, 2>;

struct Corner {
    Pair position;
    Pair texel;
    std::array<float, 4> tint;  ///< Premultiplied, from 0 to 255.
};

/// One axis of an upright sprite's texels, and the pixels along which it runs.
struct Ruler {
    std::int32_t first;
    std::int32_t end;
    double origin;  ///< The texel coordinate at pixel coordinate 0. It does not depend on `first` and `end`.
    double step;

    [[nodiscard]] double texel_at(double position) const { return origin + position * step; }
};

/// An upright face is two rulers and the first corner's tint. Any other is the triangles 0 1 2 and 2 1 3 of
/// its corners, within `cut`.
struct Face {
    bool is_upright = false;
    bool is_on_its_side = false;  ///< The texels' x runs along the pixels' y.
    bool is_aligned = false;      ///< Each pixel shows one texel, with either filter.
    bool is_ramp = false;         ///< It is a patch of a smooth shape.
    std::array<Ruler, 2> rulers;  ///< For the texels' x and y.
    std::array<Corner, 4> corners;
    Bounds cut{};
    // The edges of the texels that may be sampled, unless the texture wraps.
    std::array<std::int32_t, 2> low;
    std::array<std::int32_t, 2> high;
};

/// How the bound texture is sampled.
struct Sampling {
    Size size;
    bool is_linear = false;
    Wrap wrap = Wrap::clamp;

    [[nodiscard]] std::int32_t side(std::size_t axis) const { return axis == 0 ? size.width : size.height; }
};

/// The record's extensions must follow it.
Face face_of(const sprite::detail::Record* record, const Sampling& sampling);
/// Whether its numbers are small enough to calculate with.
bool is_in_range(const Face& face);
/// Whether it has a `Style::added` that changes anything.
bool adds_color(const sprite::detail::Record* record);

/// The nearest 8-bit colour.
Color color_of(const std::array<float, 4>& tint);

}  // namespace drawq::sdl
