#pragma once

#include <cstddef>

#include "drawq/config.h"

namespace drawq::detail {

/// Asks the system to back a large block with huge pages, where it can. Sorted draws are read in no order,
/// and with small pages nearly every read of a large arena would also miss the address cache.
DRAWQ_API void prefer_huge_pages(void* block, std::size_t size);

}  // namespace drawq::detail
