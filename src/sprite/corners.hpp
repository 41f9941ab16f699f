// The corners of a quad, on their way from an atlas frame to the pixels of a surface.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <limits>

#include "drawq/config.h"
#include "drawq/sprite/atlas.hpp"
#include "sprite/lanes.hpp"

namespace drawq::sprite::detail {

/// Top left, top right, bottom left, bottom right.
struct Corners {
    Lanes x;
    Lanes y;
};

/// From left, top, right and bottom edges.
inline Corners corners_of(Lanes edges) {
    return {edges.pick<0, 2, 0, 2>(), edges.pick<1, 1, 3, 3>()};
}

/// From x, y, width and height to left, top, right and bottom.
inline Lanes edges_of(Lanes box) {
    return box.pick<0, 1, 0, 1>() + Lanes(0).pick<0, 0, 2, 3>(box);
}

inline Lanes edges_of(const Rect& rect) {
    return edges_of(Lanes::load_ints(&rect));
}

inline Corners corners_of(const Box& box) {
    return corners_of(edges_of(Lanes::load(&box)));
}

/// A transform with each of its numbers in all four lanes.
struct WideTransform {
    WideTransform() : WideTransform(Transform{}) {}
    // The caller has usually just written these one by one, and a wider load would have to wait for that.
    DRAWQ_ALWAYS_INLINE explicit WideTransform(const Transform& transform)
        : x_axis{Lanes(transform.x_axis.x), Lanes(transform.x_axis.y)},
          y_axis{Lanes(transform.y_axis.x), Lanes(transform.y_axis.y)},
          origin{Lanes(transform.origin.x), Lanes(transform.origin.y)} {}

    Corners x_axis;
    Corners y_axis;
    Corners origin;
};

inline bool keeps_axes(const Transform& transform) {
    return transform.x_axis.y == 0 && transform.y_axis.x == 0;
}

/// A transform that `keeps_axes`, for two points at once: x, y, x, y. It gives the same bits as the wide one.
struct UprightTransform {
    UprightTransform() : UprightTransform(Transform{}) {}
    DRAWQ_ALWAYS_INLINE explicit UprightTransform(const Transform& transform)
        : zoom(Lanes::twice(transform.x_axis.x, transform.y_axis.y)),
          origin(Lanes::twice(transform.origin.x, transform.origin.y)) {}

    Lanes operator*(Lanes points) const { return zoom * points + origin; }

    Lanes zoom;
    Lanes origin;
};

/// Every position goes through here, once for its transform and once for the camera. Joining those two first
/// would round the shared corner of neighbouring tiles in two ways, and open cracks between them.
DRAWQ_ALWAYS_INLINE inline Corners operator*(const WideTransform& t, const Corners& in) {
    return {t.x_axis.x * in.x + t.y_axis.x * in.y + t.origin.x,
            t.x_axis.y * in.x + t.y_axis.y * in.y + t.origin.y};
}

/// Whether no coordinate is further than `limit` from 0, or a NaN.
inline bool is_within(const Corners& corners, float limit) {
    return (at_most(abs(corners.x), Lanes(limit)) & at_most(abs(corners.y), Lanes(limit))) == all_lanes;
}

inline bool is_finite(const Corners& corners) {
    return is_within(corners, std::numeric_limits<float>::max());
}

/// Empty if a corner is not finite.
inline Bounds bounds_of(const Corners& corners) {
    if (!is_finite(corners)) return {0, 0, 0, 0};
    const Lanes upper = corners.x.pick<0, 1, 0, 1>(corners.y);
    const Lanes lower = corners.x.pick<2, 3, 2, 3>(corners.y);
    const Lanes low = min(upper, lower);
    const Lanes high = max(upper, lower);
    return {std::min(low[0], low[1]), std::min(low[2], low[3]), std::max(high[0], high[1]),
            std::max(high[2], high[3])};
}

inline Bounds intersection(const Bounds& a, const Bounds& b) {
    return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
            std::min(a.bottom, b.bottom)};
}

inline Bounds joined(const Bounds& a, const Bounds& b) {
    return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
            std::max(a.bottom, b.bottom)};
}

/// What `joined` starts from.
inline constexpr Bounds no_bounds{Bounds{}.right, Bounds{}.bottom, Bounds{}.left, Bounds{}.top};

inline bool is_empty(const Bounds& bounds) {
    return bounds.left >= bounds.right || bounds.top >= bounds.bottom;
}

/// Whether the top and bottom edges are level and the others plumb.
inline bool is_upright(const Corners& corners) {
    return equal(corners.x.pick<0, 1, 0, 2>(corners.y), corners.x.pick<2, 3, 1, 3>(corners.y)) == all_lanes;
}

/// Upright after a quarter turn.
inline bool is_on_its_side(const Corners& corners) {
    return is_upright({corners.y, corners.x});
}

/// Where the top left corner of a frame's kept part lies, measured from its pivot, then the bottom right one.
DRAWQ_ALWAYS_INLINE inline Lanes diagonal_of(const AtlasFrame& frame, Flip flip) {
    static_assert(offsetof(AtlasFrame, pivot) == offsetof(AtlasFrame, offset) + sizeof(Vec2));
    const Lanes area = Lanes::load_ints(&frame.area);
    const Lanes offset_and_pivot = Lanes::load(&frame.offset);
    Lanes size = frame.rotated ? area.pick<3, 2, 3, 2>() : area.pick<2, 3, 2, 3>();
    Lanes ends = edges_of(offset_and_pivot.pick<0, 1, 0, 1>(max(size, Lanes(0))));
    if (std::bit_cast<std::uint64_t>(frame.untrimmed) != 0)
        size = Lanes::load_ints(&frame.untrimmed).pick<0, 1, 0, 1>();
    if (flip.diagonal | flip.x | flip.y) {
        if (flip.diagonal) {
            ends = ends.pick<1, 0, 3, 2>();
            size = size.pick<1, 0, 1, 0>();
        }
        const Lanes mirrors = Lanes::twice(flip.x ? 1.0F : 0.0F, flip.y ? 1.0F : 0.0F);
        ends = mirrors * size + (Lanes(1) - mirrors - mirrors) * ends;
    }
    return ends - offset_and_pivot.pick<2, 3, 2, 3>() * size;
}

/// All four corners of that part.
DRAWQ_ALWAYS_INLINE inline Corners outline_of(const AtlasFrame& frame, Flip flip) {
    const Lanes ends = diagonal_of(frame, flip);
    return flip.diagonal ? Corners{ends.pick<0, 0, 2, 2>(), ends.pick<1, 3, 1, 3>()} : corners_of(ends);
}

/// The texels at the corners of `outline_of`.
inline Corners texels_of(const Rect& area, bool rotated) {
    const Corners texels = corners_of(edges_of(area));
    return rotated ? Corners{texels.x.pick<1, 3, 0, 2>(), texels.y.pick<1, 3, 0, 2>()} : texels;
}

/// The corners of a frame in the order of its area's corners in the atlas.
inline Corners in_texel_order(const Corners& corners, bool rotated) {
    return rotated ? Corners{corners.x.pick<2, 0, 3, 1>(), corners.y.pick<2, 0, 3, 1>()} : corners;
}

}  // namespace drawq::sprite::detail
