// Sorts by mending the order of the last call.
#pragma once

#include "sort/job.hpp"
#include "support/scratch.hpp"

namespace drawq::detail {

class LastOrder {
public:
    explicit LastOrder(std::pmr::memory_resource* memory) : keys_(memory), order_(memory) {}

    /// False, after little work, if too much has changed.
    bool mend(const SortJob& job) const;
    void remember(const SortJob& job);
    void reserve(std::size_t count);
    void trim();

private:
    List<std::uint64_t> keys_;
    List<std::uint32_t> order_;
    std::uint64_t mask_ = 0;
};

}  // namespace drawq::detail
