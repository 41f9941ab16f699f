// A device clips in single precision, and draws a quad that reaches very far in the wrong place, or even
// outside its bounds. Such quads are cut to the surface first.
#pragma once

#include <vector>

#include "sprite/quad.hpp"

namespace drawq::sprite::detail {

/// Sets `pieces` to the triangles of `quad` that lie in `surface`. Its corners are finite.
void cut_far_quad(const Quad& quad, const Bounds& surface, std::pmr::vector<Quad>& pieces);

}  // namespace drawq::sprite::detail
