// First-fit batching: each draw joins the first batch that takes it, from the highest that it overlaps on.
#pragma once

#include "plan/grid.hpp"
#include "plan/open_batches.hpp"

namespace drawq::detail {

struct Reordering {
    std::span<const Segment> segments;
    const Bounds* bounds;
    const Classes& classes;
    std::uint32_t texture_slots;
    Grid& grid;
    OpenBatches& batches;
};

/// Fills `batches`, which like `grid` must have been reset. Every instruction set gives the same plan.
void reorder(const Reordering& job);

}  // namespace drawq::detail
