// What a view gives all its draws, storage buffers in draws, extensions and GPU times.
#include <cmath>

#include "device/probing.hpp"
#include "extended_shader.hpp"
#include "pass_values_shader.hpp"
#include "stored_shader.hpp"

namespace drawq::test {
namespace {

using SharedInputs = ProbeTest;
DRAWQ_ON_EVERY_DEVICE(SharedInputs);

TEST_P(SharedInputs, AViewsTexturesAndRangesReachEveryDrawAlsoAfterACallback) {
    std::vector<float> values(68, 0.2F);
    std::fill(values.begin() + 64, values.end(), 0.8F);
    const Buffer block = buffer(values);
    const std::array ranges{BufferRange{block, 256, 16}, BufferRange{block, 0, 16}};
    const std::array textures{TextureBinding{texture("b")}};
    const PipelineId pipeline = quads(pass_values_shader, {.texture_slots = 2});
    const Draw opaque{pipeline, add(Material{std::array{TextureBinding{texture("r")}}})};
    const Draw clear{pipeline, add(Material{std::array{TextureBinding{texture(".")}}})};

    is_2d = true;
    const Offscreen offscreen(device(), {3, 1});
    ASSERT_OK(
        run({.view = {offscreen.target(), offscreen.size(), {}, {}, textures, ranges}}, [&](Brush& brush) {
            brush.draw(opaque, quad({0, 0, 1, 1}));
            brush.draw(clear, quad({1, 0, 1, 1}));
            brush.call([] {});
            brush.draw(opaque, quad({2, 0, 1, 1}));
        }));
    EXPECT_EQ(offscreen.read().pixels,
              (std::vector<Color>{{204, 51, 255, 255}, {204, 51, 255, 0}, {204, 51, 255, 255}}));

    EXPECT_TRUE(fails_with(try_pixel(opaque, {.textures = textures}).status(), Error::invalid_argument,
                           "buffer range 0, but its view has 0"));
    EXPECT_TRUE(fails_with(try_pixel(opaque, {.buffers = ranges}).status(), Error::invalid_argument,
                           "texture 0 of its view"));
}

TEST_P(SharedInputs, ADrawReadsItsMaterialsStorageAndItsViews) {
    if (device().capabilities().fragment_storage_buffers < 2) {
        EXPECT_EQ(device().create_shader(stored_shader).status().error(), Error::missing_feature);
        return;
    }
    const std::array everyones{buffer(std::vector{0.0F, 0.0F, 0.4F})};
    const auto reading = [&](float value) {
        return Draw{quads(stored_shader),
                    add(Material{.storage = std::array{everyones[0], buffer(std::vector{0.0F, value})}})};
    };
    const Offscreen offscreen(device(), {2, 1});
    ASSERT_OK(run({.view = {.target = offscreen.target(), .size = offscreen.size(), .storage = everyones}},
                  [&](Brush& brush) {
                      brush.draw(reading(0.2F), quad({0, 0, 1, 1}));
                      brush.draw(reading(0.8F), quad({1, 0, 1, 1}));
                  }));
    EXPECT_EQ(offscreen.read().pixels, (std::vector<Color>{{51, 102, 0, 255}, {204, 102, 0, 255}}));

    ASSERT_OK(device().update(everyones[0], 8, bytes_of(1.0F)));
    EXPECT_EQ(must(try_pixel(reading(0), {.storage = everyones})), green);
    EXPECT_TRUE(fails_with(try_pixel(reading(0)).status(), Error::invalid_argument,
                           "storage buffer 0, which its view does not have"));
    EXPECT_TRUE(fails_with(try_pixel({quads(stored_shader)}, {.storage = everyones}).status(),
                           Error::invalid_argument, "storage buffer 1, which its material does not have"));
}

TEST_P(SharedInputs, AShaderCanAskForAnExtension) {
    EXPECT_EQ(must(try_pixel({quads(extended_shader)})), green);
}

TEST_P(SharedInputs, EachPassGetsItsTimeOnTheGpu) {
    const Offscreen offscreen(device(), {8, 8});
    const Draw draw{solid()};
    const Painting painting = [&](Brush& brush) { brush.draw(draw, quad({0, 0, 8, 8})); };
    Frame frame(device(), {.gpu_times = true});
    frame.begin();
    record(frame, {.name = "first", .view = offscreen.view()}, painting);
    const Status flushed = record(frame, {.name = "second", .view = offscreen.view()}, painting).flush();
    if (!device().capabilities().gpu_times) {
        EXPECT_EQ(flushed.error(), Error::missing_feature);
        return;
    }
    ASSERT_OK(frame.end());
    ASSERT_OK(device().wait());
    frame.begin();
    ASSERT_OK(frame.end());
    const std::span<const PassTime> passes = frame.stats().gpu_passes;
    ASSERT_EQ(passes.size(), 2U);
    EXPECT_EQ(frame.stats().gpu_frames_ago, 1U);
    EXPECT_EQ(passes[0].name, "first");
    EXPECT_EQ(passes[1].name, "second");
    for (const PassTime& pass : passes)
        EXPECT_TRUE(std::isfinite(pass.gpu_ms) && pass.gpu_ms >= 0) << pass.gpu_ms;
}

}  // namespace
}  // namespace drawq::test
