// What the overlaps in a 2D bucket cost.
#pragma once

#include <optional>
#include <vector>

#include "explain/trace.hpp"

namespace drawq::explaining {

/// In the bucket's own numbers.
struct Obstacle {
    std::uint32_t position = 0;    // Of the draw in the way, in `bucket.order`.
    std::uint32_t would_join = 0;  // In `bucket.batches`.
};

/// One entry for each of the bucket's batches; all are empty unless it was reordered.
std::vector<std::optional<Obstacle>> find_obstacles(const TracedBucket& bucket);

/// No order that keeps overlapping draws in turn takes fewer calls, with the bucket's slots and no cap.
std::uint64_t fewest_calls(const TracedBucket& bucket);

}  // namespace drawq::explaining
