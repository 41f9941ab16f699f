// A plain least-significant-digit radix sort, for `SortMethod::radix`.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <span>

namespace drawq::detail {

/// Stably reorders `order` by `key_of(index)`, a byte at a time. `spare` is as long as `order`.
template <class KeyOf>
void radix_sort(std::span<std::uint32_t> order, std::uint32_t* spare, const KeyOf& key_of) {
    if (order.empty()) return;
    std::array<std::array<std::uint32_t, 256>, 8> counts{};
    for (std::uint32_t index = 0; index < order.size(); ++index) {
        const std::uint64_t key = key_of(index);
        for (std::size_t digit = 0; digit < 8; ++digit) ++counts[digit][key >> 8 * digit & 0xFF];
    }
    std::uint32_t* from = order.data();
    std::uint32_t* to = spare;
    for (std::size_t digit = 0; digit < 8; ++digit) {
        std::array<std::uint32_t, 256>& places = counts[digit];
        if (places[key_of(0) >> 8 * digit & 0xFF] == order.size()) continue;
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
        for (std::size_t i = 0; i < order.size(); ++i)
            to[places[key_of(from[i]) >> 8 * digit & 0xFF]++] = from[i];
        std::swap(from, to);
    }
    if (from != order.data()) std::copy_n(from, order.size(), order.data());
}

}  // namespace drawq::detail
