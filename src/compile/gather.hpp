// Copies the data of sorted draws into the mapped buffer and notes, in the same sweep, where state changes.
#pragma once

#include "compile/sorted_draws.hpp"

namespace drawq::detail {

/// Neighbours with one header. A callback, and a draw with a clip or borrowed data, is always a run of its
/// own.
struct Run {
    Header header;
    std::uint32_t position;  // Of its first draw.
};

inline constexpr std::size_t max_gather = 512;

/// Takes 1 to `max_gather` draws from position `first` on, and gives the number of runs. It checks no ids.
std::size_t gather(const SortedDraws& draws, std::size_t first, std::size_t count, std::byte* data,
                   Run* runs);

/// The bytes of data that `gather` will write.
std::size_t gathered_size(const SortedDraws& draws, std::size_t first, std::size_t count);

}  // namespace drawq::detail
