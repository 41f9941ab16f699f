// The two loops of a counting sort. Both go eight items at a time, and do each stage for all eight before the
// next. Otherwise items that share a counter teach the processor to hold every load back until the stores
// before it have their addresses, which takes twice as long.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "drawq/config.h"

namespace drawq::detail {

using ItemGroup = std::make_index_sequence<8>;

template <class CounterOf, std::size_t... I>
DRAWQ_ALWAYS_INLINE inline void count_group(std::size_t first, const CounterOf& counter_of,
                                            std::index_sequence<I...> /*each*/) {
    const std::array counters{&counter_of(first + I)...};
    (++*counters[I], ...);
}

template <class CursorOf, class Put, std::size_t... I>
DRAWQ_ALWAYS_INLINE inline void deal_group(std::size_t first, const CursorOf& cursor_of, const Put& put,
                                           std::index_sequence<I...> /*each*/) {
    const std::array cursors{&cursor_of(first + I)...};
    const std::array places{(*cursors[I])++...};
    (put(first + I, places[I]), ...);
}

/// Adds one to `counter_of(i)` for each item.
template <class CounterOf>
DRAWQ_ALWAYS_INLINE inline void count_items(std::size_t count, CounterOf counter_of) {
    std::size_t i = 0;
    for (; i + ItemGroup::size() <= count; i += ItemGroup::size()) count_group(i, counter_of, ItemGroup());
    for (; i < count; ++i) ++counter_of(i);
}

/// Calls `put(i, cursor_of(i)++)` for each item.
template <class CursorOf, class Put>
DRAWQ_ALWAYS_INLINE inline void deal_items(std::size_t count, CursorOf cursor_of, Put put) {
    std::size_t i = 0;
    for (; i + ItemGroup::size() <= count; i += ItemGroup::size()) deal_group(i, cursor_of, put, ItemGroup());
    for (; i < count; ++i) put(i, cursor_of(i)++);
}

}  // namespace drawq::detail
