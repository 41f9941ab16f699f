// A parallel_for over plain threads, which ThreadSanitizer can see through.
#pragma once

#include <atomic>
#include <thread>
#include <vector>

#include "drawq/parallel.hpp"

namespace drawq::test {

/// Takes the jobs last first, so that nothing can come to rely on their order.
inline ParallelFor workers(std::size_t thread_count) {
    return [thread_count](std::size_t count, const Job& job) {
        std::atomic<std::size_t> taken = 0;
        const auto work = [&] {
            for (std::size_t i = taken++; i < count; i = taken++) job(count - 1 - i);
        };
        std::vector<std::jthread> threads;
        for (std::size_t i = 1; i < thread_count; ++i) threads.emplace_back(work);
        work();
    };
}

}  // namespace drawq::test
