// First-fit batching: each draw joins the first batch that takes it, from the highest that it overlaps on.
//
// That is two questions, and each has its own code. Which is the highest batch that the draw overlaps? See
// overlap.hpp. A grid answers it for as long as that is quick, and after that a tree. Which batch from there
// on takes the draw? See batch_choice_inl.hpp. The loop in reorder_simd.cpp is all that joins the two.
#pragma once

#include "plan/box_tree.hpp"
#include "plan/grid.hpp"
#include "plan/open_batches.hpp"
#include "plan/overlap.hpp"

namespace drawq::detail {

struct Reordering {
    std::span<const Segment> segments;
    std::span<const Bounds> bounds;
    const Classes& classes;
    std::uint32_t texture_slots;
    Grid& grid;
    BoxTree& tree;
    OpenBatches& batches;
};

/// Fills `batches`, which must have been reset. Every instruction set gives the same plan.
void reorder(const Reordering& job);

}  // namespace drawq::detail
