// Labels, names and timers.
#include <cmath>

#include "engine.hpp"
#include "shift_shader.hpp"
#include "support/workers.hpp"

namespace drawq::test {
namespace {

struct Profiling : AdoptingTest {
    Status paint_dots(const Offscreen& target, int count = 1) {
        return paint(target.target(), {1, 1}, [&](Recorder& out) {
            for (int i = 0; i < count; ++i) out.submit(0U, plain, bytes_of(dot(0)));
        });
    }

    /// Of each command buffer since the last call, in alphabetical order.
    std::vector<std::string> take_labels() {
        std::vector<std::string> all;
        for (const auto& [commands, labels] : std::exchange(spy.labels, {})) all.push_back(labels);
        std::ranges::sort(all);
        return all;
    }
};

TEST_F(Profiling, PassesBucketsAndDispatchesAreLabelledAndEachCommandBufferEndsItsOwn) {
    using Texts = std::vector<std::string>;
    adopt();
    const Offscreen target(*guest, {1, 1});
    Frame frame(*guest);
    frame.begin();
    const std::array extent{1.0F, 1.0F};
    Pass& pass = frame.add_pass({.name = "scene", .view = target.view(bytes_of(extent))});
    for (const char* name : {"opaque", "", "glass"})
        pass.add_bucket({.name = name}).recorder().submit(0U, plain, bytes_of(dot(0)));
    ASSERT_OK(frame.end());
    EXPECT_EQ(take_labels(), Texts{"scene(opaque()glass())"});

    frame_options = {.batching = Batching::none, .parallel_for = workers(2)};
    ASSERT_OK(paint_dots(target, 600));
    EXPECT_EQ(take_labels(), (Texts{"boxes()", "boxes()", "pass()"}));

    const std::array storage{square.buffers.vertices};
    ASSERT_OK(guest->dispatch(
        {.shader = must(guest->create_shader(shift_shader)), .storage = storage, .uniforms = bytes_of(0.0)}));
    EXPECT_EQ(take_labels(), Texts{"shift()"});
}

TEST_F(Profiling, ObjectsHaveTheirNamesAndALongOneIsCutBetweenCharacters) {
    adopt();
    const std::string start(254, 'a');
    must(guest->create_texture({.size = {1, 1}, .name = start + "\xC3\xA9"}));
    must(guest->create_buffer(bytes_of(red), std::string_view("lights and more").substr(0, 6)));
    ASSERT_OK(paint_dots(Offscreen(*guest, {1, 1})));
    EXPECT_EQ(spy.names, (decltype(spy.names){{start, VK_OBJECT_TYPE_IMAGE},
                                              {"lights", VK_OBJECT_TYPE_BUFFER},
                                              {"box", VK_OBJECT_TYPE_SHADER_MODULE},
                                              {"box", VK_OBJECT_TYPE_SHADER_MODULE},
                                              {"box", VK_OBJECT_TYPE_PIPELINE}}));
}

TEST_F(Profiling, ATimeComesOnceItsFrameHasRunInTheDevicesUnitsAndNothingWaitsForIt) {
    spy.holds_submissions = true;
    spy.disguise = [](VkPhysicalDeviceProperties& real) { real.limits.timestampPeriod = 50; };
    spy.timestamp_bits = 36;
    spy.timestamps = {(std::uint64_t{1} << 36) - 10'000, 30'000};
    adopt();
    const Offscreen target(*guest, {1, 1});
    frame_options.gpu_times = true;
    ASSERT_OK(paint_dots(target));
    EXPECT_EQ(guest->gpu_ms(1), std::nullopt);
    EXPECT_EQ(spy.waits, 0);
    ASSERT_OK(guest->wait());
    EXPECT_EQ(guest->gpu_ms(1), 2.0);
    EXPECT_TRUE(std::isnan(guest->gpu_ms(2).value_or(0)));
}

TEST_F(Profiling, AFullRingLosesTheNewTimesAndARingThatHasRunLosesTheOld) {
    constexpr std::uint64_t ring = 1024;
    adopt();
    const Target target = must(guest->create_target(
        {.depth = must(guest->create_texture({.size = {1, 1}, .format = Format::depth_stencil}))}));
    Frame frame(*guest, {.gpu_times = true});
    const auto run_passes = [&](std::uint64_t count) {
        frame.begin();
        for (std::uint64_t i = 0; i < count; ++i)
            frame.add_pass({.view = {target, {1, 1}}, .clear = to_blank});
        EXPECT_OK(frame.end());
        EXPECT_OK(guest->wait());
    };
    const auto is_known = [&](std::uint64_t timer) { return guest->gpu_ms(timer).value_or(-1) >= 0; };
    run_passes(ring + 1);
    EXPECT_TRUE(is_known(1) && is_known(2) && is_known(ring));
    EXPECT_TRUE(std::isnan(guest->gpu_ms(ring + 1).value_or(0)));
    run_passes(1);
    EXPECT_TRUE(is_known(ring + 2));
    EXPECT_TRUE(std::isnan(guest->gpu_ms(2).value_or(0)));
}

}  // namespace
}  // namespace drawq::test
