// One pass of a radix sort. `Sorter` is not used here, since what it allocates depends on the keys.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>

#include "base/deal.hpp"

namespace drawq::detail {

/// Copies `count` values in the order of their `Bits` bits from `shift` up. Ties keep their order. It gives,
/// for each digit, where its values end in `to`.
template <int Bits, class Value>
std::array<std::uint32_t, 1U << Bits> deal_by_digit(const Value* from, std::size_t count, int shift,
                                                    Value* to) {
    std::array<std::uint32_t, 1U << Bits> cursors{};
    const auto cursor_of = [&cursors, from, shift](std::size_t i) -> std::uint32_t& {
        return cursors[static_cast<std::uint32_t>(from[i] >> shift) % cursors.size()];
    };
    count_items(count, cursor_of);
    std::exclusive_scan(cursors.begin(), cursors.end(), cursors.begin(), std::uint32_t{0});
    deal_items(count, cursor_of, [from, to](std::size_t i, std::uint32_t place) { to[place] = from[i]; });
    return cursors;
}

}  // namespace drawq::detail
