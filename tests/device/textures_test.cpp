#include "device/painter.hpp"
#include "fetch_shader.hpp"

namespace drawq::test {
namespace {

class Textures : public PaintTest {
protected:
    Image sampled(Texture source, const Sampler& sampler, Size size, const Bounds& uv = {0, 0, 1, 1}) {
        return paint(size, [&](Brush& brush) {
            brush.draw(textured(source, sampler), quad({0, 0, size.width, size.height}, white, 0.5F, uv));
        });
    }
    /// The smallest level of a square texture.
    Color average(Texture source) { return sampled(source, {.mip = MipFilter::nearest}, {1, 1}).pixels[0]; }
    Status write(Texture to, const Rect& area, std::string_view sketch) {
        const Image image = image_of(sketch);
        return device().update(to, area, std::as_bytes(std::span(image.pixels)));
    }
    static std::string stored(Texture source) { return sketch(must(device().read(source))); }
};
DRAWQ_ON_EVERY_DEVICE(Textures);

TEST_P(Textures, AreStoredAndSampledTopRowFirst) {
    const Texture source = texture("rgb/w.r");
    EXPECT_EQ(stored(source), "rgb/w.r");
    EXPECT_EQ(sketch(sampled(source, {}, {3, 2})), "rgb/w.r");
}

TEST_P(Textures, StartAsZerosWithoutPixels) {
    const Image image = must(device().read(texture({.size = {3, 130}})));
    EXPECT_EQ(image.pixels, std::vector<Color>(390, blank));
}

TEST_P(Textures, EachWrapOnEachAxis) {
    const Texture source = texture("rg/bw");
    const auto wrapped = [&](Wrap u, Wrap v) {
        return sketch(sampled(source, {.wrap_u = u, .wrap_v = v}, {4, 4}, {0, 0, 2, 2}));
    };
    EXPECT_EQ(wrapped(Wrap::clamp, Wrap::repeat), "rggg/bwww/rggg/bwww");
    EXPECT_EQ(wrapped(Wrap::repeat, Wrap::mirror), "rgrg/bwbw/bwbw/rgrg");
    EXPECT_EQ(wrapped(Wrap::mirror, Wrap::clamp), "rggr/bwwb/bwwb/bwwb");
}

TEST_P(Textures, MagnifyingAndMinifyingHaveTheirOwnFilters) {
    const Texture source = texture("rb");
    EXPECT_EQ(sketch(sampled(source, {.minify = Filter::linear}, {4, 1})), "rrbb");
    EXPECT_TRUE(is_near(sampled(source, {.magnify = Filter::linear}, {4, 1}).pixels[1], {191, 0, 64, 255}));
    constexpr Bounds wide{-0.625F, 0, 1.375F, 1};
    EXPECT_EQ(sketch(sampled(source, {.magnify = Filter::linear}, {1, 1}, wide)), "r");
    EXPECT_TRUE(
        is_near(sampled(source, {.minify = Filter::linear}, {1, 1}, wide).pixels[0], {191, 0, 64, 255}));
}

TEST_P(Textures, MipmapsFollowCreationUpdatesAndCopies) {
    const Texture source = texture("rr/rb", true);
    EXPECT_TRUE(is_near(average(source), {191, 0, 64, 255}));
    EXPECT_EQ(sketch(sampled(source, {}, {1, 1}, {0.25F, 0.25F, 1.25F, 1.25F})), "b");

    ASSERT_OK(write(source, {0, 0, 2, 1}, "gg"));
    EXPECT_TRUE(is_near(average(source), {64, 128, 64, 255}));

    ASSERT_OK(device().copy(texture("bb/bb"), source));
    EXPECT_EQ(average(source), blue);
}

TEST_P(Textures, ALinearMipFilterMixesTwoLevels) {
    // 1.414 texels a pixel is half way between the blue texel and the average. Drivers approximate the level.
    const Color mixed =
        sampled(texture("rr/rb", true), {.mip = MipFilter::linear}, {1, 1}, {0.4F, 0.4F, 1.107F, 1.107F})
            .pixels[0];
    EXPECT_TRUE(is_near(mixed, {96, 0, 159, 255}, 32));
}

TEST_P(Textures, AMipFilterIsHarmlessWithoutMipmaps) {
    EXPECT_EQ(average(texture("gg/gg")), green);
}

TEST_P(Textures, AnUpdateChangesOnlyItsArea) {
    const Texture source = texture("rrr/rrr/rrr");
    ASSERT_OK(write(source, {1, 0, 2, 2}, "gb/w."));
    EXPECT_EQ(stored(source), "rgb/rw./rrr");
}

TEST_P(Textures, ATargetIsSampledTheWayUpThatItWasDrawnInTheSameFrame) {
    const Offscreen first(device(), {2, 2});
    const Offscreen second(device(), {2, 2});
    Frame frame(device());
    frame.begin();
    record(frame, {.view = first.view(), .clear = clear_all},
           [&](Brush& brush) { brush.draw({solid()}, quad({0, 0, 1, 1}, red)); });
    record(frame, {.view = second.view()},
           [&](Brush& brush) { brush.draw(textured(first.color()), quad({0, 0, 2, 2})); });
    ASSERT_OK(frame.end());
    EXPECT_EQ(sketch(second.read()), "r./..");
}

TEST_P(Textures, ACopyInAPassHookTakesWhatTheTargetHeldThen) {
    const Offscreen offscreen(device(), {2, 2});
    const Texture backdrop = texture("ww/ww");
    ASSERT_OK(run({.view = offscreen.view(), .clear = clear_all}, [&](Brush& brush) {
        brush.draw({.pipeline = solid(), .scissor = {0, 0, 1, 1}}, quad({0, 0, 2, 2}, green));
    }));
    const PassDesc mirror{.view = offscreen.view(),
                          .begin = [&] { return device().copy(offscreen.color(), backdrop); }};
    ASSERT_OK(run(mirror, [&](Brush& brush) { brush.draw(textured(backdrop), quad({2, 0, -2, 2})); }));
    EXPECT_EQ(sketch(offscreen.read()), ".g/..");
    EXPECT_EQ(stored(backdrop), "g./..");
}

TEST_P(Textures, AVertexShaderFetchesFloatsFromTheSecondUnit) {
    constexpr std::array<float, 8> texels{-9, 1, 0, 0, 0, 1, 0, 1};
    const std::array bindings{
        TextureBinding{texture("r")},
        TextureBinding{texture({.size = {2, 1}, .format = Format::rgba32f}, bytes_of(texels)),
                       {Filter::linear, Filter::linear}}};
    const Draw draw{quads(fetch_shader), add(Material{.textures = bindings})};
    EXPECT_EQ(sketch(paint({2, 2}, [&](Brush& brush) { brush.draw(draw, quad({10, 0, 1, 1})); })), "../.g");
}

TEST_P(Textures, EachNumberOfSlotsPicksTheRightTexture) {
    std::vector<Color> colors;
    std::vector<Draw> draws;
    for (std::uint8_t index = 0; index < 32; ++index) {
        colors.push_back({index, static_cast<std::uint8_t>(255 - index), 7, 255});
        draws.push_back(textured(texture({.size = {1, 1}}, bytes_of(colors.back()))));
    }
    is_2d = true;
    for (std::uint32_t slots = 1; slots <= device().capabilities().texture_slots; slots *= 2) {
        options.texture_slots = slots;
        const Image image = paint({32, 1}, [&](Brush& brush) {
            for (int x = 0; const Draw& draw : draws) brush.draw(draw, quad({x++, 0, 1, 1}));
        });
        EXPECT_EQ(image.pixels, colors) << slots;
        EXPECT_EQ(stats.draw_calls, 32 / slots);
    }
}

TEST_P(Textures, OnePastTheLimitIsRefusedAndOneAtItWorks) {
    const std::int32_t most = device().capabilities().max_texture_size;
    EXPECT_EQ(device().create_texture(TextureDesc{.size = {most + 1, 1}}).status().error(),
              Error::limit_exceeded);
    const Texture widest = texture({.size = {most, 1}});
    ASSERT_OK(write(widest, {most - 1, 0, 1, 1}, "g"));
    EXPECT_EQ(must(device().read(widest)).pixels.back(), green);
}

}  // namespace
}  // namespace drawq::test
