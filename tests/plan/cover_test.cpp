// The cover mask, against a set of pixels.
#include "plan/cover.hpp"

#include <gtest/gtest.h>

#include <random>
#include <vector>

namespace drawq::test {
namespace {

TEST(Cover, AgreesWithOneFlagForEachPixel) {
    std::mt19937 random(1);
    const auto below = [&](int end) { return static_cast<int>(random() % static_cast<unsigned>(end)); };
    detail::Cover cover;
    int times_full = 0;
    for (int round = 0; round < 150; ++round) {
        const Rect area{below(40) - 20, below(40) - 20, round % 5 == 0 ? 128 : below(200), below(24)};
        cover.reset(area);
        std::vector<char> flags(static_cast<std::size_t>(area.width * area.height));
        for (int step = 0; step < 60; ++step) {
            const Rect pixels{below(240) - 70, below(60) - 30, below(step % 2 == 0 ? 300 : 20) - 1,
                              below(30) - 1};
            const bool adds = below(4) != 0;
            bool is_hidden = true;
            for (int y = std::max(pixels.y - area.y, 0);
                 y < std::min(pixels.y + pixels.height - area.y, area.height); ++y) {
                for (int x = std::max(pixels.x - area.x, 0);
                     x < std::min(pixels.x + pixels.width - area.x, area.width); ++x) {
                    const int index = y * area.width + x;
                    char& flag = flags[static_cast<std::size_t>(index)];
                    is_hidden &= flag != 0;
                    if (adds) flag = 1;
                }
            }
            ASSERT_EQ(cover.hides(pixels), is_hidden) << round << ' ' << step;
            if (adds) cover.add(pixels);
            ASSERT_EQ(cover.is_full(), std::ranges::count(flags, 0) == 0) << round << ' ' << step;
        }
        times_full += cover.is_full() && !flags.empty() ? 1 : 0;
    }
    EXPECT_GT(times_full, 10);
}

TEST(Cover, TakesRectanglesOfAnySize) {
    constexpr std::int32_t most = std::numeric_limits<std::int32_t>::max();
    detail::Cover cover;
    cover.reset({-5, -5, 100, 100});
    cover.add({most, most, most, most});
    EXPECT_FALSE(cover.hides({0, 0, most, most}));
    cover.add({-1000, -1000, most, most});
    EXPECT_TRUE(cover.is_full());
}

}  // namespace
}  // namespace drawq::test
