#include "compile/run_merger.hpp"

#include <algorithm>

#include "drawq/config.h"

namespace drawq::detail {

Status RunMerger::add(std::span<const Run> runs) {
    const Run* const last = runs.data() + runs.size();
    for (const Run* run = runs.data(); run != last;) {
        if (Status status = add_run(*run, run[1].position - run->position); !status.ok()) return status;
        const Header& header = run++->header;
        if (run == last || run->header.pipeline != header.pipeline || header.geometry == GeometryId{})
            continue;
        const bool is_one_instance =
            header.size != 0 && header.size == unit_size(tables_.pipelines[header.pipeline]);
        if (is_one_instance && merges_ && last_->refusals == 0) run = add_plain_runs(run, last);
    }
    return {};
}

// The usual case in a bucket that is sorted by state: the pipeline stays, and each draw is one instance with
// no clip. Whether a run begins a batch is as good as random, so the loop always writes a batch and then
// advances by 0 or 1. Anything else, a stale id or a full array too, is left to `add_run`.
DRAWQ_INLINE_CALLS const Run* RunMerger::add_plain_runs(const Run* run, const Run* last) {
    const TablesState& tables = tables_;
    DrawPass& pass = out_.pass;
    const Run* const first = run;
    last = run + std::min({static_cast<std::size_t>(last - run), pass.calls.spare(), pass.batches.spare()});
    Call* const calls = pass.calls.data();
    auto call = static_cast<std::uint32_t>(pass.calls.size());
    Batch* batch = pass.batches.end();
    const std::uint32_t size = out_.current_unit_size;
    const std::uint32_t data_offset = out_.data_offset;
    const std::uint32_t unit_at_position_0 = out_.next_unit - first->position;
    const StoredMaterial* const no_material = &tables.materials[{}];
    // Only materials and geometry vary here. Saying so lets the compiler drop the rule's other tests.
    const auto plain_state = [multi_draws = last_->multi_draws, pictures_apart = last_->pictures_apart](
                                 const StoredMaterial& material, const Geometry& geometry) {
        DrawState state;
        state.multi_draws = multi_draws;
        state.pictures_apart = pictures_apart;
        state.geometry = &geometry;
        state.set_material(material);
        return state;
    };
    const PipelineId pipeline = last_->pipeline;
    const StoredMaterial* last_material = last_->material;
    const Geometry* last_geometry = last_->geometry;
    for (; run != last; ++run) {
        const Header header = run->header;
        if (header.pipeline != pipeline || header.size != size) break;
        const StoredMaterial* const material =
            header.material == MaterialId{} ? no_material : tables.materials.find(header.material);
        const Geometry* const geometry = tables.geometries.find(header.geometry);
        if (geometry == nullptr || material == nullptr || geometry->is_indirect()) break;
        const DrawState before = plain_state(*last_material, *last_geometry);
        const DrawState state = plain_state(*material, *geometry);
        const Obstacles obstacles = why_apart(before, state);
        if ((obstacles | (share_a_range(before, state) ? 0U : 1U)) == 0) break;
        *batch = {pipeline, header.material, header.geometry, call, data_offset};
        batch += obstacles != 0 ? 1 : 0;
        calls[call++] = {geometry->count, run[1].position - run->position, geometry->first,
                         geometry->base_vertex, unit_at_position_0 + run->position};
        last_material = material;
        last_geometry = geometry;
    }
    if (log_ != nullptr) {
        for (const Batch& added : std::span(pass.batches.end(), batch))
            log_->starts.push_back(first[added.first_call - pass.calls.size()].position);
    }
    pass.calls.resize(call);
    pass.batches.resize(static_cast<std::size_t>(batch - pass.batches.begin()));
    out_.advance(run->position - first->position, size);
    last_->geometry = last_geometry;
    last_->set_material(*last_material);
    return run;
}

Status RunMerger::add_run(const Run& run, std::uint32_t draw_count) {
    const Header& header = run.header;
    if (header.size == pointer_flag) {
        out_.add_callback(run.entry.callback());
        if (log_ != nullptr) log_->starts.push_back(run.position);
        last_.reset();
        return {};
    }
    if (Status status = out_.settings.check(header, false); !status.ok()) return status;
    const std::uint32_t size =
        unit_size(tables_.pipelines[header.pipeline], tables_.geometries[header.geometry]);
    std::uint32_t units = unit_count(header.size & max_draw_bytes, size);
    if (units == 0) return {};

    const std::uint32_t clip =
        (header.size & clip_flag) != 0 ? out_.add_clip(out_.settings.cut(run.entry.clip())) : 0;
    const DrawState state(tables_, context_, header, out_.pass.clips[clip]);
    out_.count_data_in(size);
    if (merges_ && share_a_range(state, state)) units *= std::exchange(draw_count, 1);
    for (std::uint32_t i = 0; i < draw_count; ++i) {
        const bool joins = merges_ && last_ && why_apart(*last_, state) == 0;
        if (joins && share_a_range(*last_, state)) {
            out_.pass.calls.back().instance_count += units;
            out_.advance(units, size);
        } else {
            if (!joins) out_.add_batch(header, clip);
            if (!joins && log_ != nullptr) log_->starts.push_back(run.position + i);
            out_.add_call(header.geometry, units, size);
        }
        last_ = state;
    }
    return {};
}

}  // namespace drawq::detail
