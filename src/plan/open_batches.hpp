// The batches of a plan in the making, indexed so that a draw can find the first that takes it.
#pragma once

#include "plan/classes.hpp"

namespace drawq::detail {

/// Draws that nothing outside them may cross: between barriers, or under one cap.
struct Segment {
    std::uint32_t first;
    std::uint32_t last;
    Reason reason;
};

struct OpenBatches {
    static constexpr std::int32_t none = -1;
    /// `takes` may be read this far past the last batch.
    static constexpr std::size_t scan_width = 32;

    /// One batch that holds a pair's texture. Each pair's list runs from its highest batch down.
    struct Holder {
        std::int32_t batch;
        std::int32_t next;
    };

    explicit OpenBatches(std::pmr::memory_resource* memory);

    void reset(const Classes& classes, std::size_t draw_count);
    void trim();

    std::int32_t open(std::uint32_t group, Reason reason) {
        const auto batch = static_cast<std::int32_t>(list.size());
        list.push_back({0, 0, reason});
        takes.room(list.size() + scan_width, list.size() + scan_width - 1)[batch] = group;
        takes[list.size() + scan_width - 1] = PlanInput::barrier;
        links.push_back({group, shares_calls(group) ? std::exchange(last_of_group[group], batch) : none, 0});
        return batch;
    }

    struct Link {
        std::uint32_t group;
        std::int32_t previous_of_group;
        std::uint32_t texture_count;
    };

    List<PlannedBatch> list;  // Only their reasons are set.
    List<Link> links;
    /// The batch's group while it has a free slot; otherwise a number that is no group.
    Scratch<std::uint32_t> takes;
    Scratch<std::int32_t> last_of_group;
    // Only where slots can fill.
    Scratch<std::int32_t> holders_of_pair;
    List<Holder> holders;
    Scratch<std::uint32_t> batch_of_draw;
};

}  // namespace drawq::detail
