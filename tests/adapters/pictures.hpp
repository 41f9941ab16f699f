// Pictures to draw with, and how far two results differ.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <random>

#include "support/devices.hpp"

namespace drawq::test {

/// The same numbers with every standard library.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    int below(int end) { return static_cast<int>(engine_() % static_cast<unsigned>(end)); }
    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(below(9973)) / 9973;
    }
    /// Whole pixels, halves and quarters, where ties happen, as often as any other place.
    float place(int end) {
        return below(2) == 0 ? between(0, static_cast<float>(end)) : static_cast<float>(below(4 * end)) / 4;
    }
    Color color() { return {level(), level(), level(), below(2) == 0 ? std::uint8_t{255} : level()}; }

private:
    std::uint8_t level() { return static_cast<std::uint8_t>(below(256)); }

    std::mt19937 engine_;
};

/// With straight alpha. Each texel is unlike its neighbours, so a wrong one shows.
inline Image speckles(Size size, unsigned seed) {
    Dice dice(seed);
    Image image{size, {}};
    for (int i = 0; i < size.width * size.height; ++i) image.pixels.push_back(dice.color());
    return image;
}

/// How many pixels have a channel that differs by more than `levels`.
inline int pixels_apart(const Image& a, const Image& b, int levels) {
    EXPECT_EQ(a.size, b.size);
    int count = 0;
    for (std::size_t i = 0; i < std::min(a.pixels.size(), b.pixels.size()); ++i) {
        const Color p = a.pixels[i];
        const Color q = b.pixels[i];
        if (std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b), std::abs(p.a - q.a)}) >
            levels)
            ++count;
    }
    return count;
}

}  // namespace drawq::test
