// From a sprite's corners in pixels to the geometry of its record. This is the heart of every sprite's cost.
#pragma once

#include "drawq/config.h"
#include "sprite/record.hpp"

namespace drawq::sprite::detail {

/// Up to here a float holds 1/128 of a pixel. A device misplaces a quad that reaches further.
inline constexpr float farthest_corner = 65536;

/// The pixels that a surface and its upright clips leave, laid out for the tests below.
struct Window {
    Window() = default;
    Window(const Bounds& visible, const Bounds& surface)
        : low(visible.left, visible.top, visible.left, visible.top),
          high(visible.right, visible.bottom, visible.right, visible.bottom),
          first(corners_of(low)),
          last(corners_of(high)),
          is_clipped(visible != surface) {}

    Lanes low{0};  ///< Left, top, left, top.
    Lanes high{0};
    Corners first{low, low};  ///< The top left corner, four times.
    Corners last{low, low};
    bool is_clipped = false;
};

enum class Fit {
    outside,
    inside,
    across_clip,  ///< It is turned, so the shader has to clip it.
    unusual,      ///< It reaches far, or is not finite. Nothing was placed.
};

struct Placement {
    Lanes first;   ///< An upright record's `place`, or the corners' x.
    Lanes second;  ///< Its `cut`, or the corners' y.
    std::uint32_t flags;
    float pixels;  ///< About how many it covers.

    /// Writes all but the added colour or hull, which it clears.
    DRAWQ_ALWAYS_INLINE void store(Record& record, Lanes texels, Color color, std::uint32_t more) const {
        first.store(&record.shape[0]);
        if ((flags & flag::form) == 0) {
            second.store_shorts(&record.shape[4]);
            std::memset(&record.shape[6], 0, sizeof(Shorts));
        } else {
            second.store(&record.shape[4]);
        }
        texels.store_shorts(&record.texels);
        record.color = color;
        record.flags = flags | more;
    }
};

/// A sprite at a whole zoom shows the same texels wherever it stands within a pixel, unless it is filtered.
/// The limit keeps pixel centres far enough from the edges of texels for any shader's rounding.
inline constexpr float most_aligned_zoom = 16;

/// `place` is as in `Upright`, and `texels` the area's size along x, y, x and y of the surface. An upright
/// sprite covers the pixels whose centres lie in it. Deciding that here leaves no tie to a rasteriser.
DRAWQ_ALWAYS_INLINE inline Fit place_upright(Lanes place, Lanes texels, bool is_nearest, const Window& window,
                                             Placement& out) {
    if (at_most(abs(place), Lanes(farthest_corner)) != all_lanes) [[unlikely]] {
        return Fit::unusual;
    }
    const Lanes snapped = ceil(place - Lanes(0.5F));
    const Lanes opposite = snapped.pick<2, 3, 0, 1>();
    const Lanes whole = min(snapped, opposite).pick<0, 1, 0, 1>(max(snapped, opposite));
    const Lanes cut = min(max(whole, window.low), window.high);
    const Lanes size = cut.pick<2, 3, 2, 3>() - cut;
    const float pixels = (size * size.pick<1, 1, 1, 1>())[0];
    if (pixels <= 0) return Fit::outside;

    const Lanes extent = abs(snapped - opposite);
    const Lanes shift = snapped - place;
    int fits = equal(extent, texels);
    if (is_nearest) {
        if (fits != all_lanes) {
            const Lanes zoom = min(extent / texels, Lanes(most_aligned_zoom));
            fits = equal(ceil(zoom) * texels, extent);
        }
        fits &= less(abs(shift - shift.pick<2, 3, 0, 1>()), Lanes(1.0F / 64));
    } else {
        fits &= equal(shift, Lanes(0));
    }
    // Along a side of one texel there is nothing else to find.
    const bool is_aligned = fits == all_lanes || (fits | equal(texels, Lanes(1))) == all_lanes;
    out = {is_aligned ? snapped : place, cut, is_aligned ? flag::aligned : 0, pixels};
    return Fit::inside;
}

DRAWQ_ALWAYS_INLINE inline Fit place_turned(const Corners& corners, const Window& window, Placement& out) {
    const int past_left = less(window.first.x, corners.x);
    const int past_top = less(window.first.y, corners.y);
    const int before_right = less(corners.x, window.last.x);
    const int before_bottom = less(corners.y, window.last.y);
    const bool is_inside = (past_left & past_top & before_right & before_bottom) == all_lanes;
    if (!is_inside) {
        if (past_left == 0 || past_top == 0 || before_right == 0 || before_bottom == 0) return Fit::outside;
        if (!is_within(corners, farthest_corner)) return Fit::unusual;
        if (less(window.low, window.high) != all_lanes) return Fit::outside;
    }
    const Lanes sides = corners.x.pick<1, 2, 2, 1>(corners.y) - corners.x.pick<0, 0, 0, 0>(corners.y);
    const Lanes products = sides * sides.pick<2, 3, 2, 3>();
    out = {corners.x, corners.y, flag::turned, abs(products - products.pick<1, 1, 1, 1>())[0]};
    return is_inside || !window.is_clipped ? Fit::inside : Fit::across_clip;
}

/// `corners` are in texel order, and `area` is the texels' x, y, width and height.
DRAWQ_ALWAYS_INLINE inline Fit place_sprite(const Corners& corners, Lanes area, bool is_nearest,
                                            const Window& window, Placement& out) {
    const bool upright = is_upright(corners);
    if (!upright && !is_on_its_side(corners)) return place_turned(corners, window, out);
    const Lanes place = corners.x.pick<0, 3, 0, 3>(corners.y).pick<0, 2, 1, 3>();
    const Lanes texels = upright ? area.pick<2, 3, 2, 3>() : area.pick<3, 2, 3, 2>();
    const Fit fit = place_upright(place, texels, is_nearest, window, out);
    if (!upright && fit == Fit::inside) out.flags |= flag::on_its_side;
    return fit;
}

}  // namespace drawq::sprite::detail
