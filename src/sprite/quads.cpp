#include "drawq/sprite/quads.hpp"

#include "sprite/quad.hpp"

namespace drawq::sprite {

void QuadBatch::add(const AtlasFrame& frame, const Transform& transform, Color color, Flip flip) {
    using namespace detail;
    const Quad quad = quad_of(WideTransform(transform) * outline_of(frame, flip),
                              texels_of(frame.area, frame.rotated), limits_of(frame.area), color);
    vertices_.insert(vertices_.end(), quad.begin(), quad.end());
}

}  // namespace drawq::sprite
