// What the compiler does to 2D draws before the planner sees them, and where it puts records.
#include "support/replay.hpp"

namespace drawq::test {
namespace {

class Planned : public testing::Test {
protected:
    /// Draws with two states in turn, each `step` below the last.
    std::uint64_t calls_for_rows(float first, float step) {
        frame.begin();
        Recorder& recorder = frame.add_pass(plain_pass).add_bucket({.is_2d = true}).recorder();
        for (std::uint32_t i = 0; i < 10; ++i) {
            const float top = first + step * static_cast<float>(i);
            recorder.submit(0, backend.plain_draw(1 + i % 2), bytes_of(Tag{i}), {-50, top, 150, top + step});
        }
        EXPECT_OK(frame.end());
        return frame.stats().draw_calls;
    }

    /// 100 boxes, each `margin` inside a scissor of its own.
    std::uint64_t calls_for_boxes(float margin, Merges merges = Merges::all) {
        frame.begin();
        Recorder& recorder = frame.add_pass(plain_pass).add_bucket({.is_2d = true}).recorder();
        for (std::int32_t i = 0; i < 100; ++i) {
            Draw draw = backend.plain_draw();
            draw.pipeline = backend.add_pipeline(1, sizeof(Tag), merges);
            draw.scissor = {i % 10 * 10, i / 10 * 10, 10, 10};
            const auto x = static_cast<float>(draw.scissor.x);
            const auto y = static_cast<float>(draw.scissor.y);
            recorder.submit(0, draw, bytes_of(Tag{}),
                            {x + margin, y + margin, x + 10 - margin, y + 10 - margin});
        }
        EXPECT_OK(frame.end());
        return frame.stats().draw_calls;
    }

    ReplayBackend backend;
    Frame frame{backend};
};

TEST_F(Planned, OnlyRowsThatMeetBetweenPixelsPassEachOther) {
    EXPECT_EQ(calls_for_rows(0, 8), 2U);
    EXPECT_EQ(calls_for_rows(0.0001F, 8), 2U);
    for (const float first : {0.5F, 0.5F + 1.0F / 512, 0.25F, 1.0F / 32})
        EXPECT_EQ(calls_for_rows(first, 8), 10U) << first;
}

TEST_F(Planned, AScissorThatCutsNothingCostsNoCall) {
    for (const Batching batching : {Batching::none, Batching::reorder}) {
        frame.options().batching = batching;
        EXPECT_EQ(calls_for_boxes(0.5F), batching == Batching::none ? 100U : 1U);
        EXPECT_EQ(backend.drawn[55].scissor, (Rect{0, 0, 100, 100}));
    }
    // These bounds may have been cut to the scissor, and these say nothing of where the shader draws.
    EXPECT_EQ(calls_for_boxes(0), 100U);
    EXPECT_EQ(calls_for_boxes(1, {.adjacent = true}), 100U);
}

TEST_F(Planned, AListThatIsCutAtItsEndsStillSharesOneCall) {
    frame.begin();
    Recorder& recorder = frame.add_pass(plain_pass).add_bucket({.is_2d = true}).recorder();
    Draw draw = backend.plain_draw();
    draw.scissor = {0, 15, 100, 60};
    for (const float top : {10.0F, 30.0F, 50.0F, 70.0F})
        recorder.submit(0, draw, bytes_of(Tag{}), {5, top, 9, top + 25});
    EXPECT_OK(frame.end());
    EXPECT_EQ(frame.stats().draw_calls, 1U);
}

/// Notes the first byte of each instance and record, and the page that is bound.
class RecordReader final : public Backend, CommandVisitor {
public:
    [[nodiscard]] Capabilities capabilities() const override { return {.instancing = true, .records = true}; }
    Result<CallCounts> execute(const CommandList& list) override {
        data_ = list.data();
        list.visit(*this);
        return CallCounts{};
    }

    std::string letters;
    TextureBinding bound;

private:
    void bind_pipeline(PipelineId, const Pipeline&, std::uint32_t) override {}
    void bind_texture(std::uint32_t, const TextureBinding& binding) override { bound = binding; }
    void bind_data(std::size_t offset) override { offset_ = offset; }
    void set_scissor(const Rect&) override {}
    void draw(const Call& call) override { note(call.first_instance, call.instance_count, 4); }
    void draw_quads(std::uint32_t first, std::uint32_t count) override {
        EXPECT_EQ(offset_ % 16, 0U);
        note(first, count, 16);
    }
    void note(std::size_t first, std::size_t count, std::size_t size) {
        ASSERT_LE(offset_ + (first + count) * size, data_.size());
        for (std::size_t i = first; i < first + count; ++i)
            letters += static_cast<char>(data_[offset_ + i * size]);
    }

    std::span<const std::byte> data_;
    std::size_t offset_ = 0;
};

TEST(Records, ArePaddedTo16BytesInAnyBucketFreshOrKept) {
    RecordReader reader;
    Tables& tables = reader.tables();
    const TextureBinding picture{Texture{1}, {.magnify = Filter::linear}, Texture{2}};
    const Draw record{
        must(tables.add(Pipeline{.feed = Feed::records, .instance = {16}, .merges = Merges::all})),
        must(tables.add(Material{{&picture, 1}}))};
    const Draw instance{
        must(tables.add(Pipeline{.instance = {4}})), {}, must(tables.add(Geometry{.count = 3}))};
    const auto fill = [&](Pass& pass) {
        for (const bool is_2d : {false, true, false}) {
            Recorder& recorder = pass.add_bucket({.is_2d = is_2d}).recorder();
            for (const char letter : std::string_view("AbCDefGh")) {
                const std::array<char, 16> data{letter};
                recorder.submit(0, letter < 'a' ? record : instance,
                                bytes_of(data).first(letter < 'a' ? 16 : 4));
            }
        }
    };
    Frame frame(reader);
    frame.begin();
    Pass& level = frame.add_pass(plain_pass);
    fill(level);
    Pass& pass = frame.add_pass(plain_pass);
    fill(pass);
    pass.add_kept(must(level.keep()));
    fill(pass);
    EXPECT_OK(frame.end());
    std::string wanted;
    for (int i = 0; i < 9; ++i) wanted += "AbCDefGh";
    EXPECT_EQ(reader.letters, wanted);
    EXPECT_EQ(reader.bound, (TextureBinding{Texture{2}, picture.sampler}));
}

}  // namespace
}  // namespace drawq::test
