// Floating-point numbers as keys, and compared by their bits.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace drawq::sprite::tree {

/// Bit for bit, so that floats with a NaN among them are the same as themselves.
template <class Floats>
bool is_same(const Floats& a, const Floats& b) {
    return std::memcmp(&a, &b, sizeof a) == 0;  // NOLINT(bugprone-suspicious-memory-comparison)
}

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
