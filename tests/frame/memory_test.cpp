#include <random>

#include "core/allocations.hpp"
#include "drawq/device.hpp"
#include "support/replay.hpp"

namespace drawq::test {
namespace {

class FrameMemory : public testing::Test {
protected:
    FrameMemory() {
        const Shader shader = must(device.create_shader({.vertex = {"-"}, .fragment = {"-"}}));
        const PipelineId pipeline = must(device.tables().add(
            Pipeline{.shader = shader, .instance = {sizeof(Tag)}, .merges = Merges::all}));
        for (std::uint32_t i = 0; i < draws.size(); ++i)
            draws[i] = {pipeline, {}, must(device.tables().add(Geometry{{}, i, 3}))};
    }

    void record(Frame& frame, std::uint32_t count, std::uint32_t seed) {
        std::minstd_rand random(seed);
        frame.begin();
        Pass& pass = frame.add_pass({.name = "a name too long for a small string",
                                     .view = {.size = {99, 99}, .uniforms = bytes_of(seed)}});
        Bucket& opaque = pass.add_bucket({.recorders = 4});
        Recorder& overlay = pass.add_bucket({.order = Order::as_submitted, .is_2d = true}).recorder();
        Recorder& shadow = pass.add_bucket({.decode =
                                                [this](std::span<const std::uint64_t> keys, Recorder& out) {
                                                    for (const std::uint64_t key : keys)
                                                        submit_tag(out, 0, draws[key >> 32], 0);
                                                }})
                               .recorder();
        for (std::uint32_t i = 0; i < count; ++i) {
            const std::uint64_t key = std::uint64_t{i % 5} << 32 | random();
            submit_tag(opaque.recorder(i % 4), key, draws[i % 5], i);
            shadow.submit(key);
            if (i < 500)
                overlay.submit(0, draws[i % 5], bytes_of(Tag{}), {0, 0, 1 + static_cast<float>(i % 9), 5});
        }
        overlay.submit(0, [] {});
        failures += frame.end().ok() ? 0 : 1;
    }

    NullDevice device;
    std::array<Draw, 5> draws;
    int failures = 0;
};

TEST_F(FrameMemory, AWarmFrameAllocatesNothing) {
    const ParallelFor backwards = [](std::size_t count, const Job& job) {
        while (count != 0) job(--count);
    };
    for (const FrameOptions& options : {FrameOptions{}, {.reuse_order = true, .parallel_for = backwards}}) {
        Frame frame(device, options);
        record(frame, 70'000, 1);
        EXPECT_EQ(allocations_in([&] { record(frame, 70'000, 2); }), 0U);
        EXPECT_EQ(allocations_in([&] { record(frame, 3'000, 3); }), 0U);
        EXPECT_EQ(frame.stats().submitted, 6'500U);
    }
    EXPECT_EQ(failures, 0);
}

TEST_F(FrameMemory, ComesFromTheUsersResourceAndGoesBackOnTrim) {
    struct Ledger : std::pmr::memory_resource {
        void* do_allocate(std::size_t size, std::size_t alignment) override {
            held += size;
            return std::pmr::new_delete_resource()->allocate(size, alignment);
        }
        void do_deallocate(void* memory, std::size_t size, std::size_t alignment) override {
            held -= size;
            std::pmr::new_delete_resource()->deallocate(memory, size, alignment);
        }
        [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
            return this == &other;
        }
        std::size_t held = 0;
    } ledger;
    Frame frame(device, {}, &ledger);
    record(frame, 5000, 1);
    EXPECT_GT(ledger.held, 5000 * sizeof(Tag));
    frame.trim();
    EXPECT_EQ(ledger.held, 0U);
    record(frame, 10, 1);
    EXPECT_EQ(failures, 0);
}

TEST_F(FrameMemory, ReservedRecordersDoNotGrow) {
    Frame frame(device);
    frame.begin();
    Recorder& recorder = frame.add_pass(plain_pass).add_bucket().recorder();
    submit_tag(recorder, 0, draws[0], 0);
    frame.reserve(1000, 1000 * sizeof(Tag));
    EXPECT_EQ(allocations_in([&] {
                  for (std::uint32_t i = 1; i < 1000; ++i) submit_tag(recorder, i, draws[0], i);
              }),
              0U);
    EXPECT_OK(frame.end());
    EXPECT_EQ(frame.stats().vertices, 3000U);
}

}  // namespace
}  // namespace drawq::test
