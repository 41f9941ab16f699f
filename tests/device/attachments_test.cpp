// Several colour attachments, MSAA, and the load and store actions.
#include "attachments_shader.hpp"
#include "device/probing.hpp"

namespace drawq::test {
namespace {

class Attachments : public ProbeTest {
protected:
    static constexpr Size size{3, 1};

    Texture color(std::uint32_t samples = 1, Format format = Format::rgba8) {
        return texture({.size = size, .format = format, .samples = samples});
    }
    static std::string seen(std::span<const Texture> textures) {
        std::string all;
        for (const Texture each : textures) all += sketch(must(device().read(each))) + ' ';
        return all;
    }
    /// Red over the first pixel and the left half of the second.
    static Quad one_and_a_half() {
        Quad corners = quad({0, 0, 2, 1}, red);
        corners[2].position.x = corners[3].position.x = 1.5F;
        return corners;
    }
};
DRAWQ_ON_EVERY_DEVICE(Attachments);

TEST_P(Attachments, EachOfFourGetsItsOutputAndItsOwnClear) {
    const std::array colors{color(), color(), color(), color()};
    const Target all = target({.color = colors[0], .more_colors = {colors[1], colors[2], colors[3]}});
    const Draw draw{quads(attachments_shader)};
    const Clear first{.color = Four{0, 0, 1, 1},
                      .more_colors = {std::nullopt, Four{1, 0, 0, 1}, Four{0, 1, 0, 1}}};
    ASSERT_OK(run({.view = {all, size}, .clear = first},
                  [&](Brush& brush) { brush.draw(draw, quad({0, 0, 1, 1}, red)); }));
    EXPECT_EQ(seen(colors), "rbb g.. brr wgg ");

    ASSERT_OK(run({.view = {all, size, {1, 0, 1, 1}}, .clear = {.more_colors = {Four{1, 1, 1, 1}}}},
                  [](Brush&) {}));
    EXPECT_EQ(seen(colors), "rbb gw. brr wgg ");
}

TEST_P(Attachments, TheBlendAndTheMaskHoldForAllAndSpareOutputsGoNowhere) {
    const std::array colors{color(), color(1, Format::rgb10a2)};
    const Target both = target({.color = colors[0], .more_colors = {colors[1]}});
    const Draw draw{quads(attachments_shader, {.blend = blend::additive, .color_mask = 0b1011})};
    ASSERT_OK(run(
        {.view = {both, size}, .clear = {.color = Four{0, 0.5F, 0, 1}, .more_colors = {Four{0.5F, 0, 0, 1}}}},
        [&](Brush& brush) { brush.draw(draw, quad({0, 0, 3, 1}, {64, 64, 64})); }));
    EXPECT_TRUE(is_near(probe(colors[0]), {64, 191, 0, 255}));
    EXPECT_TRUE(is_near(probe(colors[1]), {191, 64, 0, 255}));
}

TEST_P(Attachments, AShaderMustWriteEachUnlessItsMaskIsEmpty) {
    const Target both = target({.color = color(), .more_colors = {color()}});
    const auto draw_with = [&](std::uint8_t mask) {
        return run({.view = {both, size}},
                   [&](Brush& brush) { brush.draw({solid({.color_mask = mask})}, quad({0, 0, 1, 1})); });
    };
    EXPECT_TRUE(fails_with(draw_with(0xF), Error::invalid_argument, "no output for colour attachment 1"));
    EXPECT_OK(draw_with(0));
}

TEST_P(Attachments, SamplesAreResolvedForEachAttachmentThatAsks) {
    ASSERT_NE(device().supports(Format::rgba8).sample_counts & 4, 0U) << "every API promises 4";
    const std::array resolved{color(), color()};
    const Target smooth = target({.color = color(4),
                                  .depth = color(4, Format::depth_stencil),
                                  .more_colors = {color(4), color(4)},
                                  .resolves = {resolved[0], Texture::none, resolved[1]}});
    const Draw draw{quads(attachments_shader, {.depth = {Compare::less, true}})};
    const Four black{0, 0, 0, 1};
    ASSERT_OK(run({.view = {smooth, size},
                   .clear = {black, 1.0F, 0, {black, black}},
                   .keep_depth = false,
                   .keep_colors = {}},
                  [&](Brush& brush) {
                      brush.draw(draw, one_and_a_half());
                      brush.draw(draw, quad({0, 0, 3, 1}, green, 0.75F));
                  }));
    EXPECT_EQ(seen(resolved), "r?g b?r ");
    EXPECT_TRUE(is_near(probe(resolved[0]), {128, 128, 0, 255}));
    EXPECT_TRUE(is_near(probe(resolved[1]), {128, 0, 128, 255}));
}

TEST_P(Attachments, SamplesLastAcrossFlushesAndPassesAndResolveWithinTheViewport) {
    const Texture resolved = texture("www");
    const Target smooth = target({.color = color(4), .resolves = {resolved}});
    const Draw draw{solid()};
    Frame frame(device());
    frame.begin();
    ASSERT_OK(record(frame, {.view = {smooth, size, {0, 0, 2, 1}}}, [&](Brush& brush) {
                  brush.draw(draw, quad({0, 0, 1, 1}, green));
              }).finish());
    EXPECT_EQ(seen({&resolved, 1}), "g.w ");
    Pass& pass = record(frame, {.view = {smooth, size}, .keep_colors = {}},
                        [&](Brush& brush) { brush.draw(draw, quad({1, 0, 1, 1}, red)); });
    ASSERT_OK(pass.flush());
    Brush(pass.add_bucket().recorder()).draw(draw, quad({2, 0, 1, 1}, blue));
    ASSERT_OK(frame.end());
    EXPECT_EQ(seen({&resolved, 1}), "grb ");
}

TEST_P(Attachments, HdrSamplesResolveIntoALevel) {
    if ((device().supports(Format::rgba16f).sample_counts & 4) == 0) GTEST_SKIP() << "no MSAA on half floats";
    const Texture resolved = texture({.size = {6, 2}, .format = Format::rgba16f, .levels = 2});
    const Target smooth =
        target({.color = color(4, Format::rgba16f), .resolves = {resolved}, .slice = {.level = 1}});
    ASSERT_OK(run({.view = {smooth, size}, .clear = {Four{0, 4, 0, 1}}},
                  [&](Brush& brush) { brush.draw({solid()}, one_and_a_half()); }));
    EXPECT_TRUE(is_near(probe(resolved, {0.5F, 0.5F}, 1, 0.25F), {32, 128, 0, 255}));
    EXPECT_EQ(probe(resolved), blank);
}

TEST_P(Attachments, ADiscardTouchesOnlyItsAttachmentAndItsViewport) {
    const std::array colors{texture("ggg"), texture("bbb")};
    const Target both =
        target({.color = colors[0], .depth = color(1, Format::depth), .more_colors = {colors[1]}});
    const Draw draw{quads(attachments_shader)};
    ASSERT_OK(
        run({.view = {both, size, {1, 0, 1, 1}}, .clear = {.discard_colors = {true}, .discard_depth = true}},
            [&](Brush& brush) { brush.draw(draw, quad({0, 0, 1, 1}, red)); }));
    EXPECT_EQ(seen(colors), "grg bgb ");
    ASSERT_OK(run({.view = {both, size}, .keep_colors = {false, true}},
                  [&](Brush& brush) { brush.draw(draw, quad({0, 0, 1, 1}, red)); }));
    EXPECT_EQ(seen({&colors[1], 1}), "ggb ");
}

}  // namespace
}  // namespace drawq::test
