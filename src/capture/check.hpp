#pragma once

#include "drawq/capture.hpp"

namespace drawq::capture {

/// Fails unless every handle and id names an entry and every size is within the limits. The rest, such as
/// whether a draw has the data that its pipeline reads, is for the device to check, as with any frame.
Status check(const Capture& capture);

/// The entry that a handle of a checked capture names.
template <class List, class Handle>
auto& entry(List& list, Handle handle) {
    return list[static_cast<std::size_t>(handle) - 1];
}

}  // namespace drawq::capture
