#include "drawq/sprite/quads.hpp"
#include "sprite/chunks/chunk_list.hpp"

namespace drawq::sprite {

void QuadBatch::add(const AtlasFrame& frame, const Transform& transform, Color color, Flip flip) {
    detail::ChunkList& list = detail::unshared(quads_);
    list.insert(list.size(), detail::chunk_quad_of({texture_, frame}, transform, color, flip));
}

Status QuadBatch::set(std::size_t index, const AtlasFrame& frame, const Transform& transform, Color color,
                      Flip flip) {
    if (index >= size()) return {Error::invalid_argument, "the batch has no quad of that index"};
    detail::unshared(quads_).set(index, detail::chunk_quad_of({texture_, frame}, transform, color, flip));
    return {};
}

std::size_t QuadBatch::size() const {
    return quads_ != nullptr ? quads_->size() : 0;
}

}  // namespace drawq::sprite
