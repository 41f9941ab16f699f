// Sources, hooks, and the ways in which a pass or its back end can end.
#include "support/story_driver.hpp"

namespace drawq::test {
namespace {

struct LoggingSource final : DrawSource {
    explicit LoggingSource(std::string& events) : log(events) {}
    SourceCounts submit(Recorder& out) override {
        log += "submit ";
        if (on_submit) on_submit(out);
        return counts;
    }
    void closed() override { log += "closed "; }

    std::string& log;
    std::function<void(Recorder&)> on_submit;
    SourceCounts counts;
};

class PassLife : public testing::Test {
protected:
    Pass& open(Size size = StoryDevice::size_of_all) {
        log.clear();
        PassDesc desc = pass_on(Target::none);
        desc.view.size = size;
        desc.in_call_order = true;
        desc.begin = [this] { return log += "begin ", Status(); };
        desc.end = [this] { return log += "end ", Status(); };
        Pass& pass = frame->add_pass(desc);
        pass.add_bucket({.source = source});
        return pass;
    }

    std::string log;
    std::shared_ptr<LoggingSource> source = std::make_shared<LoggingSource>(log);
    std::optional<StoryDevice> device{std::in_place};
    std::optional<Frame> frame{std::in_place, *device};
};

TEST_F(PassLife, ASourceSubmitsAtEachHandOverAndItsCountsAreTheFrames) {
    const Texture texture = device->add_surface().texture;
    source->counts = {.submitted = 10, .hidden = 3, .pixels = 384, .covers_viewport = true};
    source->on_submit = [&](Recorder& out) {
        device->submit(out, 'x', texture);
        EXPECT_OK(device->update(texture, {0, 0, 1, 1}, bytes_of(std::array<char, 4>{'u'})));
    };
    device->text() = "uncleared ";
    frame->begin();
    EXPECT_OK(open().flush());
    EXPECT_OK(frame->end());
    EXPECT_EQ(log, "submit begin submit end closed ");
    EXPECT_EQ(source.use_count(), 1);
    EXPECT_EQ(device->text(), "uncleared x(u)x(uu)");
    const FrameStats& stats = frame->stats();
    EXPECT_EQ((std::array{stats.submitted, stats.hidden, stats.data_bytes}),
              (std::array<std::uint64_t, 3>{20, 6, 8}));
    EXPECT_EQ(stats.overdraw(), 3);
}

TEST_F(PassLife, ASourceIsClosedOnceHoweverItsPassEnds) {
    open();
    EXPECT_EQ(log, "closed ");
    frame->begin();
    open();
    frame->begin();
    EXPECT_EQ(log, "closed ");
    source->on_submit = [](Recorder& out) { out.fail({Error::device_lost, "mine"}); };
    EXPECT_EQ(open().finish().error(), Error::device_lost);
    EXPECT_EQ(log, "submit closed ");
    open();
    frame.reset();
    EXPECT_EQ(log, "closed ");
    EXPECT_EQ(source.use_count(), 1);
}

TEST_F(PassLife, TheEndHookFollowsTheBeginHookOfAPassThatFails) {
    source->on_submit = [](Recorder& out) { out.submit(0, Draw{}); };
    frame->begin();
    EXPECT_EQ(open().flush().error(), Error::stale_handle);
    EXPECT_EQ(frame->end().error(), Error::stale_handle);
    EXPECT_EQ(log, "submit begin submit end closed ");
}

#ifdef __cpp_exceptions
TEST_F(PassLife, AnExceptionEndsOnlyItsOwnPass) {
    source->on_submit = [](Recorder& out) { out.submit(0, [] { throw std::bad_alloc(); }); };
    frame->begin();
    EXPECT_THROW(static_cast<void>(open().flush()), std::bad_alloc);
    EXPECT_EQ(log, "submit begin end closed ");
    EXPECT_OK(device->wait());
    device->submit(frame->add_pass(pass_on(Target::none)).add_bucket().recorder(), 'x');
    EXPECT_EQ(frame->end().error(), Error::misused_frame);
    EXPECT_EQ(device->text(), "x");
}
#endif

TEST_F(PassLife, AMinimisedWindowDrawsNothing) {
    source->on_submit = [&](Recorder& out) { device->submit(out, 'x'); };
    frame->begin();
    for (const Size size : {Size{0, 0}, Size{0, 9}}) EXPECT_OK(open(size).finish());
    EXPECT_EQ(log, "submit begin end closed ");
    EXPECT_TRUE(device->story().names.empty());
    EXPECT_EQ(open({-1, 0}).finish().error(), Error::invalid_argument);
}

TEST_F(PassLife, AFrameMayOutliveItsBackEnd) {
    frame->begin();
    Pass& pass = open();
    const std::weak_ptr<const void> lifetime = device->lifetime();
    device.reset();
    EXPECT_TRUE(lifetime.expired());
    EXPECT_EQ(pass.declare().error(), Error::misused_frame);
    EXPECT_EQ(pass.finish().error(), Error::misused_frame);
    EXPECT_EQ(frame->end().error(), Error::misused_frame);
    EXPECT_EQ(log, "closed ");
    frame->begin();
    EXPECT_EQ(open().finish().error(), Error::misused_frame);
    frame->trim();
}

TEST_F(PassLife, TheNextEndGivesTheFirstErrorThatTheBackEndWasTold) {
    device->report({Error::misused_frame, "first"});
    device->report({Error::device_lost, "second"});
    frame->begin();
    EXPECT_EQ(frame->end().message(), "first");
    frame->begin();
    EXPECT_OK(frame->end());
}

}  // namespace
}  // namespace drawq::test
