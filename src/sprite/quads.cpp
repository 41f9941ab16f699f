#include "drawq/sprite/quads.hpp"

#include "sprite/quad.hpp"

namespace drawq::sprite {

void QuadBatch::add(const AtlasFrame& frame, const Transform& transform, Color color, Flip flip) {
    const detail::Quad quad = detail::quad_of(detail::transformed(detail::outline_of(frame, flip), transform),
                                              detail::texels_of(frame), detail::edges_of(frame.area), color);
    vertices_.insert(vertices_.end(), quad.begin(), quad.end());
}

}  // namespace drawq::sprite
