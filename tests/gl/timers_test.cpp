// Timers on contexts that a software driver does not offer. tests/device has the plain case.
#include <cmath>

#include "gl/gl_test.hpp"

namespace drawq::test {
namespace {

class GlTimers : public GlTest {
protected:
    void SetUp() override {
        if (!device().capabilities().gpu_times) GTEST_SKIP() << "this context has no timers";
    }

    /// The times of a frame of `count` passes, which the GPU has finished when the frame ends.
    static std::vector<double> times_of(Device& timed, std::size_t count) {
        const Offscreen offscreen(timed, {1, 1});
        Frame frame(timed, {.gpu_times = true});
        frame.begin();
        for (std::size_t index = 0; index < count; ++index)
            EXPECT_OK(frame.add_pass({.view = offscreen.view(), .clear = clear_all}).finish());
        EXPECT_OK(timed.wait());
        EXPECT_OK(frame.end());
        std::vector<double> times;
        for (const PassTime& pass : frame.stats().gpu_passes) times.push_back(pass.gpu_ms);
        EXPECT_EQ(times.size(), count);
        times.resize(count);
        return times;
    }
};
DRAWQ_ON_GL_AND_ES(GlTimers);

TEST_P(GlTimers, OnlyThoseThatTheRingHasOvertakenAreLost) {
    const std::vector<double> times = times_of(device(), 1026);
    for (std::size_t index = 0; index < times.size(); ++index)
        EXPECT_EQ(std::isnan(times[index]), index < 2) << index;
}

TEST_P(GlTimers, WithoutTimestampsElapsedTimeServes) {
    std::unique_ptr<gl::Device> limited;
    {
        GLint unheard = 0;
        const auto hide = Intercept<&glGetQueryiv>::editing([&](GLenum kind, GLenum, GLint*& answer) {
            if (kind == GL_TIMESTAMP) answer = &unheard;
        });
        limited = must(gl::Device::adopt());
    }
    int begun = 0;
    const auto spy = Intercept<&glBeginQuery>::editing([&](auto...) { ++begun; });
    for (const double time : times_of(*limited, 2)) EXPECT_FALSE(std::isnan(time));
    EXPECT_EQ(begun, 2);
}

TEST_P(GlTimers, AJumpOfTheClockLosesThoseThatWereWaiting) {
    if (is_desktop()) GTEST_SKIP() << "only ES reports such a jump";
    bool jumps = true;
    const auto jump = Intercept<&glGetIntegerv>::editing([&](GLenum& name, GLint*) {
        // The answer to this is never 0.
        if (name == GL_GPU_DISJOINT_EXT && std::exchange(jumps, false)) name = GL_MAJOR_VERSION;
    });
    for (const double time : times_of(device(), 2)) EXPECT_TRUE(std::isnan(time));
    EXPECT_FALSE(std::isnan(times_of(device(), 1)[0]));
}

TEST_P(GlTimers, TheCallersQueryBufferDoesNotTakeTheAnswers) {
    if (!epoxy_has_gl_extension("GL_ARB_query_buffer_object")) GTEST_SKIP() << "this context has none";
    native_buffer(GL_QUERY_BUFFER, bytes_of(std::uint64_t{0}));
    EXPECT_FALSE(std::isnan(times_of(device(), 1)[0]));
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
}

}  // namespace
}  // namespace drawq::test
