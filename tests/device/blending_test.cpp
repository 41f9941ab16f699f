#include <algorithm>
#include <cmath>

#include "device/painter.hpp"

namespace drawq::test {
namespace {

using Channels = std::array<double, 4>;

Channels channels_of(Color color) {
    return {color.r / 255.0, color.g / 255.0, color.b / 255.0, color.a / 255.0};
}

double weight(Factor factor, const Channels& source, const Channels& target, std::size_t channel) {
    switch (factor) {
        case Factor::zero: return 0;
        case Factor::one: return 1;
        case Factor::src_color: return source[channel];
        case Factor::one_minus_src_color: return 1 - source[channel];
        case Factor::dst_color: return target[channel];
        case Factor::one_minus_dst_color: return 1 - target[channel];
        case Factor::src_alpha: return source[3];
        case Factor::one_minus_src_alpha: return 1 - source[3];
        case Factor::dst_alpha: return target[3];
        case Factor::one_minus_dst_alpha: return 1 - target[3];
        case Factor::src_alpha_saturate: break;
    }
    return channel == 3 ? 1 : std::min(source[3], 1 - target[3]);
}

Color blended(const Blend& blend, Color over, Color under) {
    const Channels source = channels_of(over);
    const Channels target = channels_of(under);
    const auto channel = [&](std::size_t index, Factor from, Factor to, BlendOp op) {
        const double first = source[index] * weight(from, source, target, index);
        const double second = target[index] * weight(to, source, target, index);
        const std::array results{first + second, first - second, second - first,
                                 std::min(source[index], target[index]),
                                 std::max(source[index], target[index])};
        return static_cast<std::uint8_t>(
            std::lround(255 * std::clamp(results[static_cast<std::size_t>(op)], 0.0, 1.0)));
    };
    const auto color = [&](std::size_t index) {
        return channel(index, blend.src_color, blend.dst_color, blend.color_op);
    };
    return {color(0), color(1), color(2), channel(3, blend.src_alpha, blend.dst_alpha, blend.alpha_op)};
}

class Blending : public PaintTest {
protected:
    /// One pixel for each state, all in one pass.
    std::vector<Color> mix(const std::vector<Pipeline>& states, Color over, Color under) {
        const auto width = static_cast<int>(states.size());
        const Painting painting = [&](Brush& brush) {
            brush.draw({solid()}, quad({0, 0, width, 1}, under));
            for (int x = 0; const Pipeline& state : states)
                brush.draw({solid(state)}, quad({x++, 0, 1, 1}, over));
        };
        return paint({width, 1}, painting).pixels;
    }
};
DRAWQ_ON_EVERY_DEVICE(Blending);

TEST_P(Blending, EachFactorAndOperationFollowsItsEquation) {
    std::vector<Pipeline> states;
    states.reserve(16);
    const auto factor = [](int index) { return static_cast<Factor>(index); };
    for (int each = 0; each < 11; ++each) {
        states.push_back({.blend = {factor(each), factor((each + 3) % 10), factor((each + 5) % 11),
                                    factor((each + 7) % 10)}});
    }
    for (int op = 0; op < 5; ++op) {
        states.push_back({.blend = {Factor::one, Factor::one, Factor::one, Factor::one,
                                    static_cast<BlendOp>(op), static_cast<BlendOp>((op + 2) % 5)}});
    }
    constexpr Color over{200, 90, 30, 100};
    constexpr Color under{40, 120, 180, 220};
    const std::vector<Color> pixels = mix(states, over, under);
    for (std::size_t index = 0; index < states.size(); ++index) {
        EXPECT_TRUE(is_near(pixels[index], blended(states[index].blend, over, under))) << index;
    }
}

TEST_P(Blending, CustomFactorsStayApart) {
    constexpr Color grey{128, 128, 128, 255};
    const std::vector<Color> pixels =
        mix({{.blend = blend::factors(Factor::dst_color, Factor::zero)},
             {.blend = blend::factors(Factor::one_minus_dst_color, Factor::one)}},
            grey, grey);
    EXPECT_TRUE(is_near(pixels[0], {64, 64, 64, 255}));
    EXPECT_TRUE(is_near(pixels[1], {192, 192, 192, 255}));
}

TEST_P(Blending, AnOpaqueTargetStaysOpaque) {
    EXPECT_TRUE(is_near(mix({{.blend = blend::alpha}}, {255, 0, 0, 128}, blue)[0], {128, 0, 127, 255}));
    EXPECT_TRUE(
        is_near(mix({{.blend = blend::premultiplied}}, {128, 0, 0, 128}, blue)[0], {128, 0, 127, 255}));
}

TEST_P(Blending, TheColorMaskKeepsChannels) {
    EXPECT_EQ(
        mix({{.color_mask = 0b0011}, {.color_mask = 0b1010}, {.color_mask = 0}}, {1, 2, 3, 4}, {5, 6, 7, 8}),
        (std::vector<Color>{{1, 2, 7, 8}, {5, 2, 7, 4}, {5, 6, 7, 8}}));
}

TEST_P(Blending, ColorByBatchTellsBatchesApartAndThenGoes) {
    const Painting painting = [&](Brush& brush) {
        brush.draw({solid()}, quad({0, 0, 1, 1}));
        brush.draw({solid()}, quad({1, 0, 1, 1}));
        brush.draw({solid({.blend = blend::premultiplied})}, quad({2, 0, 1, 1}));
    };
    options.color_by_batch = true;
    const Image colored = paint({4, 1}, painting);
    EXPECT_EQ(sketch(colored), "???.");
    EXPECT_EQ(colored.pixels[0], colored.pixels[1]);
    EXPECT_NE(colored.pixels[1], colored.pixels[2]);

    options.color_by_batch = false;
    EXPECT_EQ(sketch(paint({4, 1}, painting)), "www.");
}

}  // namespace
}  // namespace drawq::test
