#include "plan/classes.hpp"

#include <algorithm>

namespace drawq::detail {
namespace {

// Numbers below this index arrays as they are. Clearing such an array costs less than hashing each draw.
std::size_t direct_limit(std::size_t draw_count) {
    return std::min<std::size_t>(2 * draw_count + 256, PlanInput::alone);
}

}  // namespace

Classes::Classes(std::pmr::memory_resource* memory)
    : numbering_(memory), states_(memory), pairs_(memory), tallies_(memory) {}

void Classes::trim() {
    numbering_.trim();
    states_.trim();
    pairs_.trim();
    tallies_.trim();
}

void Classes::assign(const PlanInput& input, std::uint32_t texture_slots) {
    groups = number_states(input.states);
    pairs = {};
    slots_can_fill = false;
    std::uint32_t most = 0;
    for (const std::uint32_t texture : input.textures) most = std::max(most, texture);
    if (most == 0) return;
    pairs = number_pairs(groups, input.textures, most);
    if (texture_slots == 1) {
        groups = std::exchange(pairs, {});
    } else {
        slots_can_fill = most >= texture_slots && any_group_exceeds(texture_slots, input.states.size());
    }
}

Numbers Classes::number_states(std::span<const std::uint32_t> states) {
    std::uint32_t most = 1;  // Plus 2, which wraps `alone` and `barrier` round to 0 and 1.
    for (const std::uint32_t state : states) most = std::max(most, state + 2);
    if (most < direct_limit(states.size())) return {states.data(), most - 1};
    numbering_.clear();
    std::uint32_t* const numbers = states_.room(states.size());
    for (std::size_t i = 0; i < states.size(); ++i) {
        numbers[i] = shares_calls(states[i]) ? numbering_.number(states[i]) : states[i];
    }
    return {numbers, numbering_.size()};
}

Numbers Classes::number_pairs(const Numbers& states, std::span<const std::uint32_t> textures,
                              std::uint32_t most) {
    std::uint32_t* const numbers = pairs_.room(textures.size());
    const std::uint64_t count = states.count * (std::uint64_t{most} + 1);
    if (count < direct_limit(textures.size())) {
        for (std::size_t i = 0; i < textures.size(); ++i) {
            const std::uint32_t state = states.of[i];
            const std::uint32_t pair = state * (most + 1) + textures[i];
            numbers[i] = shares_calls(state) ? pair : state;
        }
        return {numbers, static_cast<std::size_t>(count)};
    }
    numbering_.clear();
    for (std::size_t i = 0; i < textures.size(); ++i) {
        const std::uint32_t state = states.of[i];
        numbers[i] =
            shares_calls(state) ? numbering_.number(std::uint64_t{state} << 32 | textures[i]) : state;
    }
    return {numbers, numbering_.size()};
}

bool Classes::any_group_exceeds(std::uint32_t texture_slots, std::size_t draw_count) {
    std::uint8_t* const seen = tallies_.room(pairs.count + groups.count);
    std::uint8_t* const textures_in_group = seen + pairs.count;
    std::fill_n(seen, pairs.count + groups.count, 0);
    for (std::size_t i = 0; i < draw_count; ++i) {
        if (!shares_calls(pairs.of[i]) || seen[pairs.of[i]] != 0) continue;
        seen[pairs.of[i]] = 1;
        if (++textures_in_group[groups.of[i]] > texture_slots) return true;
    }
    return false;
}

}  // namespace drawq::detail
