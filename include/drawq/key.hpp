// Sort keys and the fields that they are made of. layout.hpp declares and packs them.
#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string_view>

namespace drawq {

struct Key128 {
    std::uint64_t high = 0;
    std::uint64_t low = 0;
    constexpr auto operator<=>(const Key128&) const = default;
};

/// A key of `std::uint64_t` or `Key128`, with the outcome of packing it. A recorder that is given one
/// with an overflow keeps `Error::key_overflow`.
template <class Key>
struct Packed {
    constexpr Packed() = default;
    constexpr Packed(Key bits) : key(bits) {}

    Key key{};
    const char* overflow = nullptr;  ///< The name of the first field whose value did not fit.
};

struct Field;

/// Any layout, with its type erased. It points into the layout, which must outlive it.
struct LayoutView {
    int bits = 64;                     ///< 64 or 128.
    Key128 sorted_bits{~0ULL, ~0ULL};  ///< All but the payload. A 64-bit layout uses `low`.
    const Field* fields = nullptr;
    std::size_t field_count = 0;
};

}  // namespace drawq
