// Picks a few draws that stand for all.
#pragma once

#include <cstddef>
#include <cstdint>

namespace drawq::detail {

/// The index of sample `i` among `count` draws. It takes steps of the golden ratio, which no repeating
/// pattern of draws falls in step with.
constexpr std::size_t sample_index(std::size_t i, std::size_t count) {
    const auto fraction = static_cast<std::uint32_t>(i * 0x9E37'79B9U);
    return static_cast<std::size_t>(std::uint64_t{fraction} * count >> 32);
}

}  // namespace drawq::detail
