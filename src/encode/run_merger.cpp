#include "encode/run_merger.hpp"

namespace drawq::detail {

Status RunMerger::add(std::span<const Run> runs) {
    const Run* const last = runs.data() + runs.size();
    for (const Run* run = runs.data(); run != last;) {
        if (Status status = add_run(*run, run[1].position - run->position); !status.ok()) return status;
        const bool is_plain = run->header.size == unit_size_ && unit_size_ != 0;
        ++run;
        if (is_plain && batch_is_open_ && extends_ && multi_draws_) run = add_to_multi_draw(run, last);
    }
    return {};
}

// The usual case in a state-sorted bucket: only the geometry changes, and each draw is one instance.
const Run* RunMerger::add_to_multi_draw(const Run* run, const Run* last) {
    const Table<Geometry>& geometries = list_.tables.geometries;
    const GeometryBuffers buffers = geometries[last_geometry_].buffers;
    if (buffers.indices == Buffer::none) return run;
    const Header shared = header_;
    const Run* const first = run;
    list_.calls.reserve(list_.calls.size() + static_cast<std::size_t>(last - run));
    Call* call = list_.calls.end();
    const std::uint32_t unit_at_position_0 = list_.next_unit - first->position;
    for (; run != last; ++run) {
        const Header& header = run->header;
        if (header.pipeline != shared.pipeline || header.material != shared.material ||
            header.size != shared.size) {
            break;
        }
        const Geometry* const geometry = geometries.find(header.geometry);
        if (geometry == nullptr || geometry->buffers != buffers) break;
        *call++ =
            make_call(*geometry, false, unit_at_position_0 + run->position, run[1].position - run->position);
    }
    const std::uint32_t draw_count = run->position - first->position;
    list_.calls.resize(static_cast<std::size_t>(call - list_.calls.begin()));
    list_.advance(draw_count, unit_size_);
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
    if (Status status = check_draw(header, list_.tables); !status.ok()) return status;
    if (header.pipeline != header_.pipeline) {
        const Pipeline& pipeline = list_.tables.pipelines[header.pipeline];
        const bool merges = batching_ != Batching::none && !pipeline.reads_target;
        unit_size_ = unit_size(pipeline);
        is_quads_ = pipeline.feed == Feed::quads;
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
