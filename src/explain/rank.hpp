// The order in which an explanation lists things.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "drawq/sort.hpp"

namespace drawq::explaining {

/// Puts the greatest `weight(item)` first. Ties keep their order.
template <class Item, class Weight>
void rank(std::vector<Item>& items, Weight weight) {
    std::vector<std::uint64_t> keys;
    keys.reserve(items.size());
    for (const Item& item : items) keys.push_back(~std::uint64_t{std::invoke(weight, item)});
    std::vector<Item> ranked;
    ranked.reserve(items.size());
    Sorter sorter;
    for (const std::uint32_t index : sorter.sort(keys)) ranked.push_back(std::move(items[index]));
    items = std::move(ranked);
}

}  // namespace drawq::explaining
