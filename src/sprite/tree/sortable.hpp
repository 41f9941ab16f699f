// Floating-point numbers as keys.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

namespace drawq::sprite::tree {

/// A NaN and both zeros become one 0.
template <class Number>
Number sortable(Number value) {
    return std::isnan(value) || value == 0 ? 0 : value;
}

/// An integer that is in the same order as the number.
inline std::uint32_t key_of(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    return bits >> 31 != 0 ? ~bits : bits | 1U << 31;
}

inline std::uint64_t key_of(double value) {
    const auto bits = std::bit_cast<std::uint64_t>(value);
    return bits >> 63 != 0 ? ~bits : bits | 1ULL << 63;
}

}  // namespace drawq::sprite::tree
