// Turns the caller's state and texture numbers, which may be anything, into indices of small arrays.
#pragma once

#include "base/numbering.hpp"
#include "drawq/plan.hpp"

namespace drawq::detail {

/// One number below `count` for each draw, or `PlanInput::alone` or `barrier`.
struct Numbers {
    const std::uint32_t* of = nullptr;
    std::size_t count = 0;
};

constexpr bool shares_calls(std::uint32_t state) {
    return state < PlanInput::alone;
}

class Classes {
public:
    explicit Classes(std::pmr::memory_resource* memory);

    void assign(const PlanInput& input, std::uint32_t texture_slots);
    void trim();

    /// Draws of one group may share a batch. With one slot, the texture is part of the group.
    Numbers groups;
    /// State and texture together. Null where every draw has slot 0.
    Numbers pairs;
    /// Whether some group has more textures than there are slots.
    bool slots_can_fill = false;

private:
    Numbers number_states(std::span<const std::uint32_t> states);
    Numbers number_pairs(const Numbers& states, std::span<const std::uint32_t> textures, std::uint32_t most);
    bool any_group_exceeds(std::uint32_t texture_slots, std::size_t draw_count);

    Numbering<std::uint64_t, HashNumber> numbering_;
    Scratch<std::uint32_t> states_;
    Scratch<std::uint32_t> pairs_;
    Scratch<std::uint8_t> tallies_;
};

}  // namespace drawq::detail
