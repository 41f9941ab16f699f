// Indirect draws and GPU times, as a back end of one's own sees them.
#include <gtest/gtest.h>

#include "core/allocations.hpp"
#include "drawq/device.hpp"
#include "drawq/explain.hpp"
#include "support/expect.hpp"

namespace drawq::test {
namespace {

/// Writes down its calls. List number n takes n milliseconds, once the test says that it has finished.
class LateBackend final : public Backend, CommandVisitor {
public:
    [[nodiscard]] Capabilities capabilities() const override { return abilities; }
    Result<CallCounts> execute(const CommandList& list) override {
        list.visit(*this);
        return CallCounts{.timer = list.is_timed() ? ++lists : 0};
    }
    std::optional<double> gpu_ms(std::uint64_t timer) override {
        return timer <= finished ? std::optional(static_cast<double>(timer)) : std::nullopt;
    }

    Capabilities abilities{.instancing = true, .multi_draw = true, .indirect = true, .gpu_times = true};
    std::string calls;
    std::uint64_t lists = 0;
    std::uint64_t finished = 0;

private:
    void bind_pipeline(PipelineId, const Pipeline&, std::uint32_t) override {}
    void bind_texture(std::uint32_t, const TextureBinding&) override {}
    void set_scissor(const Rect&) override {}
    void draw_quads(std::uint32_t, std::uint32_t) override {}
    void bind_data(std::size_t) override { calls += "data "; }
    void bind_kept_data(Buffer buffer, std::size_t) override {
        calls += "buffer" + std::to_string(static_cast<int>(buffer)) + ' ';
    }
    void draw(const Call& call) override { calls += 'x' + std::to_string(call.instance_count) + ' '; }
    void draw_indirect(Buffer, std::size_t offset, std::uint32_t count) override {
        calls += std::to_string(count) + '@' + std::to_string(offset) + ' ';
    }
};

class GpuWork : public testing::Test {
protected:
    Draw with(const Geometry& geometry) {
        return {must(backend.tables().add(Pipeline{.instance = {4}, .merges = Merges::all})),
                {},
                must(backend.tables().add(geometry))};
    }
    Status run(const std::function<void(Recorder&)>& record, bool is_2d = false) {
        frame.begin();
        record(frame.add_pass({.view = {.size = {4, 4}}}).add_bucket({.is_2d = is_2d}).recorder());
        return frame.end();
    }
    std::string times() {
        std::string text = std::to_string(frame.stats().gpu_frames_ago) + " ago:";
        for (const PassTime& pass : frame.stats().gpu_passes)
            text.append(" ").append(pass.name).append("=" + std::to_string(static_cast<int>(pass.gpu_ms)));
        return text;
    }

