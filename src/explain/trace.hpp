// What a frame keeps, when asked, so that it can be explained afterwards.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "compile/commands.hpp"
#include "compile/compiler.hpp"
#include "drawq/explain.hpp"

namespace drawq {
namespace detail {

struct TracedDraw {
    Key128 key;  // A 64-bit key is in `low`.
    Draw draw;   // With the trace's own ids, and the clip that it was drawn with.
    std::string label;
    Bounds label_bounds;
    Bounds bounds;  // As it was submitted to a 2D bucket.
    std::uint32_t data_size = 0;
    std::uint32_t count = 0;  // Instances or quads.
    bool is_callback = false;
};

/// One bucket of one command list, with what its encoder decided. Calls are never shared between buckets.
struct TracedBucket : EncoderLog {
    /// The indices of a batch's draws, ascending.
    [[nodiscard]] std::span<const std::uint32_t> members(std::size_t batch) const {
        return std::span(order).subspan(batches[batch].first, batches[batch].count);
    }
    [[nodiscard]] bool is_callback(std::size_t batch) const {
        return draws[members(batch).front()].is_callback;
    }

    std::string pass;
    std::string name;
    std::uint32_t list = 0;  // Counts the command lists of the frame.
    View view;               // Without its uniforms.
    LayoutView layout;
    bool is_2d = false;
    bool drops_blending = false;    // See `SourceCounts`.
    bool is_kept = false;           // Its draws are long gone, so each batch stands as one draw.
    std::vector<TracedDraw> draws;  // Sorted, before any reordering. Draws with no units are left out.
};

/// A copy of all that the compiler was given for one frame, but for the draws' data, and of what it decided.
///
/// The frame's entries may be released or updated before it is explained, so the trace has tables of its own,
/// into which it copies each entry that a draw uses. The merge rule and the compiler work on those as on any
/// others, and advice adds its edited entries to them.
class Trace {
public:
    /// `source` must outlive its use.
    Trace(const TablesState& source, const Capabilities& device, FrameOptions given)
        : names(source), capabilities(device), options(std::move(given)) {}

    void start_list(std::string_view pass, const View& view);
    void add(std::string_view name, const LayoutView& layout, bool is_2d, const SortedDraws& draws,
             EncoderLog log);
    void add_kept(const Section& section);

    [[nodiscard]] const TablesState& state() const { return state_of(tables); }
    /// `has_slots` is whether to ask as if a call could choose among textures.
    [[nodiscard]] DrawState state_of_draw(const Draw& draw, bool is_2d, bool has_slots) const;
    /// The id by which the user knows a material.
    [[nodiscard]] MaterialId users_id(MaterialId material) const;

    const TablesState& names;  // The back end's own tables.
    Capabilities capabilities;
    FrameOptions options;
    Tables tables{std::pmr::get_default_resource()};
    std::vector<TracedBucket> buckets;      // In the order that they ran.
    const PlanInput* plan_input = nullptr;  // Set where there was no frame, but only the planner.
    Status failure;                         // Its tables are full.

private:
    TracedBucket& add_bucket(std::string_view name, EncoderLog log);
    Draw copy(const Header& ids, const Clip& clip);

    std::string pass_;
    View view_;
    std::uint32_t lists_ = 0;
    // From the bits of the back end's ids to the trace's. A mutable material is copied anew for each list.
    std::unordered_map<std::uint32_t, PipelineId> pipelines_;
    std::unordered_map<std::uint32_t, MaterialId> materials_;
    std::unordered_map<std::uint32_t, MaterialId> mutable_materials_;
    std::unordered_map<std::uint32_t, GeometryId> geometries_;
    std::unordered_map<std::uint32_t, MaterialId> users_ids_;
};

}  // namespace detail

namespace explaining {

using detail::Trace;
using detail::TracedBucket;
using detail::TracedDraw;

Result<Explanation> explain(Trace& trace);

}  // namespace explaining
}  // namespace drawq
