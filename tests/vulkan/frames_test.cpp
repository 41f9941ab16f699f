// Frames in flight, parallel recording, and what the driver really receives.
#include <random>

#include "engine.hpp"
#include "support/workers.hpp"

namespace drawq::test {
namespace {

using Frames = AdoptingTest;

Color numbered(int number) {
    return {static_cast<std::uint8_t>(number), static_cast<std::uint8_t>(number >> 8), 7, 255};
}

TEST_F(Frames, KeepTheirDataUntilTheyHaveRunAndWaitOnlyPastTheLimit) {
    spy.holds_submissions = true;
    adopt({.frames_in_flight = 3});
    const Offscreen target(*guest, {8, 1});
    const Texture texture = texture_of(red);
    const Draw draw = textured(texture);
    Pixels expected;
    for (int frame = 0; frame < 8; ++frame) {
        expected.push_back(numbered(frame));
        ASSERT_OK(guest->update(texture, {0, 0, 1, 1}, bytes_of(expected.back())));
        ASSERT_OK(paint(target.target(), {8, 1},
                        [&](Recorder& out) { out.submit(0U, draw, bytes_of(dot(frame))); }, {}));
        EXPECT_EQ(spy.waits, std::max(frame - 2, 0));
    }
    EXPECT_EQ(target.read().pixels, expected);
}

TEST_F(Frames, DestroyAResourceOnlyAfterItsLastFrameHasRun) {
    spy.holds_submissions = true;
    adopt();
    const Offscreen target(*guest, {1, 1});
    const Texture texture = texture_of(green);
    const Draw draw = textured(texture);
    ASSERT_OK(paint(target.target(), {1, 1}, [&](Recorder& out) { out.submit(0U, draw, bytes_of(dot(0))); }));
    ASSERT_OK(guest->destroy(texture));
    ASSERT_OK(guest->destroy(square.buffers.vertices));
    ASSERT_OK(guest->destroy(box_pipeline.shader));
    texture_of(red);  // It takes the slot.
    EXPECT_EQ(spy.images_destroyed, 0);
    EXPECT_EQ(target.read().pixels, Pixels{green});
    EXPECT_EQ(spy.images_destroyed, 1);
}

TEST_F(Frames, ALargeFlightEndsOnlyBetweenLists) {
    spy.holds_submissions = true;
    adopt();
    const auto flights_ended = [&] {
        return std::ranges::count_if(spy.held, [](const auto& each) { return each.fence != VK_NULL_HANDLE; });
    };
    ASSERT_OK(guest->map(129 << 20).status());
    texture_of(red);
    EXPECT_EQ(flights_ended(), 0);
    ASSERT_OK(guest->map(16).status());  // As after a list that could not be encoded.
    EXPECT_EQ(flights_ended(), 1);
}

TEST_F(Frames, HandOverEachPassAsItFinishes) {
    spy.holds_submissions = true;
    adopt();
    const Offscreen target(*guest, {1, 1});
    Frame frame(*guest);
    frame.begin();
    for (std::size_t passes = 1; passes <= 2; ++passes) {
        ASSERT_OK(frame.add_pass({.view = target.view(), .clear = to_blank}).finish());
        EXPECT_EQ(spy.held.size(), passes);
    }
    EXPECT_OK(frame.end());
}

TEST_F(Frames, MakeNoPipelineBufferOrMemoryOnceWarmAndReuseTextureSets) {
    adopt({.frames_in_flight = 1});
    const Offscreen target(*guest, {1, 1});
    const std::array draws{plain, textured(texture_of(red))};
    const auto frame = [&] {
        return paint(target.target(), {1, 1}, [&](Recorder& out) {
            for (std::size_t i = 0; i < 100; ++i) out.submit(0U, draws[i % 2], bytes_of(dot(0)));
        });
    };
    ASSERT_OK(frame());
    EXPECT_EQ(spy.pipelines_made, 1);
    spy.pipelines_made = spy.buffers_made = spy.allocations = spy.sets_made = 0;
    ASSERT_OK(frame());
    EXPECT_EQ(stats.draw_calls, 100);
    EXPECT_EQ(spy.pipelines_made + spy.buffers_made + spy.allocations, 0);
    EXPECT_EQ(spy.sets_made, 4);  // Uniforms, ranges and two of textures.
}

TEST_F(Frames, RecordedInParallelGiveThePictureOfPaintingInOrder) {
    adopt();
    constexpr Size size{16, 16};
    const Offscreen target(*guest, size);
    std::vector<Draw> draws;
    for (int number = 0; number < 6; ++number) {
        const std::array glow{0.0F, static_cast<float>(number) / 255, 0.0F, 0.0F};
        box_pipeline.depth.write = number % 2 == 0;
        plain.pipeline = must(guest->tables().add(box_pipeline));
        draws.push_back(textured(texture_of(numbered(number)), bytes_of(glow)));
    }
    for (const std::size_t threads : {0U, 1U, 3U}) {
        frame_options = {.batching = Batching::none, .parallel_for = threads ? workers(threads) : nullptr};
        std::mt19937 random(5);
        Pixels expected(256, blank);
        spy.secondaries_run = spy.draws = spy.pipeline_binds = 0;
        ASSERT_OK(paint(target.target(), size, [&](Recorder& out) {
            for (int i = 0; i < 1700; ++i) {
                const auto number = static_cast<std::uint8_t>(random() % draws.size());
                // Each run of draws covers a part of the run before, so the order of chunks shows.
                const int place = i / 9 + static_cast<int>(random() % 64);
                out.submit(0U, draws[number], bytes_of(dot(place % 16, place / 16)));
                expected.at(static_cast<std::size_t>(place)) = {number, number, 7, 255};
            }
        }));
        EXPECT_EQ(target.read().pixels, expected) << threads << " threads";
        EXPECT_EQ(spy.secondaries_run > 1, threads > 0);
        EXPECT_EQ(stats.draw_calls, 1700);
        EXPECT_EQ(stats.draw_calls, spy.draws);
        EXPECT_EQ(stats.pipeline_changes, spy.pipeline_binds);
    }
}

struct MultiDrawCase {
    bool enabled;
    std::uint32_t most_in_one;
    unsigned calls;
};

TEST_F(Frames, CountTheIndirectCallsThatTheDevicesLimitAllows) {
    for (const MultiDrawCase limits : {MultiDrawCase{true, 65535, 1}, {true, 3, 3}, {false, 1, 7}}) {
        spy.disguise = [&](VkPhysicalDeviceProperties& real) {
            real.limits.maxDrawIndirectCount = limits.most_in_one;
        };
        vulkan::NativeDevice native = spied_on();
        native.multi_draw = limits.enabled;
        adopt({}, native);
        const Offscreen target(*guest, {7, 1});
        square.first = 6;
        const Draw other{plain.pipeline, plain.material, must(guest->tables().add(square))};
        Pixels expected;
        spy.draws = 0;
        ASSERT_OK(paint(target.target(), {7, 1}, [&](Recorder& out) {
            for (int x = 0; x < 7; ++x) {
                out.submit(0U, x % 2 ? other : plain,
                           bytes_of(dot(x, 0, expected.emplace_back(numbered(x)))));
            }
        }));
        EXPECT_EQ(target.read().pixels, expected);
        EXPECT_EQ(spy.draws, limits.calls);
        EXPECT_EQ(stats.draw_calls, limits.calls);
    }
}

TEST_F(Frames, DrawTenThousandTexturesFromAFewAllocations) {
    spy.disguise = [](VkPhysicalDeviceProperties& real) {
        real.deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
        real.limits.maxMemoryAllocationCount = 4096;
        real.limits.minUniformBufferOffsetAlignment = 256;
    };
    adopt();
    constexpr Size size{100, 100};
    const Offscreen target(*guest, size);
    std::vector<Draw> draws;
    Pixels expected;
    for (int number = 0; number < 10000; ++number) {
        draws.push_back(textured(texture_of(expected.emplace_back(numbered(number)))));
        // The validation layer's time grows with the square of the barriers in a command buffer.
        if (number % 32 == 0) {
            ASSERT_OK(guest->wait());
        }
    }
    Frame frame(*guest);
    frame.begin();
    Recorder& out = open_pass(frame, target.target(), size, to_blank, true);
    for (int number = 0; const Draw& draw : draws) {
        out.submit(0U, draw, bytes_of(dot(number % 100, number / 100)), Bounds{});
        ++number;
    }
    ASSERT_OK(frame.end());
    EXPECT_TRUE(target.read().pixels == expected);
    EXPECT_EQ(spy.draws, 10000 / 16);
    EXPECT_LE(spy.allocations, 16);
}

TEST_F(Frames, PadShortArraysWithZerosInMemoryThatWasUsedBefore) {
    adopt({.frames_in_flight = 1});
    const Offscreen target(*guest, {1, 1});
    const Texture black = texture_of({0, 0, 0, 255});
    std::vector<float> ones(56, 1);
    ones[1] = ones[2] = 0;
    for (const auto& [floats, expected] : {std::pair(56U, Color{}), std::pair(4U, red)}) {
        const Draw draw = textured(black, std::as_bytes(std::span(ones).first(floats)));
        ASSERT_OK(guest->wait());
        ASSERT_OK(
            paint(target.target(), {1, 1}, [&](Recorder& out) { out.submit(0U, draw, bytes_of(dot(0))); }));
        EXPECT_EQ(target.read().pixels, Pixels{expected});
    }
}

TEST_F(Frames, MakeNoPipelineThatWasPrepared) {
    adopt();
    const Offscreen target(*guest, {1, 1});
    ASSERT_OK(guest->prepare(box_pipeline, target.target()));
    const unsigned prepared = spy.pipelines_made;
    std::vector<Draw> draws;
    for (int count = 1; count <= 17; ++count) {
        draws.push_back(textured(texture_of(red)));
        Frame frame(*guest);
        frame.begin();
        Recorder& out = open_pass(frame, target.target(), {1, 1}, to_blank, true);
        for (const Draw& draw : draws) out.submit(0U, draw, bytes_of(dot(0)));
        ASSERT_OK(frame.end());
    }
    EXPECT_EQ(spy.pipelines_made, prepared);
    EXPECT_EQ(guest->prepare(box_pipeline, Target::none).error(), Error::misused_frame);
}

}  // namespace
}  // namespace drawq::test
