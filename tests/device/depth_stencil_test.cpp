#include "device/painter.hpp"

namespace drawq::test {
namespace {

/// A row for each `Compare` in order, and columns for a new value below, at and above the stored one.
constexpr std::string_view comparison_table = ".../g../.g./gg./..g/g.g/.gg/ggg";

using DepthAndStencil = PaintTest;
DRAWQ_ON_EVERY_DEVICE(DepthAndStencil);

TEST_P(DepthAndStencil, EachDepthComparison) {
    const Image image = paint({3, 8}, [&](Brush& brush) {
        brush.draw({solid({.depth = {.write = true}})}, quad({0, 0, 3, 8}, blank, 0.5F));
        for (int y = 0; y < 8; ++y) {
            const Draw draw{solid({.depth = {static_cast<Compare>(y)}})};
            for (int x = 0; x < 3; ++x)
                brush.draw(draw, quad({x, y, 1, 1}, green, 0.25F * static_cast<float>(x + 1)));
        }
    });
    EXPECT_EQ(sketch(image), comparison_table);
}

TEST_P(DepthAndStencil, EachStencilComparison) {
    const Image image = paint({3, 8}, [&](Brush& brush) {
        brush.draw({.pipeline = solid({.stencil = {.pass = StencilOp::replace}}), .stencil_reference = 1},
                   quad({0, 0, 3, 8}, blank));
        for (int y = 0; y < 8; ++y) {
            const PipelineId pipeline = solid({.stencil = {static_cast<Compare>(y)}});
            for (std::uint8_t x = 0; x < 3; ++x) {
                brush.draw({.pipeline = pipeline, .stencil_reference = x}, quad({x, y, 1, 1}, green));
            }
        }
    });
    EXPECT_EQ(sketch(image), comparison_table);
}

TEST_P(DepthAndStencil, DepthIsWrittenOnlyOnRequest) {
    const Image image = paint({2, 1}, [&](Brush& brush) {
        brush.draw({solid({.depth = {Compare::less, true}})}, quad({0, 0, 1, 1}, red, 0.2F));
        brush.draw({solid({.depth = {Compare::less, false}})}, quad({1, 0, 1, 1}, red, 0.2F));
        brush.draw({solid({.depth = {Compare::less, true}})}, quad({0, 0, 2, 1}, green, 0.8F));
    });
    EXPECT_EQ(sketch(image), "rg");
}

TEST_P(DepthAndStencil, ClipSpaceRunsFromZeroToOne) {
    const Image image = paint({4, 1}, [&](Brush& brush) {
        for (int x = 0; const float depth : {-0.01F, 0.01F, 0.99F, 1.01F})
            brush.draw({solid()}, quad({x++, 0, 1, 1}, red, depth));
    });
    EXPECT_EQ(sketch(image), ".rr.");
}

TEST_P(DepthAndStencil, BiasDecidesBetweenCoplanarDraws) {
    Quad slope = quad({0, 1, 3, 1}, red, 0.2F);
    slope[2].depth = slope[3].depth = 0.5F;
    const Image image = paint({3, 2}, [&](Brush& brush) {
        const Draw ground{solid({.depth = {.write = true}})};
        brush.draw(ground, quad({0, 0, 3, 1}, red));
        brush.draw(ground, slope);
        for (QuadVertex& vertex : slope) vertex.color = green;
        for (int x = 0; x < 3; ++x) {
            const auto sign = static_cast<float>(x - 1);
            brush.draw({solid({.depth = {.test = Compare::less, .bias = 16 * sign}})},
                       quad({x, 0, 1, 1}, green));
            brush.draw({.pipeline = solid({.depth = {.test = Compare::less, .slope_bias = sign}}),
                        .scissor = {x, 1, 1, 1}},
                       slope);
        }
    });
    EXPECT_EQ(sketch(image), "grr/grr");
}

// At this depth 1,024 steps are 2^-19 in a float, but 2^-14 or more in 24 bits.
TEST_P(DepthAndStencil, BiasInADepthTextureIsInStepsOfAFloat) {
    constexpr float depth = 0x1p-6F;
    const Texture color = texture({.size = {2, 1}});
    const Target both = target({color, texture({.size = {2, 1}, .format = Format::depth})});
    ASSERT_OK(run({.view = {both, {2, 1}}, .clear = clear_all}, [&](Brush& brush) {
        brush.draw({solid({.depth = {.write = true, .bias = 1024}})}, quad({0, 0, 2, 1}, red, depth));
        const Draw farther{solid({.depth = {Compare::greater}})};
        brush.draw(farther, quad({0, 0, 1, 1}, green, depth + 0x1p-21F));
        brush.draw(farther, quad({1, 0, 1, 1}, green, depth + 0x1p-16F));
    }));
    EXPECT_EQ(sketch(must(device().read(color))), "rg");
}

TEST_P(DepthAndStencil, EachStencilOperationAndMask) {
    struct Case {
        std::uint8_t before;
        Stencil stencil;
        std::uint8_t after;
        Compare depth = Compare::always;
    };
    constexpr std::uint8_t reference = 0x35;
    const std::vector<Case> cases{
        {7, {.pass = StencilOp::keep}, 7},
        {7, {.pass = StencilOp::zero}, 0},
        {7, {.pass = StencilOp::replace}, reference},
        {7, {.pass = StencilOp::increment}, 8},
        {255, {.pass = StencilOp::increment}, 255},
        {7, {.pass = StencilOp::decrement}, 6},
        {0, {.pass = StencilOp::decrement}, 0},
        {7, {.pass = StencilOp::invert}, 0xF8},
        {7, {.pass = StencilOp::replace, .write_mask = 0xF0}, 0x37},
        {5, {.test = Compare::equal, .pass = StencilOp::increment, .read_mask = 0x0F}, 6},
        {7, {Compare::never, StencilOp::zero, StencilOp::increment, StencilOp::decrement}, 8},
        {7,
         {Compare::always, StencilOp::zero, StencilOp::increment, StencilOp::decrement},
         6,
         Compare::never},
    };
    const Image image = paint({static_cast<int>(cases.size()), 1}, [&](Brush& brush) {
        for (int x = 0; const Case& each : cases) {
            const auto step = [&](const Pipeline& state, std::uint8_t value, Color color) {
                brush.draw({.pipeline = solid(state), .stencil_reference = value}, quad({x, 0, 1, 1}, color));
            };
            step({.stencil = {.pass = StencilOp::replace}}, each.before, red);
            step({.depth = {each.depth}, .stencil = each.stencil}, reference, red);
            step({.stencil = {Compare::equal}}, each.after, green);
            ++x;
        }
    });
    EXPECT_EQ(sketch(image), std::string(cases.size(), 'g'));
}

TEST_P(DepthAndStencil, AClearTouchesOnlyWhatItNamesWhateverTheLastMasks) {
    const Offscreen offscreen(device(), {2, 1});
    const auto after = [&](const Clear& clear) {
        EXPECT_OK(run({.view = offscreen.view(), .clear = clear_all}, [&](Brush& brush) {
            const Pipeline writes{.depth = {.write = true}, .stencil = {.pass = StencilOp::replace}};
            brush.draw({.pipeline = solid(writes), .stencil_reference = 1}, quad({0, 0, 2, 1}, red, 0.25F));
            brush.draw({solid({.stencil = {.write_mask = 0}, .color_mask = 0})}, quad({0, 0, 1, 1}));
        }));
        EXPECT_OK(run({.view = offscreen.view(), .clear = clear, .keep_depth = false}, [&](Brush& brush) {
            brush.draw({solid({.depth = {Compare::less}})}, quad({0, 0, 1, 1}, green, 0.5F));
            brush.draw({.pipeline = solid({.stencil = {Compare::equal}}), .stencil_reference = 9},
                       quad({1, 0, 1, 1}, green));
        }));
        return sketch(offscreen.read());
    };
    EXPECT_EQ(after({}), "rr");
    EXPECT_EQ(after({.color = {{0, 0, 1, 1}}}), "bb");
    EXPECT_EQ(after({.depth = 0.75F}), "gr");
    EXPECT_EQ(after({.stencil = std::uint8_t{9}}), "rg");
    EXPECT_EQ(after({.depth = 0.75F, .stencil = std::uint8_t{9}}), "gg");
}

TEST_P(DepthAndStencil, ADepthTargetIsSampledTopRowFirstWithDepthInRed) {
    const Texture depth = texture({.size = {1, 2}, .format = Format::depth});
    ASSERT_OK(run({.view = {target({.depth = depth}), {1, 2}}, .clear = {.depth = 0.8F}}, [&](Brush& brush) {
        brush.draw({solid({.depth = {Compare::less, true}})}, quad({0, 0, 1, 1}, white, 0.2F));
    }));
    const Image image = paint({1, 2}, [&](Brush& brush) {
        brush.draw(textured(depth, {Filter::linear, Filter::linear}), quad({0, 0, 1, 2}));
    });
    EXPECT_EQ(image.pixels[0].r, 51);
    EXPECT_EQ(image.pixels[1].r, 204);
}

}  // namespace
}  // namespace drawq::test
