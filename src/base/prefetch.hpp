#pragma once

#include <cstdint>

#include "drawq/config.h"

namespace drawq::detail {

inline void prefetch(const void* address) {
    DRAWQ_PREFETCH(address);
}

/// For one of many streams that are written at once, which are more than the processor follows by itself.
inline void prefetch_next_line(const void* address) {
    // As a number, since it may lie past the array.
    const std::uintptr_t next = reinterpret_cast<std::uintptr_t>(address) + 64;
    prefetch(reinterpret_cast<const void*>(next));  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace drawq::detail
