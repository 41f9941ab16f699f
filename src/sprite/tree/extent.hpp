// Extents: upright boxes that are sure to hold what a node draws, and the test of one against the view.
//
// An extent may be too large but never too small, because the canvas culls exactly whatever reaches it. Each
// step therefore adds a margin for what the canvas's single precision could round otherwise.
#pragma once

#include <algorithm>
#include <limits>

#include "drawq/sprite/transform.hpp"

namespace drawq::sprite::tree {

inline constexpr float infinity = std::numeric_limits<float>::infinity();

/// The extent of what is never culled. No other extent has an infinite size.
inline constexpr Bounds everywhere{-infinity, -infinity, infinity, infinity};
/// The extent of what draws nothing.
inline constexpr Bounds nowhere{infinity, infinity, -infinity, -infinity};

inline bool is_everywhere(const Bounds& extent) {
    return extent.left == -infinity;
}

inline bool is_nowhere(const Bounds& extent) {
    return extent.left > extent.right || extent.top > extent.bottom;
}

inline Bounds either(const Bounds& a, const Bounds& b) {
    return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
            std::max(a.bottom, b.bottom)};
}

inline Bounds both(const Bounds& a, const Bounds& b) {
    const Bounds shared{std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
                        std::min(a.bottom, b.bottom)};
    return is_nowhere(shared) ? nowhere : shared;
}

inline Bounds smaller(const Bounds& a, const Bounds& b) {
    const auto girth = [](const Bounds& box) { return (box.right - box.left) + (box.bottom - box.top); };
    return girth(b) < girth(a) ? b : a;
}

/// Nowhere if a coordinate is not finite, since the canvas draws nothing that has such a corner.
Bounds extent_of(Vec2 point);
Bounds extent_of(const Box& box);

/// From the space that `transform` starts in to the one that it ends in.
Bounds placed(const Bounds& extent, const Transform& transform);

/// What a clip leaves of the `visible` pixels, or a little more.
Bounds clipped(const Bounds& visible, const Box& clip, const Transform& place, const Transform& camera);

/// The visible pixels, as seen from the space of some node's children. The default sees nothing.
class View {
public:
    View() = default;
    View(const Transform& space, const Transform& camera, const Bounds& visible);
    bool operator==(const View&) const = default;

    /// `extent` is not nowhere. One that is everywhere is never missed.
    [[nodiscard]] bool misses(const Bounds& extent) const {
        return (across_.misses(extent) || down_.misses(extent)) && !is_everywhere(extent);
    }
    [[nodiscard]] bool contains(const Bounds& extent) const {
        return across_.contains(extent) && down_.contains(extent);
    }

private:
    /// The points for which `x * per_x + y * per_y` lies between `least` and `most`. Two bands make the view,
    /// so a turned view needs no inverse, and one that has none needs no care.
    struct Band {
        double per_x = 0;
        double per_y = 0;
        double least = 1;
        double most = -1;
        bool operator==(const Band&) const = default;

        [[nodiscard]] double lowest(const Bounds& extent) const {
            return std::min(per_x * extent.left, per_x * extent.right) +
                   std::min(per_y * extent.top, per_y * extent.bottom);
        }
        [[nodiscard]] double highest(const Bounds& extent) const {
            return std::max(per_x * extent.left, per_x * extent.right) +
                   std::max(per_y * extent.top, per_y * extent.bottom);
        }
        [[nodiscard]] bool misses(const Bounds& extent) const {
            return !(lowest(extent) <= most && highest(extent) >= least);
        }
        [[nodiscard]] bool contains(const Bounds& extent) const {
            return lowest(extent) >= least && highest(extent) <= most;
        }
    };

    Band across_;
    Band down_;
};

}  // namespace drawq::sprite::tree
