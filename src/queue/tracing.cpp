#include "queue/tracing.hpp"

#include "encode/draw_rules.hpp"

namespace drawq::detail {
namespace {

void copy_state(Trace& trace, const Draw& draw, const TablesState& tables) {
    trace.pipelines.try_emplace(draw.pipeline.bits, tables.pipelines[draw.pipeline]);
    if (draw.geometry != GeometryId{})
        trace.geometries.try_emplace(draw.geometry.bits, tables.geometries[draw.geometry]);
    if (draw.material == MaterialId{} || trace.materials.contains(draw.material.bits)) return;
    const StoredMaterial& stored = tables.materials[draw.material];
    const Material& material = stored.view();
    trace.materials[draw.material.bits] = {{material.textures.begin(), material.textures.end()},
                                           {material.uniforms.begin(), material.uniforms.end()},
                                           {material.buffers.begin(), material.buffers.end()},
                                           stored.is_mutable()};
}

TracedDraw describe_draw(const SortedDraws& draws, std::size_t position, const ListState& list) {
    Entry entry;
    draws.locate(position, {&entry, 1});
    TracedDraw traced;
    traced.key = draws.key(draws.index_at(position));
    traced.is_callback = entry.is_callback();
    if (const Label* const label = draws.label(draws.index_at(position))) {
        traced.label = label->text;
        traced.bounds = label->bounds;
    }
    if (traced.is_callback) return traced;
    traced.draw = entry.draw();
    traced.draw.scissor = list.cut_to_viewport(entry.clip()).scissor;
    traced.count = unit_count(static_cast<std::uint32_t>(entry.data().size()),
                              unit_size(list.tables.pipelines[traced.draw.pipeline]));
    return traced;
}

Reason reason_in_order(const Trace& trace, std::span<const TracedDraw> before, const TracedDraw& draw) {
    if (before.empty()) return Reason::first;
    if (draw.is_callback || before.back().is_callback) return Reason::barrier;
    return trace.batching == Batching::none || draw.draw == before.back().draw ? Reason::unbatched
                                                                               : Reason::state;
}

}  // namespace

void add_to_trace(Trace& trace, TracedBucket traced, const BucketState& bucket, const ListState& list,
                  std::span<const std::uint32_t> starts) {
    traced.name = bucket.name;
    traced.view = list.view;
    traced.view.uniforms = {};
    traced.layout = bucket.desc.layout;
    traced.is_2d = bucket.desc.is_2d;
    std::uint32_t count = 0;
    for (std::size_t position = 0; position < bucket.draws.size(); ++position) {
        TracedDraw draw = describe_draw(bucket.draws, position, list);
        if (!draw.is_callback && draw.count == 0) continue;
        if (!draw.is_callback) copy_state(trace, draw.draw, list.tables);
        if (traced.is_2d) {
            draw.bounds = traced.draws[count].bounds;
            traced.draws[count++] = std::move(draw);
            continue;
        }
        if (!starts.empty() && starts.front() == position) {
            traced.batches.push_back({count, 0, reason_in_order(trace, traced.draws, draw)});
            starts = starts.subspan(1);
        }
        ++traced.batches.back().count;
        traced.order.push_back(count++);
        traced.draws.push_back(std::move(draw));
    }
    trace.buckets.push_back(std::move(traced));
}

}  // namespace drawq::detail
