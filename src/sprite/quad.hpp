// A quad as four vertices: the general form of a 2D draw, and what a back end that reads no records gets.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "drawq/sprite/quads.hpp"
#include "sprite/corners.hpp"

namespace drawq::sprite::detail {

/// A parallelogram, or a triangle whose last two vertices are equal.
using Quad = std::array<QuadVertex, 4>;

/// `QuadVertex::edges` for an area.
inline Shorts limits_of(const Rect& area) {
    if (area.width <= 0 || area.height <= 0) return {};
    return to_shorts(min(max(edges_of(area), Lanes(0)), Lanes(0xFFFF)));
}

inline Corners gathered(const Quad& quad, Vec2 QuadVertex::* member) {
    return {{(quad[0].*member).x, (quad[1].*member).x, (quad[2].*member).x, (quad[3].*member).x},
            {(quad[0].*member).y, (quad[1].*member).y, (quad[2].*member).y, (quad[3].*member).y}};
}

inline Quad quad_of(const Corners& positions, const Corners& texels, Shorts limits, Color color) {
    const auto corner = [&](std::size_t i) {
        return QuadVertex{{positions.x[i], positions.y[i]}, {texels.x[i], texels.y[i]}, limits, color, 0};
    };
    return {corner(0), corner(1), corner(2), corner(3)};
}

/// Where pixel centres fall exactly between texels, as at half pixels, rounding would choose the nearest
/// texel, and differently on each device. This shift makes it the one to the right or below in the picture,
/// which is also the side that the fill rule gives such a pixel to. For records, the vertex shader does this.
inline void break_ties(Quad& quad) {
    constexpr float shift = 1.0F / 1024;
    const auto run = [&](std::size_t to) {
        return (quad[to].position.x - quad[0].position.x) + (quad[to].position.y - quad[0].position.y);
    };
    for (float Vec2::* axis : {&Vec2::x, &Vec2::y}) {
        const auto rise = [&](std::size_t to) { return quad[to].texel.*axis - quad[0].texel.*axis; };
        const float step = std::copysign(shift, rise(1) * run(1) + rise(2) * run(2));
        for (QuadVertex& vertex : quad) vertex.texel.*axis += step;
    }
}

inline Color modulated(Color a, Color b) {
    const auto product = [](unsigned x, unsigned y) {
        return static_cast<std::uint8_t>((x * y + 127) / 255);
    };
    return {product(a.r, b.r), product(a.g, b.g), product(a.b, b.b), product(a.a, b.a)};
}

}  // namespace drawq::sprite::detail
