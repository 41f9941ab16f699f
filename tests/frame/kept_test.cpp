#include "core/allocations.hpp"
#include "drawq/explain.hpp"
#include "support/story_driver.hpp"

namespace drawq::test {
namespace {

KeptDraws keep_level(StoryDevice& device, Frame& frame, Texture texture = Texture::none) {
    frame.begin();
    Pass& level = frame.add_pass(pass_on(Target::none));
    Recorder& recorder = level.add_bucket({.name = "level"}).recorder();
    device.submit(recorder, 'a');
    device.submit(recorder, 'b', texture);
    Result<KeptDraws> kept = level.keep();
    EXPECT_OK(frame.end());
    return must(std::move(kept));
}

Status draw_with_player(StoryDevice& device, Frame& frame, const KeptDraws& kept) {
    frame.begin();
    Pass& pass = frame.add_pass(pass_on(Target::none, true, "scene"));
    device.submit(pass.add_bucket({.name = "sky"}).recorder(), 's');
    pass.add_kept(kept);
    device.submit(pass.add_bucket({.name = "player"}).recorder(), 'p');
    return frame.end();
}

TEST(KeptDraws, RunInLaterFramesAmongFreshOnes) {
    for (const bool keeps_data : {true, false}) {
        StoryDevice device(keeps_data);
        Frame frame(device);
        const KeptDraws kept = keep_level(device, frame);
        EXPECT_TRUE(device.story().names.empty());
        for (int i = 0; i < 2; ++i) {
            device.story().names.clear();
            EXPECT_OK(draw_with_player(device, frame, kept));
            EXPECT_EQ(device.text(), "sabp");
            EXPECT_EQ(device.story().names, (std::vector<std::string>{"scene", "sky", "level", "player"}));
            EXPECT_EQ(frame.stats().data_bytes, keeps_data ? 8U : 28U);  // A copy starts at a multiple of 16.
            EXPECT_EQ(frame.stats().submitted, 4U);
            EXPECT_EQ(frame.stats().vertices, 12U);
            EXPECT_EQ(frame.stats().batches, 3U);
        }
    }
}

TEST(KeptDraws, AreMadeAndDrawnAsTheManualShows) {
    StoryDevice device;
    Frame frame(device);
    const View view{.size = {16, 16}};
    const auto record_level = [&](Bucket& bucket) { device.submit(bucket.recorder(), 'l'); };
    const auto record_actors = [&](Bucket& bucket) { device.submit(bucket.recorder(), 'a'); };
    frame.begin();
    Pass& once = frame.add_pass({.view = view});
    record_level(once.add_bucket({.name = "level"}));
    const Result<KeptDraws> level = once.keep();
    ASSERT_OK(level.status());
    EXPECT_OK(frame.end());
    frame.begin();
    Pass& scene = frame.add_pass({.view = view});
    scene.add_kept(*level);
    record_actors(scene.add_bucket({.name = "actors"}));
    EXPECT_OK(frame.end());
    EXPECT_EQ(device.text(), "la");
}

TEST(KeptDraws, SuitAnyView) {
    StoryDevice device;
    Frame frame(device);
    frame.begin();
    Pass& small = frame.add_pass({.view = {.size = {4, 4}}});
    Recorder& recorder = small.add_bucket({.is_2d = true}).recorder();
    const Texture texture = device.add_surface().texture;
    Draw clipped = device.draw_of();
    clipped.scissor = {0, 0, 9, 99};
    // In this view they could be reordered, and the scissor would be dropped.
    recorder.submit(0, clipped, bytes_of(std::array<char, 4>{'a'}), {1, 1, 2, 2});
    recorder.submit(0, device.draw_of(texture), bytes_of(std::array<char, 4>{'b'}), {7, 7, 8, 8});
    recorder.submit(0, clipped, bytes_of(std::array<char, 4>{'c'}), {7, 7, 8, 8});
    const KeptDraws kept = must(small.keep());
    frame.add_pass({.view = {.size = {16, 16}, .viewport = {2, 0, 14, 16}}}).add_kept(kept);
    EXPECT_OK(frame.end());
    EXPECT_EQ(device.text(), "ab()c");
    EXPECT_EQ(device.story().scissors, (std::vector<Rect>{{2, 0, 7, 16}, {2, 0, 14, 16}, {2, 0, 7, 16}}));
}

TEST(KeptDraws, HoldTheirEntriesAndDataUntilTheyGo) {
    StoryDevice device;
    Frame frame(device);
    const Texture texture = device.add_surface().texture;
    KeptDraws kept = keep_level(device, frame, texture);
    const MaterialId material = device.draw_of(texture).material;
    for (int i = 0; i < 2; ++i) EXPECT_OK(device.tables().release(material));
    EXPECT_EQ(device.tables().release(material).error(), Error::stale_handle);

    frame.begin();
    frame.add_pass(pass_on(Target::none)).add_kept(std::exchange(kept, {}));
    EXPECT_EQ(device.update(texture, {0, 0, 1, 1}, bytes_of(0)).error(), Error::resource_queued);
    EXPECT_OK(frame.end());
    EXPECT_EQ(device.text(), "ab()");
    EXPECT_EQ(device.tables().find(material), nullptr);
    EXPECT_TRUE(device.story().buffers.empty());
}

TEST(KeptDraws, NameWhatIsGoneOrForeign) {
    KeptDraws kept;
    StoryDevice other;
    Frame other_frame(other);
    {
        StoryDevice device;
        Frame frame(device);
        const Texture texture = device.add_surface().texture;
        kept = keep_level(device, frame, texture);
        EXPECT_OK(draw_with_player(device, frame, kept));
        EXPECT_EQ(draw_with_player(other, other_frame, kept).error(), Error::stale_handle);
        EXPECT_OK(device.destroy(texture));
        EXPECT_EQ(draw_with_player(device, frame, kept).error(), Error::stale_handle);
        frame.begin();
        Pass& again = frame.add_pass(pass_on(Target::none));
        again.add_kept(kept);
        EXPECT_EQ(again.keep().status().error(), Error::invalid_argument);
        PassDesc immediate = pass_on(Target::none);
        immediate.in_call_order = true;
        EXPECT_EQ(frame.add_pass(immediate).keep().status().error(), Error::invalid_argument);
    }
    EXPECT_EQ(draw_with_player(other, other_frame, kept).error(), Error::stale_handle);
}

TEST(KeptDraws, KeepTheirCallbacksAndAreExplained) {
    StoryDevice device;
    KeptDraws kept;
    {
        Frame maker(device);
        maker.begin();
        Pass& pass = maker.add_pass(pass_on(Target::none));
        Recorder& recorder = pass.add_bucket().recorder();
        device.submit(recorder, 'a');
        recorder.submit(0, [&device, words = std::string(40, '-')] { device.text() += words[39]; });
        device.submit(recorder, 'b');
        kept = must(pass.keep());
    }
    Frame frame(device, {.explain = true});
    EXPECT_OK(draw_with_player(device, frame, kept));
    EXPECT_EQ(device.text(), "sa-bp");
    const Explanation explanation = must(explain(frame));
    ASSERT_EQ(explanation.batches.size(), frame.stats().draw_calls);
    EXPECT_EQ(explanation.batches[2].differences[0].cause, Cause::callback);
}

TEST(KeptDraws, CostAWarmFrameNoAllocation) {
    NullDevice device;
    const Shader shader = must(device.create_shader({.vertex = {"-"}, .fragment = {"-"}}));
    const Draw draw{must(device.tables().add(Pipeline{.shader = shader, .instance = {4}})),
                    {},
                    must(device.tables().add(Geometry{.count = 3}))};
    Frame frame(device);
    frame.begin();
    Pass& pass = frame.add_pass(pass_on(Target::none));
    Recorder& recorder = pass.add_bucket().recorder();
    for (int i = 0; i < 2000; ++i) recorder.submit(0, draw, bytes_of(i));
    const KeptDraws kept = must(pass.keep());
    bool is_ok = true;
    const auto run = [&] {
        frame.begin();
        frame.add_pass(pass_on(Target::none)).add_kept(kept);
        is_ok &= frame.end().ok();
    };
    run();
    EXPECT_EQ(allocations_in(run), 0U);
    EXPECT_TRUE(is_ok);
    EXPECT_EQ(frame.stats().draw_calls, 2000U);
    EXPECT_EQ(frame.stats().data_bytes, 0U);
}

}  // namespace
}  // namespace drawq::test
