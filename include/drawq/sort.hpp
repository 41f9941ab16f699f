// A stable sort from keys to a permutation.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>

#include "drawq/config.h"
#include "drawq/key.hpp"
#include "drawq/parallel.hpp"
#include "drawq/status.hpp"

namespace drawq {

/// What the caller asks for. All give the same order.
enum class SortMethod { automatic, comparison, radix };

/// What the sorter did. Later releases may add names at the end, and choose differently for the same keys.
enum class SortStrategy {
    already_sorted,
    reversed,
    strays,        ///< A few keys were out of place: they were lifted out, sorted and merged back.
    runs,          ///< Sorted runs were merged.
    few_distinct,  ///< The distinct keys were sorted, then all were counted into place.
    short_list,    ///< One sorting network.
    packed,        ///< The bits that vary were packed beside the index, split by range and sorted.
    reused,        ///< The last order was mended.
    comparison,
    radix,
};

[[nodiscard]] DRAWQ_API std::string_view name(SortStrategy strategy);

struct SortOptions {
    SortMethod method = SortMethod::automatic;
    /// Start from the order of the last call, where few keys were changed, added or removed since.
    /// It keeps a copy of the keys and never changes the result.
    bool reuse_order = false;
    ParallelFor parallel_for{};
};

/// Gives the order that `std::stable_sort` of the indices by key would give.
///
/// A sorter owns its scratch memory and allocates only for a longer list than it has seen. Use it from one
/// thread at a time. A returned span is valid until the next call.
class DRAWQ_API Sorter {
public:
    /// Past this, a call gives an empty order and `status()` is `Error::too_many_keys`.
    static constexpr std::size_t max_keys = 0xFFFF'FFFF;

    Sorter() : Sorter(SortOptions{}) {}
    /// `memory` must outlive the sorter.
    explicit Sorter(SortOptions options,
                    std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    Sorter(Sorter&&) noexcept;
    Sorter& operator=(Sorter&&) noexcept;
    ~Sorter();

    /// Only the bits of `mask` count; the others are payload.
    std::span<const std::uint32_t> sort(std::span<const std::uint64_t> keys, std::uint64_t mask = ~0ULL);
    std::span<const std::uint32_t> sort(std::span<const Key128> keys, Key128 mask = {~0ULL, ~0ULL});

    /// The same into the caller's buffer, which must be as long as `keys`.
    Status sort_into(std::span<std::uint32_t> order, std::span<const std::uint64_t> keys,
                     std::uint64_t mask = ~0ULL);
    Status sort_into(std::span<std::uint32_t> order, std::span<const Key128> keys,
                     Key128 mask = {~0ULL, ~0ULL});

    /// Orders the indices 0 to `count - 1` by `less(index, index)`, a strict weak order, on this thread.
    template <class Less>
    std::span<const std::uint32_t> sort_by(std::size_t count, Less less);

    /// Of the last call.
    [[nodiscard]] SortStrategy strategy() const;
    [[nodiscard]] const Status& status() const;

    /// May be changed between calls.
    [[nodiscard]] SortOptions& options();
    /// Makes room for `count` keys now.
    void reserve(std::size_t count);
    /// Frees all scratch memory.
    void trim();

private:
    /// Room for two orders, or nothing if `count` is too large.
    std::span<std::uint32_t> begin_comparison(std::size_t count);

    struct DRAWQ_HIDDEN Impl;
    std::unique_ptr<Impl> impl_;
};

// A merge sort of our own, because std::stable_sort allocates on every call.
template <class Less>
std::span<const std::uint32_t> Sorter::sort_by(std::size_t count, Less less) {
    const std::span<std::uint32_t> room = begin_comparison(count);
    if (room.empty()) return {};
    std::uint32_t* from = room.data();
    std::uint32_t* to = from + count;
    constexpr std::size_t first_run = 8;
    for (std::size_t i = 0; i < count; ++i) {
        const auto index = static_cast<std::uint32_t>(i);
        std::size_t at = i;
        for (; at % first_run != 0 && less(index, from[at - 1]); --at) from[at] = from[at - 1];
        from[at] = index;
    }
    for (std::size_t run = first_run; run < count; run *= 2, std::swap(from, to)) {
        for (std::size_t first = 0; first < count; first += 2 * run) {
            const std::size_t middle = std::min(first + run, count);
            const std::size_t last = std::min(middle + run, count);
            if (middle == last || !less(from[middle], from[middle - 1])) {
                std::copy(from + first, from + last, to + first);
            } else {
                std::merge(from + first, from + middle, from + middle, from + last, to + first, less);
            }
        }
    }
    return {from, count};
}

}  // namespace drawq
