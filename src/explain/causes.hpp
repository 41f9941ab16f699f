// Why a batch could not be part of the one before it.
#pragma once

#include <vector>

#include "drawq/explain.hpp"
#include "explain/trace.hpp"

namespace drawq::explaining {

/// For a batch that is neither a callback nor the first of its bucket. The chief cause comes first.
std::vector<Difference> causes_within(const Trace& trace, const TracedBucket& bucket, std::size_t batch);

}  // namespace drawq::explaining
