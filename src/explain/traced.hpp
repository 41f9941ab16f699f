// Ways into a frame's trace.
#pragma once

#include <algorithm>
#include <span>

#include "queue/trace.hpp"

namespace drawq::explaining {

using detail::Trace;
using detail::TracedBucket;
using detail::TracedDraw;
using detail::TracedMaterial;

/// The indices of a batch's draws in `bucket.draws`, ascending.
inline std::span<const std::uint32_t> members(const TracedBucket& bucket, std::size_t batch) {
    return std::span(bucket.order).subspan(bucket.batches[batch].first, bucket.batches[batch].count);
}

inline bool is_callback(const TracedBucket& bucket, std::size_t batch) {
    return bucket.draws[members(bucket, batch).front()].is_callback;
}

inline const Pipeline& pipeline_of(const Trace& trace, const Draw& draw) {
    return trace.pipelines.find(draw.pipeline.bits)->second;
}

/// An empty one for a draw that names none.
inline const TracedMaterial& material_of(const Trace& trace, const Draw& draw) {
    static const TracedMaterial none;
    const auto found = trace.materials.find(draw.material.bits);
    return found == trace.materials.end() ? none : found->second;
}

inline Geometry geometry_of(const Trace& trace, const Draw& draw) {
    const auto found = trace.geometries.find(draw.geometry.bits);
    return found == trace.geometries.end() ? Geometry{} : found->second;
}

/// Whether the material counts by its contents and has one texture, for which a slot or an atlas can stand.
inline bool has_plain_texture(const TracedMaterial& material) {
    return material.textures.size() == 1 && !material.is_mutable;
}

/// Whether the draws' geometries may share an indirect call, all else being equal.
inline bool share_multi_draw(const Trace& trace, const Draw& before, const Draw& after) {
    const Pipeline& pipeline = pipeline_of(trace, after);
    const GeometryBuffers buffers = geometry_of(trace, after).buffers;
    return trace.capabilities.multi_draw && trace.capabilities.instancing && pipeline.merges.multi_draw &&
           !pipeline.reads_target && buffers.indices != Buffer::none &&
           buffers == geometry_of(trace, before).buffers;
}

inline Bounds bounds_of(const Rect& rect) {
    return {static_cast<float>(rect.x), static_cast<float>(rect.y), static_cast<float>(rect.x + rect.width),
            static_cast<float>(rect.y + rect.height)};
}

/// Within `limit` and never inverted. An edge that is NaN goes to the limit's.
inline Bounds cut(const Bounds& bounds, const Bounds& limit) {
    const float left = std::min(limit.right, std::max(limit.left, bounds.left));
    const float top = std::min(limit.bottom, std::max(limit.top, bounds.top));
    return {left, top, std::max(left, std::min(limit.right, bounds.right)),
            std::max(top, std::min(limit.bottom, bounds.bottom))};
}

}  // namespace drawq::explaining
