#include "encode/run_merger.hpp"

#include <algorithm>

namespace drawq::detail {

Status RunMerger::add(std::span<const Run> runs) {
    const Run* const last = runs.data() + runs.size();
    for (const Run* run = runs.data(); run != last;) {
        if (Status status = add_run(*run, run[1].position - run->position); !status.ok()) return status;
        const bool is_plain = run->header.size == unit_size_ && unit_size_ != 0;
        ++run;
        if (is_plain && extends_ && !is_quads_ && run != last && run->header.pipeline == header_.pipeline)
            run = add_plain_runs(run, last);
    }
    return {};
}

// The usual case in a state-sorted bucket: the pipeline stays, and each draw is one instance with no clip.
// Whether a run begins a batch is as good as random, so the loop always writes one and advances by 0 or 1.
// Anything else, a stale id or a full array too, is left to `add_run`.
const Run* RunMerger::add_plain_runs(const Run* run, const Run* last) {
    const TablesState& tables = list_.tables;
    const Run* const first = run;
    last = run + std::min({static_cast<std::size_t>(last - run), list_.calls.spare(), list_.batches.spare()});
    Call* const calls = list_.calls.data();
    auto call = static_cast<std::uint32_t>(list_.calls.size());
    Batch* batch = list_.batches.end();
    const PipelineId pipeline = header_.pipeline;
    const std::uint32_t size = unit_size_;
    const std::uint32_t data_offset = list_.data_offset;
    const std::uint32_t unit_at_position_0 = list_.next_unit - first->position;
    const bool multi_draws = multi_draws_;
    MaterialId material = header_.material;
    GeometryBuffers buffers = tables.geometries[last_geometry_].buffers;
    bool can_join = multi_draws && buffers.indices != Buffer::none;
    for (; run != last; ++run) {
        const Header header = run->header;
        if (header.pipeline != pipeline || header.size != size) break;
        const Geometry* const geometry = tables.geometries.find(header.geometry);
        if (geometry == nullptr || !is_live_or_none(header.material, tables)) break;
        bool begins = !can_join;
        if (geometry->buffers != buffers) {
            buffers = geometry->buffers;
            can_join = multi_draws && buffers.indices != Buffer::none;
            begins = true;
        }
        begins |= std::exchange(material, header.material) != header.material;
        *batch = {pipeline, material, header.geometry, call, data_offset};
        batch += begins ? 1 : 0;
        calls[call++] =
            make_call(*geometry, false, unit_at_position_0 + run->position, run[1].position - run->position);
    }
    if (starts_ != nullptr) {
        for (const Batch& added : std::span(list_.batches.end(), batch))
            starts_->push_back(first[added.first_call - list_.calls.size()].position);
    }
    list_.calls.resize(call);
    list_.batches.resize(static_cast<std::size_t>(batch - list_.batches.begin()));
    list_.advance(run->position - first->position, size);
    last_geometry_ = run[-1].header.geometry;
    return run;
}

Status RunMerger::add_run(const Run& run, std::uint32_t draw_count) {
    const Header& header = run.header;
    if ((header.size & callback_flag) != 0) {
        list_.add_callback(draws_.callback(header));
        if (starts_ != nullptr) starts_->push_back(run.position);
        batch_is_open_ = false;
        return {};
    }
    if (Status status = check_draw(header, list_); !status.ok()) return status;
    if (header.pipeline != header_.pipeline) {
        const Pipeline& pipeline = list_.tables.pipelines[header.pipeline];
        const bool merges = batching_ != Batching::none && !pipeline.reads_target;
        unit_size_ = unit_size(pipeline);
        is_quads_ = pipeline.feed != Feed::instances;
        if (pipeline.feed == Feed::records) {
            if (list_.data_used % 16 != 0) {
                return {Error::misused_recorder,
                        "outside a 2D bucket, the draws before records need a multiple of 16 bytes"};
            }
            list_.align_for_records();
        }
        extends_ = merges && can_extend(pipeline, list_.capabilities);
        multi_draws_ = merges && pipeline.merges.multi_draw && !is_quads_ && list_.capabilities.multi_draw &&
                       list_.capabilities.instancing;
    }
    header_ = header;
    const std::uint32_t units = unit_count(header.size & max_draw_bytes, unit_size_);
    if (units == 0) return {};

    const std::uint32_t clip =
        (header.size & clip_flag) != 0 ? list_.add_clip(list_.cut_to_viewport(run.entry.clip())) : 0;
    list_.count_data_in(unit_size_);
    if (extends_) {
        add_call(run, clip, run.position, units * draw_count);
    } else {
        for (std::uint32_t i = 0; i < draw_count; ++i) add_call(run, clip, run.position + i, units);
    }
    return {};
}

void RunMerger::add_call(const Run& run, std::uint32_t clip, std::uint32_t position, std::uint32_t units) {
    const Header& header = run.header;
    const Geometry& geometry = list_.tables.geometries[header.geometry];
    const bool same_state = batch_is_open_ && list_.batches.back().pipeline == header.pipeline &&
                            list_.batches.back().material == header.material &&
                            list_.batches.back().clip == clip;
    if (same_state && extends_ && header.geometry == last_geometry_) {
        list_.calls.back().instance_count += units;
    } else {
        const bool joins = same_state && multi_draws_ && geometry.buffers.indices != Buffer::none &&
                           geometry.buffers == list_.tables.geometries[last_geometry_].buffers;
        if (!joins) {
            list_.batches.push_back({header.pipeline, header.material, header.geometry,
                                     static_cast<std::uint32_t>(list_.calls.size()), list_.data_offset,
                                     clip});
            if (starts_ != nullptr) starts_->push_back(position);
        }
        list_.calls.push_back(make_call(geometry, is_quads_, unit_size_ == 0 ? 0 : list_.next_unit, units));
    }
    batch_is_open_ = true;
    last_geometry_ = header.geometry;
    list_.advance(units, unit_size_);
}

}  // namespace drawq::detail
