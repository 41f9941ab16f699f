// The kinds of field that a `Layout` is made of.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "drawq/detail/field_rules.hpp"
#include "drawq/key.hpp"

namespace drawq {

/// A string literal as a template argument.
template <std::size_t Size>
struct FieldName {
    constexpr FieldName(const char (&literal)[Size]) { std::copy_n(literal, Size, text); }
    char text[Size]{};
};

namespace field {

/// 1 to 64 bits. Takes an integer, a bool, an enum, or an `Id` for its index. One that is negative or too
/// large overflows.
template <FieldName Name, int Bits, Direction Way = Direction::ascending>
    requires(detail::takes_width(Encoding::unsigned_integer, Bits))
struct Unsigned {
    static constexpr Field field{Name.text, Bits, Encoding::unsigned_integer, Way};
};

/// 1 to 64 bits. Stored plus half its range. A value outside the range overflows.
template <FieldName Name, int Bits, Direction Way = Direction::ascending>
    requires(detail::takes_width(Encoding::signed_integer, Bits))
struct Signed {
    static constexpr Field field{Name.text, Bits, Encoding::signed_integer, Way};
};

/// 10 to 32 bits. Any float, so depth needs no near or far plane. -0 and +0 tie, and every NaN counts as
/// greater than infinity. With fewer than 32 bits, it keeps `Bits - 9` bits of the mantissa and rounds down.
template <FieldName Name, int Bits = 32, Direction Way = Direction::ascending>
    requires(detail::takes_width(Encoding::floating, Bits))
struct Float {
    static constexpr Field field{Name.text, Bits, Encoding::floating, Way};
};

/// A float in IEEE 754's total order, for matching another engine's keys: -0 is less than +0, and a NaN lies
/// beyond the infinity of its sign.
template <FieldName Name, Direction Way = Direction::ascending>
struct FloatBits {
    static constexpr Field field{Name.text, 32, Encoding::float_bits, Way};
};

/// 1 to 24 bits. A depth from 0 to 1 in equal steps. It clamps, and NaN counts as 1.
template <FieldName Name, int Bits, Direction Way = Direction::ascending>
    requires(detail::takes_width(Encoding::quantised, Bits))
struct Quantised {
    static constexpr Field field{Name.text, Bits, Encoding::quantised, Way};
};

/// 1 to 16 bits. Always holds `Value`, so `pack` takes no argument for it. It tells the layouts of a `OneOf`
/// apart.
template <FieldName Name, int Bits, std::uint32_t Value>
    requires(detail::takes_width(Encoding::selector, Bits) && Value >> Bits == 0)
struct Selector {
    static constexpr Field field{Name.text, Bits, Encoding::selector, Direction::ascending, 0, Value};
};

/// Like `Unsigned`, but it rides along unsorted: keys that differ only here tie.
template <FieldName Name, int Bits>
    requires(detail::takes_width(Encoding::payload, Bits))
struct Payload {
    static constexpr Field field{Name.text, Bits, Encoding::payload};
};

}  // namespace field
}  // namespace drawq
