#include "compile/run_merger.hpp"

#include <algorithm>
#include <array>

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
        if (is_one_instance && merges_ && last_->refusals == 0) run += add_plain_runs({run, last});
    }
    return {};
}

// The usual case in a bucket that is sorted by state: the pipeline stays, and each draw is one instance with
// no clip, as in the run before these. Gives how many runs it took. Any other run, or one that has a stale id
// or finds an array full, is left to `add_run`.
//
// Whether a run begins a batch is as good as random, so neither of the two sweeps branches on that. Each
// always writes, and then advances by 0 or 1.
std::size_t RunMerger::add_plain_runs(std::span<const Run> runs) {
    DRAWQ_ASSERT(runs.size() <= max_gather);
    std::array<Mark, max_gather> marks;
    Mark* marks_end = marks.data();
    runs = runs.first(std::min({runs.size(), out_.pass.calls.spare(), out_.pass.batches.spare()}));
    runs = runs.first(write_ranges(runs, marks_end));
    const std::size_t count = write_batches(runs, {marks.data(), marks_end});
    const Run* const end = runs.data() + count;
    out_.advance(end->position - runs.data()->position, out_.current_unit_size);
    last_->geometry = &tables_.geometries[end[-1].header.geometry];
    last_->set_material(tables_.materials[end[-1].header.material]);
    return count;
}

std::uint64_t RunMerger::family_to_join(const StoredGeometry& geometry) const {
    return last_->multi_draws && share_buffers(geometry, geometry) ? geometry.family : 0;
}

// Writes a range for each run, past the end of the pass's own, and marks those runs that may be more than the
// next range of a multi-draw. Gives how many runs it took. It reads no material.
DRAWQ_NEVER_INLINE std::size_t RunMerger::write_ranges(std::span<const Run> runs, Mark*& marks) {
    const auto& geometries = tables_.geometries;
    const PipelineId pipeline = last_->pipeline;
    const std::uint32_t size = out_.current_unit_size;
    const std::uint32_t unit_at_position_0 = out_.next_unit - runs.data()->position;
    const Run* run = runs.data();
    std::uint64_t family = family_to_join(geometries[run[-1].header.geometry]);
    Call* call = out_.pass.calls.end();
    Mark* next_mark = marks;
    std::uint64_t vertices = 0;
    for (const Run* const end = runs.data() + runs.size(); run != end; ++run, ++call) {
        const Header& header = run->header;
        if (header.pipeline != pipeline || header.size != size) [[unlikely]]
            break;
        if (!geometries.holds(header.geometry)) [[unlikely]]
            break;
        const StoredGeometry& geometry = geometries[header.geometry];
        if (geometry.family == family) [[likely]] {
            *next_mark = {run, true};
            next_mark += header.material != run[-1].header.material ? 1 : 0;
        } else {
            if (geometry.is_indirect()) break;
            *next_mark++ = {run, false};
            family = family_to_join(geometry);
        }
        const std::uint32_t draws = run[1].position - run->position;
        vertices += std::uint64_t{geometry.count} * draws;
        *call = {geometry.count, draws, geometry.first, geometry.base_vertex,
                 unit_at_position_0 + run->position};
    }
    out_.pass.vertices += vertices;
    marks = next_mark;
    return static_cast<std::size_t>(run - runs.data());
}

// Adds the batches that marked runs begin, and takes the ranges into the pass. Gives the number of runs up to
// the first stale material.
DRAWQ_NEVER_INLINE std::size_t RunMerger::write_batches(std::span<const Run> runs,
                                                        std::span<const Mark> marks) {
    DrawPass& pass = out_.pass;
    const auto& materials = tables_.materials;
    const auto state_with = [pictures_apart = last_->pictures_apart](const StoredMaterial& material) {
        DrawState state;
        state.pictures_apart = pictures_apart;
        state.set_material(material);
        return state;
    };
    const bool multi_draws = last_->multi_draws;
    DrawState before = state_with(*last_->material);
    Call* const calls = pass.calls.end();
    Batch* batch = pass.batches.end();
    const std::uint32_t data_offset = out_.data_offset;
    auto first_call =
        static_cast<std::uint32_t>(pass.calls.size());  // Less one for each range that is empty.
    std::size_t count = runs.size();
    for (const Mark& mark : marks) {
        const Header& header = mark.run->header;
        const auto number = static_cast<std::uint32_t>(mark.run - runs.data());
        if (!materials.holds(header.material)) [[unlikely]] {
            if (header.material != MaterialId{}) {
                count = number;
                break;
            }
        }
        const DrawState state = state_with(materials[header.material]);
        const Obstacles obstacles = why_materials_apart(before, state);
        before = state;
        if ((obstacles | (header.geometry.bits ^ mark.run[-1].header.geometry.bits)) == 0) [[unlikely]] {
            // Only the id of the material differs. This range takes in the one before, which is left empty.
            Call& call = calls[number];
            Call& earlier = (&call)[-1];
            call.first_instance = earlier.first_instance;
            call.instance_count += std::exchange(earlier.instance_count, 0);
            --first_call;
            continue;
        }
        const bool joins = mark.is_of_family ||
                           (multi_draws && share_buffers(tables_.geometries[mark.run[-1].header.geometry],
                                                         tables_.geometries[header.geometry]));
        *batch = {header.pipeline, header.material, header.geometry, first_call + number, data_offset};
        batch += (obstacles | obstacle_if(!joins, obstacle::geometry)) != 0 ? 1 : 0;
    }
    Call* end = calls + count;
    if (first_call != pass.calls.size())
        end = std::remove_if(calls - 1, end, [](const Call& call) { return call.instance_count == 0; });
    pass.calls.resize(static_cast<std::size_t>(end - pass.calls.begin()));
    if (log_ != nullptr) {
        const std::uint32_t position_of_unit_0 = runs.data()->position - out_.next_unit;
        for (const Batch& added : std::span(pass.batches.end(), batch))
            log_->starts.push_back(position_of_unit_0 + pass.calls[added.first_call].first_instance);
    }
    pass.batches.resize(static_cast<std::size_t>(batch - pass.batches.begin()));
    return count;
}

Status RunMerger::add_run(const Run& run, std::uint32_t draw_count) {
    const Header& header = run.header;
    if (header.size == pointer_flag) {
        out_.add_callback(entry_of(run).callback());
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
        (header.size & clip_flag) != 0 ? out_.add_clip(out_.settings.cut(entry_of(run).clip())) : 0;
    const DrawState state(tables_, context_, header, out_.pass.clips[clip]);
    out_.count_data_in(size);
    if (merges_ && share_a_range(state, state)) units *= std::exchange(draw_count, 1);
    for (std::uint32_t i = 0; i < draw_count; ++i) {
        const bool joins = merges_ && last_ && why_apart(*last_, state) == 0;
        if (joins && share_a_range(*last_, state)) {
            out_.lengthen_call(units, size);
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
