// Runs loops through the user's hook.
#pragma once

#include <cstddef>
#include <functional>

#include "drawq/parallel.hpp"

namespace drawq::detail {

/// Wraps `job` by reference, so that making the std::function allocates nothing.
template <class Body>
void run_jobs(const ParallelFor& parallel_for, std::size_t count, const Body& job) {
    if (parallel_for && count > 1) {
        parallel_for(count, std::cref(job));
        return;
    }
    for (std::size_t index = 0; index < count; ++index) job(index);
}

constexpr std::size_t divide_up(std::size_t count, std::size_t part) {
    return (count + part - 1) / part;
}

}  // namespace drawq::detail
