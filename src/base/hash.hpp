// Hashes find candidates. Equality of contents always decides.
#pragma once

#include <bit>
#include <cstdint>

namespace drawq::detail {

/// The high bits of the result are the well mixed ones.
template <class... Values>
constexpr std::uint64_t mix(std::uint64_t hash, Values... values) {
    constexpr std::uint64_t golden = 0x9E37'79B9'7F4A'7C15;
    ((hash = (std::rotl(hash, 26) ^ static_cast<std::uint64_t>(values)) * golden), ...);
    return hash;
}

}  // namespace drawq::detail