    static constexpr GeometryBuffers buffers{Buffer{1}, Buffer{2}};
    LateBackend backend;
    Frame frame{backend};
    const Draw plain = with({buffers, 0, 3});
    const Draw indirect = with({.buffers = buffers, .indirect = {Buffer{3}, 20, 2, Buffer{4}}});
};

TEST_F(GpuWork, AnIndirectDrawSharesItsCallWithNoOtherInAnyModeAndSaysWhy) {
    const auto record = [&](Recorder& out) {
        for (const Draw& draw : {plain, plain, indirect, indirect, plain})
            out.submit(0, draw, draw == plain ? bytes_of(0) : std::span<const std::byte>());
    };
    frame.options().explain = true;
    ASSERT_OK(run(record));
    EXPECT_EQ(std::exchange(backend.calls, {}), "data x2 buffer4 2@20 2@20 data x1 ");
    EXPECT_NE(to_text(must(explain(frame))).find("its calls lie in a buffer"), std::string::npos);

    frame.begin();
    Pass& pass = frame.add_pass({.view = {.size = {4, 4}}});
    record(pass.add_bucket().recorder());
    frame.add_pass({.view = {.size = {4, 4}}}).add_kept(must(pass.keep()));
    ASSERT_OK(frame.end());
    EXPECT_EQ(std::exchange(backend.calls, {}), "data x2 buffer4 2@20 2@20 data x1 ");

    frame.options().batching = Batching::none;
    ASSERT_OK(run(record));
    EXPECT_EQ(backend.calls, "data x1 x1 buffer4 2@20 2@20 data x1 ");
}

TEST_F(GpuWork, AnIndirectDrawThatCannotWorkIsANamedError) {
    const auto alone = [&](Recorder& out) { out.submit(0, indirect); };
    // The frame is warm, and the faulty draw follows plain ones, so that it meets the encoder's fast loop.
    for (int i = 0; i < 2; ++i) {
        EXPECT_TRUE(fails_with(run([&](Recorder& out) {
                                   for (const Draw& draw : {plain, indirect})
                                       out.submit(0, draw, bytes_of(0));
                               }),
                               Error::misused_recorder, "takes no data"));
    }
    EXPECT_TRUE(fails_with(run(alone, true), Error::misused_recorder, "2D bucket"));
    const Draw bare = with({.buffers = buffers, .indirect = {Buffer{3}}});
    EXPECT_TRUE(fails_with(run([&](Recorder& out) { out.submit(0, bare); }), Error::invalid_argument,
                           "no instances"));
    backend.abilities.indirect = false;
    EXPECT_EQ(run(alone).error(), Error::missing_feature);

    for (const Geometry& geometry : {Geometry{.indirect = {Buffer{3}}},
                                     {buffers, 0, 3, 0, {Buffer{3}}},
                                     {.buffers = buffers, .indirect = {Buffer{3}, 2}},
                                     {.buffers = buffers, .indirect = {Buffer{3}, 0, 0}},
                                     {.buffers = buffers, .indirect = {.instances = Buffer{4}}}}) {
        EXPECT_FALSE(backend.tables().add(geometry).ok());
    }
}

TEST(IndirectOnADevice, ItsBuffersAreCheckedAndQueued) {
    NullDevice device;
    const Buffer buffer = must(device.create_buffer(bytes_of(std::array<Call, 2>{})));
    const Buffer calls = must(device.create_buffer(bytes_of(std::array<Call, 2>{})));
    const PipelineId pipeline =
        must(device.tables().add(Pipeline{must(device.create_shader({.vertex = {"-"}, .fragment = {"-"}}))}));
    Frame frame(device);
    for (const std::uint32_t offset : {0U, 4U}) {
        frame.begin();
        const Geometry geometry{.buffers = {buffer, buffer}, .indirect = {calls, offset, 2}};
        frame.add_pass({.view = {.size = {4, 4}}})
            .add_bucket()
            .recorder()
            .submit(0, {pipeline, {}, must(device.tables().add(geometry))});
        EXPECT_EQ(device.update(calls, 0, bytes_of(0)).error(), Error::resource_queued);
        EXPECT_EQ(frame.end().error(), offset == 0 ? Error::none : Error::invalid_argument);
    }
}

TEST_F(GpuWork, TimesAreThoseOfTheLatestWholeFrameWithFlushesAddedUp) {
    frame.options().gpu_times = true;
    const auto run_frame = [&](std::string_view name) {
        frame.begin();
        Pass& first = frame.add_pass({.name = name, .view = {.size = {4, 4}}});
        Pass& second = frame.add_pass({.name = "b", .view = {.size = {4, 4}}});
        return second.flush().ok() && first.finish().ok() && frame.end().ok();
    };
    ASSERT_TRUE(run_frame("a"));
    EXPECT_EQ(times(), "0 ago:");
    backend.finished = 5;
    ASSERT_TRUE(run_frame("a name too long for a small string"));
    EXPECT_EQ(times(), "1 ago: a=2 b=4");
    ASSERT_TRUE(run_frame("c"));
    EXPECT_EQ(times(), "2 ago: a=2 b=4");
    backend.finished = 7;
    ASSERT_TRUE(run_frame("d"));
    EXPECT_EQ(times(), "2 ago: a name too long for a small string=5 b=10");
    backend.finished = 99;
    EXPECT_EQ(allocations_in([&] { run_frame("e"); }), 0U);
    EXPECT_EQ(times(), "0 ago: e=14 b=28");

    backend.abilities.gpu_times = false;
    EXPECT_EQ(run([](Recorder&) {}).error(), Error::missing_feature);
}

}  // namespace
}  // namespace drawq::test
