// How a value becomes the bits of a field, and back. Not for users: layout.hpp inlines it into their loops.
//
// Floats are handled as integers, so that -ffast-math in the caller's build changes no key.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "drawq/key.hpp"

namespace drawq::detail {

inline constexpr std::uint32_t float_sign = 0x8000'0000;
inline constexpr std::uint32_t float_infinity = 0x7F80'0000;

/// `count` is from 1 to 64.
constexpr std::uint64_t low_bits(int count) {
    return ~std::uint64_t{0} >> (64 - count);
}

constexpr std::uint32_t all_bits_if(bool condition) {
    return 0U - static_cast<std::uint32_t>(condition);
}

/// Ascends with the value. The zeros tie, and every NaN is the greatest.
constexpr std::uint32_t float_rank(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    const std::uint32_t magnitude = bits & ~float_sign;
    const std::uint32_t negative = all_bits_if(bits >= float_sign);
    return (float_sign + ((magnitude ^ negative) - negative)) | all_bits_if(magnitude > float_infinity);
}

constexpr bool holds_float(Encoding encoding) {
    return encoding == Encoding::floating || encoding == Encoding::float_bits ||
           encoding == Encoding::quantised;
}

/// Its own inverse.
constexpr std::uint64_t directed(const Field& field, std::uint64_t code) {
    return field.direction == Direction::descending ? code ^ low_bits(field.bits) : code;
}

constexpr std::uint64_t float_code(const Field& field, float value) {
    if (field.encoding == Encoding::floating) return float_rank(value) >> (32 - field.bits);
    if (field.encoding == Encoding::float_bits) {
        const auto bits = std::bit_cast<std::uint32_t>(value);
        return bits ^ (all_bits_if(bits >= float_sign) | float_sign);
    }
    constexpr std::uint32_t zero = float_rank(0);
    constexpr std::uint32_t below_one = float_rank(1) - 1;
    const std::uint32_t rank = float_rank(value);
    const auto fraction = std::bit_cast<float>(std::min(std::max(rank, zero), below_one) - zero);
    return static_cast<std::uint32_t>(fraction * static_cast<float>(1U << field.bits));
}

constexpr float float_value(const Field& field, std::uint64_t code) {
    const auto bits = static_cast<std::uint32_t>(code);
    if (field.encoding == Encoding::quantised) {
        return static_cast<float>(bits) / static_cast<float>(1U << field.bits);
    }
    if (field.encoding == Encoding::float_bits) {
        return std::bit_cast<float>(bits >= float_sign ? bits ^ float_sign : ~bits);
    }
    const std::uint32_t rank = bits << (32 - field.bits);
    return std::bit_cast<float>(rank >= float_sign ? rank - float_sign : (float_sign - rank) | float_sign);
}

/// What a signed field adds to its values.
constexpr std::uint64_t bias(const Field& field) {
    return field.encoding == Encoding::signed_integer ? std::uint64_t{1} << (field.bits - 1) : 0;
}

constexpr void insert_code(std::uint64_t& key, const Field& field, std::uint64_t code) {
    key |= code << field.shift;
}

constexpr void insert_code(Key128& key, const Field& field, std::uint64_t code) {
    if (field.shift >= 64) {
        key.high |= code << (field.shift - 64);
        return;
    }
    key.low |= code << field.shift;
    if (field.shift + field.bits > 64) key.high |= code >> (64 - field.shift);
}

constexpr void clear_code(std::uint64_t& key, const Field& field) {
    key &= ~(low_bits(field.bits) << field.shift);
}

constexpr void clear_code(Key128& key, const Field& field) {
    Key128 mask;
    insert_code(mask, field, low_bits(field.bits));
    key = {key.high & ~mask.high, key.low & ~mask.low};
}

constexpr std::uint64_t extract_code(std::uint64_t key, const Field& field) {
    return (key >> field.shift) & low_bits(field.bits);
}

constexpr std::uint64_t extract_code(Key128 key, const Field& field) {
    std::uint64_t code = field.shift >= 64 ? key.high >> (field.shift - 64) : key.low >> field.shift;
    if (field.shift < 64 && field.shift + field.bits > 64) code |= key.high << (64 - field.shift);
    return code & low_bits(field.bits);
}

}  // namespace drawq::detail
