// What both encoders share: the pass that is being written, and the rules for a valid draw.
#pragma once

#include <vector>

#include "compile/draw_pass.hpp"
#include "drawq/options.hpp"
#include "list/entry.hpp"

namespace drawq::detail {

/// A *unit* is one instance or quad. Its size may be 0.
inline std::uint32_t unit_size(const Pipeline& pipeline) {
    return pipeline.feed == Feed::quads ? 4 * pipeline.vertex.stride : pipeline.instance.stride;
}

/// An indirect draw brings no data, and counts as one unit.
inline std::uint32_t unit_size(const Pipeline& pipeline, const Geometry& geometry) {
    return geometry.is_indirect() ? 0 : unit_size(pipeline);
}

/// The units of a valid draw.
inline std::uint32_t unit_count(std::uint32_t data_size, std::uint32_t unit_size) {
    return data_size == unit_size ? 1 : data_size / unit_size;
}

/// All that compiling depends on, beside the draws.
struct CompileSettings {
    const TablesState& tables;
    Capabilities capabilities;
    const FrameOptions& options;
    const ParallelFor& parallel_for;
    /// With none, the pass must suit any view, so the bounds of its draws say nothing.
    std::optional<Rect> viewport;

    [[nodiscard]] MergeContext merge_context(bool is_2d) const {
        return {capabilities, is_2d, is_2d, options.texture_slots == 1};
    }
    [[nodiscard]] Clip cut(const Clip& clip) const { return cut_to(viewport.value_or(no_scissor), clip); }
    /// Checks the ids and the size of a draw. Recorders cannot, since they never read the tables.
    [[nodiscard]] Status check(const Header& header, bool is_2d) const;
};

/// What an encoder decided for one list, kept only for explanations. Draws with no units are left out.
struct EncoderLog {
    // As in `Plan`. A callback is a batch here, though it is no call.
    std::vector<PlannedBatch> batches;
    std::vector<std::uint32_t> order;
    // Of a 2D list: each draw's final clip, and what the planner was given.
    std::vector<Clip> clips;
    PlanOptions options;
    std::vector<std::uint32_t> groups;
    std::vector<std::uint32_t> textures;
    std::vector<Bounds> bounds;
    // Of any other, in place of all the above: the position of each batch's first draw.
    std::vector<std::uint32_t> starts;
};

/// Fills a `DrawPass` and its data from the front.
struct PassWriter {
    /// Empties `target`.
    PassWriter(DrawPass& target, std::span<std::byte> room, const CompileSettings& given);

    /// The index of a clip that is already cut. Index 0 is the whole viewport.
    std::uint32_t add_clip(const Clip& clip);
    void add_callback(const Callback& callback);
    /// Starts a batch, with no range yet.
    Batch& add_batch(const Header& ids, std::uint32_t clip);
    /// Adds a range of the next `units` units to the last batch. `geometry` names nothing for quads.
    void add_call(GeometryId geometry, std::uint32_t units, std::uint32_t size);
    /// Adds the next `units` units to the last range.
    void lengthen_call(std::uint32_t units, std::uint32_t size) {
        Call& call = pass.calls.back();
        call.instance_count += units;
        pass.vertices += std::uint64_t{call.count} * units;
        advance(units, size);
    }

    /// Copies the data of another pass, and gives the offset of the copy.
    std::size_t append(std::span<const std::byte> bytes);

    /// Makes the data from `data_used` on count in units of `size` bytes.
    void count_data_in(std::uint32_t size) {
        if (size == 0 || size == current_unit_size) return;
        current_unit_size = size;
        data_offset = data_used;
        next_unit = 0;
    }
    /// Records start at a multiple of 16. This skips up to `most_padding` bytes.
    void align_for_records() {
        if (data_used % 16 == 0 && data_offset % 16 == 0) return;
        data_used = (data_used + 15) / 16 * 16;
        current_unit_size = 0;
    }
    void advance(std::uint32_t units, std::uint32_t size) {
        next_unit += size == 0 ? 0 : units;
        data_used += units * size;
        DRAWQ_ASSERT(data_used <= data.size());
    }

    static constexpr std::size_t most_padding = 12;

    DrawPass& pass;
    std::span<std::byte> data;
    const CompileSettings& settings;
    // Data is bound anew only when the size of a unit changes.
    std::uint32_t data_used = 0;
    std::uint32_t data_offset = 0;
    std::uint32_t current_unit_size = 0;
    std::uint32_t next_unit = 0;
};

}  // namespace drawq::detail
