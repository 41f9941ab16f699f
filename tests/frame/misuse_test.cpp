#include "support/replay.hpp"

namespace drawq::test {
namespace {

class Misuse : public testing::Test {
protected:
    /// The pass must not run, and the next frame must.
    void expect_refusal(Error error, const BucketDesc& desc, const std::function<void(Bucket&)>& record) {
        frame.begin();
        record(frame.add_pass(plain_pass).add_bucket(desc));
        EXPECT_EQ(frame.end().error(), error);
        EXPECT_TRUE(backend.drawn.empty());
        expect_next_frame_to_work();
    }

    void expect_next_frame_to_work() {
        frame.begin();
        submit_tag(frame.add_pass(plain_pass).add_bucket().recorder(), 0, draw, 1);
        EXPECT_OK(frame.end());
        EXPECT_EQ(backend.drawn.size(), 1U);
    }

    ReplayBackend backend;
    Frame frame{backend};
    const Draw draw = backend.plain_draw();
};

TEST_F(Misuse, AStaleIdIsNamedEvenWhereItsSlotIsTakenAgain) {
    const Draw other = backend.plain_draw(2);
    const Draw stale{backend.add_pipeline(8), backend.add_material(8), backend.add_geometry(8)};
    EXPECT_OK(backend.tables().release(stale.pipeline));
    EXPECT_OK(backend.tables().release(stale.material));
    EXPECT_OK(backend.tables().release(stale.geometry));
    EXPECT_EQ(backend.add_geometry(9).index(), stale.geometry.index());
    for (const bool is_2d : {false, true}) {
        for (const Draw& wrong : {Draw{stale.pipeline, draw.material, draw.geometry},
                                  {draw.pipeline, stale.material, draw.geometry},
                                  {draw.pipeline, draw.material, stale.geometry},
                                  {draw.pipeline, draw.material},
                                  {}}) {
            expect_refusal(Error::stale_handle, {.is_2d = is_2d}, [&](Bucket& bucket) {
                // Amid many runs of one pipeline, which are merged by a loop of their own.
                for (std::uint32_t i = 0; i < 9; ++i) {
                    submit_tag(bucket.recorder(), i, i == 6 ? wrong : i % 2 == 0 ? draw : other, i);
                }
            });
        }
    }
}

TEST_F(Misuse, AnOverflowNamesItsPassBucketAndField) {
    Packed<std::uint64_t> key;
    key.overflow = "material";
    frame.begin();
    Recorder& recorder =
        frame.add_pass({.name = "main", .view = plain_pass.view}).add_bucket({.name = "opaque"}).recorder();
    submit_tag(recorder, 0, draw, 1);
    submit_tag(recorder, key, draw, 2);
    const Status status = frame.end();
    EXPECT_EQ(status.error(), Error::key_overflow);
    EXPECT_EQ(status.message(),
              "pass \"main\": bucket \"opaque\": a value does not fit the key field \"material\"");
    expect_next_frame_to_work();
}

TEST_F(Misuse, ARecorderRefusesWhatItsBucketCannotHold) {
    const auto no_decode = [](std::span<const std::uint64_t>, Recorder&) {};
    const auto submit = [&](Bucket& bucket) { submit_tag(bucket.recorder(), 0, draw, 1); };
    expect_refusal(Error::misused_recorder, {},
                   [&](Bucket& bucket) { submit_tag(bucket.recorder(1), 0, draw, 1); });
    expect_refusal(Error::misused_recorder, {},
                   [&](Bucket& bucket) { bucket.recorder().submit(Key128{}, draw); });
    expect_refusal(Error::misused_recorder, {}, [&](Bucket& bucket) { bucket.recorder().submit(1); });
    expect_refusal(Error::misused_recorder, {.layout = {.bits = 128}}, submit);
    expect_refusal(Error::misused_recorder, {.decode = no_decode}, submit);
    expect_refusal(Error::invalid_argument, {.order = Order::by_comparator}, submit);
    expect_refusal(Error::limit_exceeded, {.recorders = 0}, submit);
    expect_refusal(Error::invalid_argument, {},
                   [&](Bucket& bucket) { bucket.recorder().submit(0, Callback()); });
    expect_refusal(Error::device_lost, {},
                   [&](Bucket& bucket) { bucket.recorder().fail({Error::device_lost, "mine"}); });
    for (const bool is_2d : {false, true}) {
        expect_refusal(Error::misused_recorder, {.is_2d = is_2d}, [&](Bucket& bucket) {
            submit(bucket);
            bucket.recorder().submit(1, draw, bytes_of(std::array<char, 11>{}));
        });
    }
}

TEST_F(Misuse, NothingSubmittedTooLateIsDroppedSilently) {
    frame.begin();
    Pass& pass = frame.add_pass(plain_pass);
    Recorder& recorder = pass.add_bucket().recorder();
    submit_tag(recorder, 0, draw, 1);
    EXPECT_OK(pass.finish());
    submit_tag(recorder, 0, draw, 2);
    EXPECT_EQ(frame.end().error(), Error::misused_recorder);

    frame.begin();
    Recorder& inner = frame.add_pass(plain_pass).add_bucket().recorder();
    inner.submit(0, [&] { submit_tag(inner, 0, draw, 1); });
    EXPECT_EQ(frame.end().error(), Error::misused_recorder);
    expect_next_frame_to_work();
}

TEST_F(Misuse, AFrameUsedOutOfTurnSaysSo) {
    EXPECT_EQ(frame.end().error(), Error::misused_frame);
    EXPECT_EQ(frame.add_pass(plain_pass).finish().error(), Error::misused_frame);
    frame.begin();
    Pass& pass = frame.add_pass(plain_pass);
    Pass& other = frame.add_pass(plain_pass);
    pass.add_bucket().recorder().submit(0, [&] { EXPECT_EQ(other.finish().error(), Error::misused_frame); });
    EXPECT_OK(pass.finish());
    EXPECT_EQ(pass.finish().error(), Error::misused_frame);
    EXPECT_EQ(frame.end().error(), Error::misused_frame);
    expect_next_frame_to_work();
}

TEST_F(Misuse, ACallbackCannotChangeAMaterialThatADecodeLoopHasQueued) {
    const MaterialId material = must(backend.tables().add_mutable({.uniforms = bytes_of(1)}));
    Status changed;
    const auto decode = [&](std::span<const std::uint64_t>, Recorder& out) {
        out.submit(0, [&] { changed = backend.tables().update(material, {}); });
        submit_tag(out, 0, {draw.pipeline, material, draw.geometry}, 1);
    };
    frame.begin();
    frame.add_pass(plain_pass).add_bucket({.decode = decode}).recorder().submit(0);
    EXPECT_OK(frame.end());
    EXPECT_EQ(changed.error(), Error::resource_queued);
}

#ifdef __cpp_exceptions
TEST_F(Misuse, AnExceptionFromAHookOrCallbackLeavesTheFrameUsable) {
    frame.begin();
    frame.add_pass({.view = plain_pass.view, .begin = []() -> Status { throw std::bad_alloc(); }});
    EXPECT_THROW(static_cast<void>(frame.end()), std::bad_alloc);
    expect_next_frame_to_work();

    frame.begin();
    frame.add_pass(plain_pass).add_bucket().recorder().submit(0, [] { throw std::bad_alloc(); });
    EXPECT_THROW(static_cast<void>(frame.end()), std::bad_alloc);
    expect_next_frame_to_work();
}
#endif

TEST_F(Misuse, ABadViewOrAFailedHookStopsOnlyItsOwnPass) {
    const auto fail = [] { return Status(Error::device_lost, "gone"); };
    for (const auto& [desc, error] :
         {std::pair(PassDesc{}, Error::invalid_argument),
          {PassDesc{.view = {.size = {9, 9}, .viewport = {5, 0, 5, 5}}}, Error::invalid_argument},
          {PassDesc{.view = {.size = {9, 9}, .viewport = {5, 0, 0, 5}}}, Error::invalid_argument},
          {PassDesc{.view = plain_pass.view, .begin = fail}, Error::device_lost}}) {
        frame.begin();
        submit_tag(frame.add_pass(desc).add_bucket().recorder(), 0, draw, 1);
        submit_tag(frame.add_pass(plain_pass).add_bucket().recorder(), 0, draw, 2);
        EXPECT_EQ(frame.end().error(), error);
        EXPECT_EQ(backend.ids(), std::vector{2U});
    }
}

}  // namespace
}  // namespace drawq::test
