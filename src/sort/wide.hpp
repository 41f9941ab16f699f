// 128-bit keys. Their varying bits seldom fill 64, so they are narrowed and sorted as 64-bit keys.
#pragma once

#include "sort/job.hpp"

namespace drawq::detail {

/// Gives the 64 highest varying bits of each key, and says whether those are all.
bool narrow_keys(std::span<const Key128> keys, Key128 mask, std::uint64_t* narrowed);

/// After `job` has sorted narrowed keys that were not whole, orders the equal ones by their low halves.
void settle_wide_ties(const SortJob& job, std::span<const Key128> keys, Key128 mask);

}  // namespace drawq::detail
