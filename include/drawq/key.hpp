// Sort keys and the fields that they are made of. layout.hpp declares and packs them.
#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "drawq/config.h"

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

    Key key{};                       ///< Means nothing after an overflow.
    const char* overflow = nullptr;  ///< The name of the first field whose value did not fit.
};

/// One for each template in `drawq::field`.
enum class Encoding : std::uint8_t {
    unsigned_integer,
    signed_integer,
    floating,
    float_bits,
    quantised,
    selector,
    payload,
};

enum class Direction : std::uint8_t { ascending, descending };

struct Field {
    const char* name = "";
    int bits = 0;
    Encoding encoding = Encoding::unsigned_integer;
    Direction direction = Direction::ascending;
    int shift = 0;                  ///< Of its lowest bit.
    std::uint64_t selected_by = 0;  ///< It is part of the keys whose selector holds this.
};

/// Any layout, with its type erased. `Layout::view` gives one that is valid for the life of the program.
struct LayoutView {
    int bits = 64;                     ///< 64 or 128.
    Key128 sorted_bits{~0ULL, ~0ULL};  ///< All but the payload. A 64-bit layout uses `low`.
    std::span<const Field> fields{};   ///< Most significant first.
    const Field* selector = nullptr;   ///< Where it chooses among layouts.
};

struct FieldValue {
    std::string_view name;
    /// A field that keeps fewer bits than a float gives the lowest value of its step.
    std::variant<std::uint64_t, std::int64_t, float> value;
    bool operator==(const FieldValue&) const = default;
};

/// The fields of a key, most significant first. A 64-bit key goes in `key.low`. A layout with no fields
/// gives the key whole, and a selector that chooses no layout gives itself alone.
[[nodiscard]] DRAWQ_API std::vector<FieldValue> decode(const LayoutView& layout, Key128 key);
/// The same as text, such as "priority=-1 depth=2.5".
[[nodiscard]] DRAWQ_API std::string describe(const LayoutView& layout, Key128 key);

}  // namespace drawq
