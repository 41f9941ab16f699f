// Quads that meet on a rounding tie and reach off the surface, in a plain 2D bucket.
#include <random>

#include "device/painter.hpp"

namespace drawq::test {
namespace {

using Touching = PaintTest;
DRAWQ_ON_EVERY_DEVICE(Touching);

Quad column(float left, float right, float reach, Color color) {
    Quad corners = quad({}, color);
    corners[0].position = {left, -reach};
    corners[1].position = {left, 8 + reach};
    corners[2].position = {right, -reach};
    corners[3].position = {right, 8 + reach};
    return corners;
}

TEST_P(Touching, ReorderingNeverChangesWhoGetsThePixelsBetween) {
    is_2d = true;
    const std::array draws{Draw{solid()}, Draw{solid({.depth = {.test = Compare::less_equal}})}};
    const auto picture = [&](Batching batching, float offset, std::uint32_t seed) {
        options.batching = batching;
        return paint({60, 8}, [&](Brush& brush) {
            std::minstd_rand random(seed);
            const auto far = [&] { return static_cast<float>(random() % 3000) / 7; };
            float left = -far() - 1;
            for (std::size_t i = 0; i < 12; ++i) {
                const float right = i == 11 ? 61 + far() : 5 * static_cast<float>(i + 1) + offset;
                const float reach = i % 3 == 0 ? 0 : far();
                brush.draw(draws[i % 2],
                           column(std::exchange(left, right), right, reach, i % 2 == 0 ? red : blue));
            }
        });
    };
    for (const float offset :
         {0.5F + 1.0F / 512, 0.5F + 1.0F / 32, 0.375F + 1.0F / 512, 0.375F + 1.0F / 32, 0.0F}) {
        for (std::uint32_t seed = 1; seed <= 4; ++seed) {
            const Image wanted = picture(Batching::none, offset, seed);
            EXPECT_EQ(sketch(picture(Batching::reorder, offset, seed)), sketch(wanted)) << offset;
            EXPECT_EQ(stats.draw_calls, offset == 0 ? 2U : 12U);
        }
    }
}

}  // namespace
}  // namespace drawq::test
