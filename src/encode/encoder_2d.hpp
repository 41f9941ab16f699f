// Encodes a 2D bucket: describes its draws to the planner, then writes them in the planned order.
#pragma once

#include "encode/kinds.hpp"
#include "queue/sorted_draws.hpp"
#include "queue/trace.hpp"

namespace drawq::detail {

class Encoder2d {
public:
    explicit Encoder2d(std::pmr::memory_resource* memory);

    /// `traced`, if given, receives the draws' bounds and the plan.
    Status encode(const SortedDraws& draws, const FrameOptions& options, ListState& list, FrameStats& stats,
                  TracedBucket* traced);
    void trim();

private:
    /// What holds for every draw that starts like this one.
    struct Recent {
        Entry entry{nullptr};
        std::uint32_t kind = 0;
        std::uint32_t units = 0;
    };

    Status look_up(Entry entry, const ListState& list, Recent& recent);
    Status describe(const SortedDraws& draws, const ListState& list);
    void write_batch(const Plan& plan, const PlannedBatch& planned, std::uint32_t shader_slots,
                     ListState& list);
    void keep_in(TracedBucket& traced, const Plan& plan, const PlanOptions& options) const;

    Kinds kinds_;
    Planner planner_;
    // One value for each draw that has something to draw.
    std::size_t count_ = 0;
    Scratch<Entry> entries_;
    Scratch<std::uint32_t> kind_numbers_;
    Scratch<std::uint32_t> states_;
    Scratch<std::uint32_t> textures_;
    Scratch<std::uint32_t> units_;
    Scratch<Bounds> bounds_;
};

}  // namespace drawq::detail
