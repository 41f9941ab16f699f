// The arithmetic of one quad. Each value is an array of its four corners, so that a step is one vector
// operation.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "drawq/sprite/atlas.hpp"
#include "drawq/sprite/quads.hpp"

namespace drawq::sprite::detail {

using Edges = std::array<std::uint16_t, 4>;

/// Top left, top right, bottom left, bottom right.
struct Corners {
    std::array<float, 4> x;
    std::array<float, 4> y;
};

inline Corners corners_of(const Box& box) {
    const float right = box.x + box.width;
    const float bottom = box.y + box.height;
    return {{box.x, right, box.x, right}, {box.y, box.y, bottom, bottom}};
}

inline Box box_of(const Rect& rect) {
    return {static_cast<float>(rect.x), static_cast<float>(rect.y), static_cast<float>(rect.width),
            static_cast<float>(rect.height)};
}

/// Every position goes through here, once for its transform and once for the camera. Joining those two first
/// would round the shared corner of neighbouring tiles in two ways, and open cracks between them.
[[gnu::always_inline]] inline Corners transformed(const Corners& in, const Transform& transform) {
    Corners out{};
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec2 point = transform * Vec2{in.x[i], in.y[i]};
        out.x[i] = point.x;
        out.y[i] = point.y;
    }
    return out;
}

[[gnu::always_inline]] inline bool is_finite(const Corners& corners) {
    std::array<float, 4> zeros{};  // NaN where a corner is not finite.
    for (std::size_t i = 0; i < 4; ++i) zeros[i] = corners.x[i] * 0 + corners.y[i] * 0;
    return (zeros[0] + zeros[1]) + (zeros[2] + zeros[3]) == 0;
}

/// Empty if a corner is not finite.
[[gnu::always_inline]] inline Bounds bounds_of(const Corners& corners) {
    if (!is_finite(corners)) return {0, 0, 0, 0};
    const auto& [x, y] = corners;
    return {std::min(std::min(x[0], x[1]), std::min(x[2], x[3])),
            std::min(std::min(y[0], y[1]), std::min(y[2], y[3])),
            std::max(std::max(x[0], x[1]), std::max(x[2], x[3])),
            std::max(std::max(y[0], y[1]), std::max(y[2], y[3]))};
}

inline Bounds intersection(const Bounds& a, const Bounds& b) {
    return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
            std::min(a.bottom, b.bottom)};
}

inline bool is_empty(const Bounds& bounds) {
    return bounds.left >= bounds.right || bounds.top >= bounds.bottom;
}

/// Where the kept part of a frame lies, measured from its pivot.
[[gnu::always_inline]] inline Corners outline_of(const AtlasFrame& frame, Flip flip) {
    const Size kept = frame.trimmed();
    Corners corners = corners_of({frame.offset.x, frame.offset.y, static_cast<float>(std::max(kept.width, 0)),
                                  static_cast<float>(std::max(kept.height, 0))});
    Vec2 size{static_cast<float>(frame.size().width), static_cast<float>(frame.size().height)};
    if (flip.diagonal) {
        std::swap(corners.x, corners.y);
        std::swap(size.x, size.y);
    }
    if (flip.x) {
        for (float& x : corners.x) x = size.x - x;
    }
    if (flip.y) {
        for (float& y : corners.y) y = size.y - y;
    }
    for (float& x : corners.x) x -= frame.pivot.x * size.x;
    for (float& y : corners.y) y -= frame.pivot.y * size.y;
    return corners;
}

/// The texels at the corners of `outline_of`.
[[gnu::always_inline]] inline Corners texels_of(const AtlasFrame& frame) {
    const Corners area = corners_of(box_of(frame.area));
    if (!frame.rotated) return area;
    return {{area.x[1], area.x[3], area.x[0], area.x[2]}, {area.y[1], area.y[3], area.y[0], area.y[2]}};
}

[[gnu::always_inline]] inline Edges edges_of(const Rect& area) {
    if (area.width <= 0 || area.height <= 0) return {};
    const auto edge = [](std::int64_t texel) {
        return static_cast<std::uint16_t>(std::clamp<std::int64_t>(texel, 0, 0xFFFF));
    };
    return {edge(area.x), edge(area.y), edge(std::int64_t{area.x} + area.width),
            edge(std::int64_t{area.y} + area.height)};
}

/// Where pixel centres fall exactly between texels, as at half pixels, rounding would choose the nearest
/// texel, and differently on each device. This shift makes it the one to the right or below in the picture,
/// which is also the side that the fill rule gives such a pixel to.
[[gnu::always_inline]] inline Corners with_ties_broken(Corners texels, const Corners& pixels) {
    constexpr float shift = 1.0F / 1024;
    const float across = (pixels.x[1] - pixels.x[0]) + (pixels.y[1] - pixels.y[0]);
    const float down = (pixels.x[2] - pixels.x[0]) + (pixels.y[2] - pixels.y[0]);
    for (std::array<float, 4>* values : {&texels.x, &texels.y}) {
        std::array<float, 4>& texel = *values;
        const float step =
            std::copysign(shift, (texel[1] - texel[0]) * across + (texel[2] - texel[0]) * down);
        for (float& value : texel) value += step;
    }
    return texels;
}

using Quad = std::array<QuadVertex, 4>;

inline Corners gathered(const Quad& quad, Vec2 QuadVertex::* member) {
    Corners corners{};
    for (std::size_t i = 0; i < 4; ++i) {
        corners.x[i] = (quad[i].*member).x;
        corners.y[i] = (quad[i].*member).y;
    }
    return corners;
}

[[gnu::always_inline]] inline Quad quad_of(const Corners& positions, const Corners& texels, Edges edges,
                                           Color color) {
    const auto corner = [&](std::size_t i) {
        return QuadVertex{{positions.x[i], positions.y[i]}, {texels.x[i], texels.y[i]}, edges, color, 0};
    };
    return {corner(0), corner(1), corner(2), corner(3)};
}

}  // namespace drawq::sprite::detail
