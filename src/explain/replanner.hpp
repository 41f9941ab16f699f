// Counts the calls of a traced frame as if it had been recorded with a change.
#pragma once

#include <vector>

#include "drawq/explain.hpp"
#include "explain/traced.hpp"

namespace drawq::explaining {

/// What 2D draws have in common, with the parts that advice may change held apart from the rest.
struct Look {
    std::uint32_t rest = 0;  // Equal where all else is; or one of `PlanInput`'s two special states.
    Blend blend;
    std::optional<TextureBinding> texture;  // If its material has a plain one.
    std::uint32_t slots = 1;                // The most that it can share.
    std::uint64_t draws = 0;
};

struct BucketLooks {
    const TracedBucket* bucket = nullptr;
    std::vector<Look> looks;
    std::vector<std::uint32_t> of_draws;  // In `looks`.
    std::vector<Bounds> bounds;
};

/// It follows the encoders' rules for what may share a call. The trace must outlive it.
class Replanner {
public:
    explicit Replanner(const Trace& trace);

    [[nodiscard]] std::span<const BucketLooks> buckets_2d() const { return buckets_2d_; }
    /// Ignores the text and the count in `change`.
    Result<std::uint64_t> calls_with(const Advice& change);

private:
    Result<std::uint64_t> plan_bucket(const BucketLooks& looks, const Advice& change);

    const Trace& trace_;
    std::vector<BucketLooks> buckets_2d_;
    std::uint64_t calls_3d_ = 0;
    std::uint64_t merged_calls_3d_ = 0;  // With batching on.
    Planner planner_;
};

}  // namespace drawq::explaining
