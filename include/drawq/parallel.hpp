// drawq starts no thread. It borrows the caller's through one hook.
#pragma once

#include <cstddef>
#include <functional>

namespace drawq {

using Job = std::function<void(std::size_t index)>;

/// Runs `job(0)` to `job(count - 1)`, on any threads and in any order, and returns when all are done.
/// Jobs never wait for each other and never call the hook. An empty hook means the calling thread.
using ParallelFor = std::function<void(std::size_t count, const Job& job)>;

}  // namespace drawq
