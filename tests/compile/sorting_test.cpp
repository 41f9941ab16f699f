#include <numeric>
#include <thread>

#include "support/replay.hpp"

namespace drawq::test {
namespace {

using Ids = std::vector<std::uint32_t>;

class Ordering : public testing::Test {
protected:
    Bucket& begin(const BucketDesc& desc = {}) {
        frame.begin();
        return frame.add_pass(plain_pass).add_bucket(desc);
    }
    Ids finish() {
        EXPECT_OK(frame.end());
        return backend.ids();
    }
    static Ids counting(std::size_t count) {
        Ids ids(count);
        std::iota(ids.begin(), ids.end(), 0U);
        return ids;
    }

    ReplayBackend backend;
    Frame frame{backend};
    const std::array<Draw, 2> draws{backend.plain_draw(1), backend.plain_draw(2)};
};

TEST_F(Ordering, EqualKeysKeepTheirPlacesHoweverMany) {
    for (const std::uint32_t count : {1000U, 2049U, 70'000U}) {
        Recorder& recorder = begin().recorder();
        for (std::uint32_t i = 0; i < count; ++i) submit_tag(recorder, 5, draws[i % 2], i);
        EXPECT_TRUE(finish() == counting(count));
        EXPECT_EQ(frame.stats().draw_calls, count);
    }
}

TEST_F(Ordering, TiesFallByRecorderWhicheverFinishesFirst) {
    Ids turns{0, 1, 2};
    do {
        Bucket& bucket = begin({.recorders = 3});
        for (const std::uint32_t job : turns)
            std::thread([&] { submit_tag(bucket.recorder(job), 7, draws[0], job); }).join();
        EXPECT_EQ(finish(), counting(3));
    } while (std::next_permutation(turns.begin(), turns.end()));
}

TEST_F(Ordering, EachBucketHasItsOwnOrderAndComesInTurn) {
    frame.begin();
    Pass& pass = frame.add_pass(plain_pass);
    const auto descending = [](const RecordedDraw& a, const RecordedDraw& b) {
        return a.data[0] > b.data[0];
    };
    for (const BucketDesc& desc : {BucketDesc{},
                                   {.order = Order::as_submitted},
                                   {.order = Order::by_comparator, .less = descending},
                                   {.layout = {.sorted_bits = {0, 2}}}}) {
        Recorder& recorder = pass.add_bucket(desc).recorder();
        for (const std::uint32_t id : {3U, 1U, 2U}) submit_tag(recorder, id, draws[0], id);
    }
    EXPECT_EQ(finish(), (Ids{1, 2, 3, 3, 1, 2, 3, 2, 1, 1, 3, 2}));
}

TEST_F(Ordering, WideKeysCountInBothHalves) {
    Bucket& bucket = begin({.layout = {.bits = 128}, .recorders = 2});
    bucket.recorder(0).submit(Key128{2, 0}, draws[0], bytes_of(Tag{3}));
    bucket.recorder(1).submit(Key128{1, 9}, [] {});
    bucket.recorder(1).submit(Key128{1, 8}, draws[0], bytes_of(Tag{1}));
    EXPECT_EQ(finish(), (Ids{1, 0, 3}));
}

TEST_F(Ordering, AKeyCanBeTheWholeDraw) {
    const auto decode = [&](std::span<const std::uint64_t> keys, Recorder& out) {
        for (const std::uint64_t key : keys) submit_tag(out, 0, draws[0], key & 0xFF);
    };
    Bucket& bucket = begin({.layout = {.sorted_bits = {0, 0xFF00}}, .recorders = 2, .decode = decode});
    bucket.recorder(1).submit(0x0201);
    bucket.recorder(0).submit(0x0209);
    bucket.recorder(1).submit(0x0105);
    EXPECT_EQ(finish(), (Ids{5, 9, 1}));
    EXPECT_EQ(frame.stats().draw_calls, 1U);
}

TEST_F(Ordering, NoBatchCrossesACallback) {
    for (const bool is_2d : {false, true}) {
        Recorder& recorder = begin({.is_2d = is_2d}).recorder();
        recorder.submit(3, draws[0], bytes_of(Tag{2}), {50, 50, 60, 60});
        recorder.submit(2, [] {});
        recorder.submit(1, draws[0], bytes_of(Tag{1}), {0, 0, 10, 10});
        EXPECT_EQ(finish(), (Ids{1, 0, 2}));
        EXPECT_EQ(frame.stats().draw_calls, 2U);
        EXPECT_EQ(frame.stats().submitted, 2U);
    }
}

TEST_F(Ordering, FlushingHandsOverChunksBetweenOnePairOfHooks) {
    std::string log;
    const auto note = [&](char mark) {
        return [&, mark] {
            log += mark + std::to_string(backend.drawn.size());
            return Status();
        };
    };
    frame.begin();
    Pass& pass = frame.add_pass(
        {.view = plain_pass.view, .clear = {{{0, 0, 0, 0}}}, .begin = note('b'), .end = note('e')});
    Recorder& recorder = pass.add_bucket().recorder();
    for (const std::uint32_t id : {4U, 3U}) submit_tag(recorder, id, draws[0], id);
    EXPECT_OK(pass.flush());
    EXPECT_EQ(backend.ids(), (Ids{3, 4}));
    for (const std::uint32_t id : {2U, 1U}) submit_tag(recorder, id, draws[0], id);
    EXPECT_EQ(finish(), (Ids{3, 4, 1, 2}));
    EXPECT_EQ(log, "b0e4");
    EXPECT_EQ(backend.clears, (std::vector{true, false}));
}

// Every bucket of a frame sorts in the same memory, which then holds the calls.
TEST_F(Ordering, AnOrderOutlastsThePassesThatItsHookFinishes) {
    constexpr std::uint32_t count = 300;
    const auto fill = [&](Pass& pass, const BucketDesc& desc, std::uint32_t first) {
        Recorder& recorder = pass.add_bucket(desc).recorder();
        for (std::uint32_t i = 0; i < count; ++i) {
            const std::uint32_t id = first + i * 77 % count;
            submit_tag(recorder, id, draws[id % 2], id);
        }
    };
    const auto less = [](const RecordedDraw& a, const RecordedDraw& b) { return a.key.low < b.key.low; };
    const BucketDesc compared{.order = Order::by_comparator, .less = less};
    const auto finish_another = [&] {
        Pass& inner = frame.add_pass(plain_pass);
        fill(inner, {}, 0);
        frame.reserve(9000, 0);
        return inner.finish();
    };
    for (const SortMethod method : {SortMethod::automatic, SortMethod::comparison, SortMethod::radix}) {
        for (const bool swapped : {false, true}) {
            frame.options().sort_method = method;
            frame.begin();
            Pass& pass = frame.add_pass({.view = plain_pass.view, .begin = finish_another});
            fill(pass, swapped ? compared : BucketDesc{}, count);
            fill(pass, swapped ? BucketDesc{} : compared, 2 * count);
            pass.add_bucket().recorder().submit(0, [&] { frame.reserve(9000, 0); });
            Ids expected = counting(std::size_t{3} * count);
            expected.push_back(0);
            EXPECT_EQ(finish(), expected);
        }
    }
}

TEST_F(Ordering, PassesRunAsTheyFinish) {
    submit_tag(begin().recorder(), 0, draws[0], 1);
    Pass& second = frame.add_pass(plain_pass);
    submit_tag(second.add_bucket().recorder(), 0, draws[0], 2);
    EXPECT_OK(second.finish());
    EXPECT_EQ(backend.ids(), Ids{2});
    EXPECT_EQ(finish(), (Ids{2, 1}));
}

TEST_F(Ordering, ScissorsAreCutToTheViewport) {
    Recorder& recorder = begin().recorder();
    Draw draw = draws[0];
    for (const Rect scissor :
         {Rect{-10, 90, 30, 30}, {INT32_MAX, INT32_MIN, INT32_MAX, INT32_MAX}, {5, 5, -3, 4}}) {
        draw.scissor = scissor;
        submit_tag(recorder, 0, draw, 1);
    }
    finish();
    EXPECT_EQ(backend.drawn.at(0).scissor, (Rect{0, 90, 20, 10}));
    EXPECT_EQ(backend.drawn.at(1).scissor, (Rect{100, 0, 0, 0}));
    EXPECT_EQ(backend.drawn.at(2).scissor, (Rect{5, 5, 0, 4}));
}

TEST_F(Ordering, EqualDrawsAreInstancedAndRangesShareACall) {
    const auto calls = [&](const Capabilities& abilities, const Pipeline& pipeline) {
        backend.abilities = abilities;
        Recorder& recorder = begin().recorder();
        for (std::uint32_t i = 0; i < 1200; ++i) {
            submit_tag(recorder, i % 3,
                       {must(backend.tables().add(pipeline)), draws[0].material, backend.add_geometry(i % 3)},
                       i);
        }
        finish();
        EXPECT_EQ(frame.stats().vertices, 3600U);
        return frame.stats().draw_calls;
    };
    const Capabilities all{.instancing = true, .multi_draw = true};
    const Pipeline merging{.instance = {sizeof(Tag)}, .merges = Merges::all};
    EXPECT_EQ(calls(all, merging), 1U);
    EXPECT_EQ(calls({.instancing = true}, merging), 3U);
    EXPECT_EQ(calls({}, merging), 1200U);
    EXPECT_EQ(calls(all, {.instance = {sizeof(Tag)}}), 1200U);
    EXPECT_EQ(calls(all, {.instance = {sizeof(Tag)}, .merges = Merges::all, .reads_target = true}), 1200U);
}

}  // namespace
}  // namespace drawq::test
