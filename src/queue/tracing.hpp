// Fills the trace from a bucket that was just encoded.
#pragma once

#include "encode/list_state.hpp"
#include "queue/bucket_state.hpp"
#include "queue/trace.hpp"

namespace drawq::detail {

/// A 2D bucket's `traced` has its plan and its draws' bounds already. For any other, `starts` holds the
/// position of each batch's first draw.
void add_to_trace(Trace& trace, TracedBucket traced, const BucketState& bucket, const ListState& list,
                  std::span<const std::uint32_t> starts);

}  // namespace drawq::detail
