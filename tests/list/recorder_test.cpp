// What recorders publish, and what they borrow.
#include <thread>

#include "support/replay.hpp"
#include "support/story_driver.hpp"
#include "support/workers.hpp"

namespace drawq::test {
namespace {

TEST(Recorder, UpdatesSeeWhatAnotherThreadHasPublished) {
    StoryDevice device;
    const Texture used = device.add_surface().texture;
    const Texture idle = device.add_surface().texture;
    const std::array draws{device.draw_of(), device.draw_of(used)};
    const auto update = [&](Texture texture) {
        return device.update(texture, {0, 0, 1, 1}, bytes_of(0)).error();
    };
    Frame frame(device);
    frame.begin();
    Recorder& recorder = frame.add_pass(pass_on(Target::none)).add_bucket().recorder();
    std::atomic<bool> is_done = false;
    const std::jthread worker([&] {
        for (std::size_t i = 0; i < 100'000; ++i) recorder.submit(i, draws[i == 50'000 ? 1 : 0], bytes_of(0));
        is_done = true;
    });
    for (int i = 0; i < 2000 && !is_done; ++i) EXPECT_EQ(update(idle), Error::none);
    while (!is_done) std::this_thread::yield();
    EXPECT_EQ(update(used), Error::resource_queued);
}

// Were either loop quadratic, it would take minutes.
TEST(Recorder, ManyUpdatesAndDestructionsAmongDrawsStayCheap) {
    NullDevice device;
    const Shader shader = must(device.create_shader({.vertex = {"-"}, .fragment = {"-"}}));
    Draw draw{
        must(device.tables().add(Pipeline{.shader = shader})), {}, must(device.tables().add(Geometry{}))};
    Frame frame(device);
    Frame other(device);
    frame.begin();
    other.begin();
    ASSERT_OK(other.end());
    Recorder& recorder = frame.add_pass(plain_pass).add_bucket().recorder();
    for (int i = 0; i < 100'000; ++i) {
        const TextureBinding binding{must(device.create_texture({.size = {1, 1}}))};
        draw.material = must(device.tables().add_mutable({}));
        ASSERT_OK(device.tables().update(draw.material, {{&binding, 1}}));
        ASSERT_OK(device.update(binding.texture, {0, 0, 1, 1}, bytes_of(0)));
        recorder.submit(0, draw);
        ASSERT_EQ(device.update(binding.texture, {0, 0, 1, 1}, bytes_of(0)).error(), Error::resource_queued);
        ASSERT_OK(device.destroy(binding.texture));
    }
    EXPECT_OK(frame.end());
    EXPECT_EQ(device.texture_bytes(), 0U);
}

TEST(Recorder, ATextureThatAHookPutsInAQueuedMaterialIsQueued) {
    StoryDevice device;
    const TextureBinding binding{device.add_surface().texture};
    Draw draw = device.draw_of();
    draw.material = must(device.tables().add_mutable({}));
    Frame frame(device);
    frame.begin();
    frame.add_pass(pass_on(Target::none)).add_bucket().recorder().submit(0, draw, bytes_of(0));
    EXPECT_OK(device.update(binding.texture, {0, 0, 1, 1}, bytes_of(0)));
    PassDesc desc = pass_on(Target::none);
    desc.begin = [&] { return device.tables().update(draw.material, {{&binding, 1}}); };
    EXPECT_OK(frame.add_pass(desc).finish());
    EXPECT_EQ(device.update(binding.texture, {0, 0, 1, 1}, bytes_of(0)).error(), Error::resource_queued);
}

TEST(Recorder, BorrowedDataIsReadAtTheHandOverOnAnyNumberOfWorkers) {
    for (const bool is_2d : {false, true}) {
        ReplayBackend backend;
        const PipelineId pipeline = must(backend.tables().add(
            Pipeline{.instance = {24}, .merges = Merges::all, .texture_slots = 2, .slot_offset = 4}));
        const GeometryId geometry = backend.add_geometry(0);
        std::vector<std::array<Tag, 3>> large(90'000);
        Frame frame(backend, {.parallel_for = workers(2)});
        frame.begin();
        Recorder& recorder = frame.add_pass(plain_pass).add_bucket({.is_2d = is_2d}).recorder();
        recorder.submit(0, {pipeline, backend.add_material(1), geometry}, bytes_of(std::array<Tag, 3>{}));
        recorder.submit_borrowed(1, {pipeline, backend.add_material(2), geometry},
                                 std::as_bytes(std::span(large)));
        recorder.submit_borrowed(2, {pipeline, {}, geometry}, {});
        for (std::uint32_t i = 0; i < large.size(); ++i) large[i][0].id = i + 1;
        EXPECT_OK(frame.end());
        EXPECT_EQ(frame.stats().draw_calls, is_2d ? 1U : 2U);
        ASSERT_EQ(backend.drawn.size(), large.size() + 1);
        for (std::uint32_t i = 0; i < backend.drawn.size(); ++i) {
            ASSERT_TRUE(backend.drawn[i].id == i &&
                        backend.drawn[i].texture->texture == Texture{i == 0 ? 1U : 2U})
                << i;
        }
    }
}

}  // namespace
}  // namespace drawq::test
