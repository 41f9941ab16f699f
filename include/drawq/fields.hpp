// The kinds of field that a `Layout` is made of.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "drawq/key.hpp"

namespace drawq {

/// A string literal as a template argument.
template <std::size_t Size>
struct FieldName {
    constexpr FieldName(const char (&literal)[Size]) { std::copy_n(literal, Size, text); }
    char text[Size]{};
};

namespace field {

/// Takes an integer, a bool, an enum, or an `Id` for its index. One that is negative or too large overflows.
template <FieldName Name, int Bits, Direction Way = Direction::ascending>
    requires(Bits >= 1 && Bits <= 64)
struct Unsigned {
    static constexpr Field field{Name.text, Bits, Encoding::unsigned_integer, Way};
};

/// Stored plus half its range. A value outside the range overflows.
template <FieldName Name, int Bits, Direction Way = Direction::ascending>
    requires(Bits >= 1 && Bits <= 64)
struct Signed {
    static constexpr Field field{Name.text, Bits, Encoding::signed_integer, Way};
};

/// Any float, so depth needs no near or far plane. -0 and +0 tie, and every NaN counts as greater than
/// infinity. With fewer than 32 bits, it keeps `Bits - 9` bits of the mantissa and rounds down.
template <FieldName Name, int Bits = 32, Direction Way = Direction::ascending>
    requires(Bits >= 10 && Bits <= 32)
struct Float {
    static constexpr Field field{Name.text, Bits, Encoding::floating, Way};
};

/// A float in IEEE 754's total order, for matching another engine's keys: -0 is less than +0, and a NaN lies
/// beyond the infinity of its sign.
template <FieldName Name, Direction Way = Direction::ascending>
struct FloatBits {
    static constexpr Field field{Name.text, 32, Encoding::float_bits, Way};
};

/// A depth from 0 to 1 in equal steps. It clamps, and NaN counts as 1.
template <FieldName Name, int Bits, Direction Way = Direction::ascending>
    requires(Bits >= 1 && Bits <= 24)
struct Quantised {
    static constexpr Field field{Name.text, Bits, Encoding::quantised, Way};
};

/// Always holds `Value`, so `pack` takes no argument for it. It tells the layouts of a `OneOf` apart.
template <FieldName Name, int Bits, std::uint32_t Value>
    requires(Bits >= 1 && Bits <= 16 && Value >> Bits == 0)
struct Selector {
    static constexpr Field field{Name.text, Bits, Encoding::selector, Direction::ascending, 0, Value};
};

/// Like `Unsigned`, but it rides along unsorted: keys that differ only here tie.
template <FieldName Name, int Bits>
    requires(Bits >= 1 && Bits <= 64)
struct Payload {
    static constexpr Field field{Name.text, Bits, Encoding::payload};
};

}  // namespace field
}  // namespace drawq
