// A device clips in single precision, and draws a quad that reaches very far in the wrong place, or even
// outside its bounds. Such quads are cut to the surface first.
#pragma once

#include <span>
#include <vector>

#include "sprite/quad.hpp"

namespace drawq::sprite::detail {

inline bool reaches_far(const Bounds& bounds) {
    constexpr float limit = 65536;  // Up to here a float holds 1/128 of a pixel.
    return std::max(std::max(-bounds.left, -bounds.top), std::max(bounds.right, bounds.bottom)) > limit;
}

/// Sets `result` to `quads`, in order, with each that reaches far replaced by the triangles of it that lie in
/// `surface`. A quad is a parallelogram or a triangle, with finite corners.
[[gnu::noinline]] void cut_far_quads(std::span<const Quad> quads, const Bounds& surface,
                                     std::vector<Quad>& result);

}  // namespace drawq::sprite::detail
