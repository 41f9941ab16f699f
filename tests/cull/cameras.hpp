#pragma once

#include <array>

namespace drawq::test {

/// At the origin, looking along +z, 90 degrees wide and high. Clip depth is `scale * z + offset`.
constexpr std::array<float, 16> perspective(float scale, float offset) {
    return {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, scale, 1, 0, 0, offset, 0};
}

// Both see from z = 1 to 101.
inline constexpr std::array<float, 16> usual_z = perspective(1.01F, -1.01F);
inline constexpr std::array<float, 16> reversed_z = perspective(-0.01F, 1.01F);

}  // namespace drawq::test
