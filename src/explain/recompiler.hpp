// Counts the calls of a traced frame as if it had been recorded with a change.
#pragma once

#include <vector>

#include "explain/trace.hpp"

namespace drawq::explaining {

/// It edits the traced draws, submits them to a draw list and runs the frame's own compiler on that, so a
/// count cannot differ from what the change would give. The trace must outlive it.
class Recompiler {
public:
    explicit Recompiler(Trace& trace) : trace_(trace) {}

    /// Ignores the text and the count in `change`.
    Result<std::uint64_t> calls_with(const Advice& change);
    /// The same pipeline with another blend.
    PipelineId with_blend(PipelineId id, const Blend& blend);

private:
    void prepare_edits(const Advice& change);
    MaterialId without_uniforms(MaterialId id);
    /// In the order that they are to be submitted, with the places that they have in the bucket.
    std::vector<std::pair<Draw, std::size_t>> edited_draws(const TracedBucket& bucket, const Advice& change);
    std::uint64_t compile(const TracedBucket& bucket, const FrameOptions& options, const Advice& change);
    [[nodiscard]] Result<std::uint64_t> plan(const FrameOptions& options, const Advice& change) const;

    Trace& trace_;
    Status failure_;
    // By `Id::index`: what takes the place of each entry of the 2D draws.
    std::vector<PipelineId> pipelines_;
    std::vector<MaterialId> materials_;

    std::vector<std::byte> zeros_;  // Every draw's data.
    std::vector<std::byte> output_;
    detail::DrawList list_{std::pmr::get_default_resource()};
    detail::SortedDraws sorted_{std::pmr::get_default_resource()};
    detail::Compiler compiler_{std::pmr::get_default_resource()};
    detail::DrawPass pass_{std::pmr::get_default_resource()};
};

}  // namespace drawq::explaining
