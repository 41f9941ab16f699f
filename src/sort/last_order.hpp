// Sorts by mending the order of the last call.
#pragma once

#include <optional>

#include "base/scratch.hpp"
#include "sort/job.hpp"

namespace drawq::detail {

class LastOrder {
public:
    explicit LastOrder(std::pmr::memory_resource* memory) : keys_(memory), order_(memory), sorted_(memory) {}

    /// Sorts and remembers. False, after little work, if too much has changed.
    bool mend(const SortJob& job);
    void remember(const SortJob& job);
    void reserve(std::size_t count);
    void trim();

private:
    /// The last keys in order, with `lead` free places before them.
    std::uint64_t* sorted_keys(std::size_t new_count, std::size_t lead);
    void reserve_sorted(std::size_t count);

    List<std::uint64_t> keys_;
    List<std::uint32_t> order_;
    std::uint64_t mask_ = 0;
    // Made only when an order is mended. Each mend writes it a little lower than it reads it.
    Scratch<std::uint64_t> sorted_;
    std::optional<std::size_t> sorted_start_;
};

}  // namespace drawq::detail
