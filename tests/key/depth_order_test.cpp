// Faults of order that other renderers have shipped, checked on what a back end receives.
#include <gtest/gtest.h>

#include <limits>

#include "drawq/presets.hpp"
#include "support/paint_order.hpp"

namespace drawq::depth_order_test {
namespace {

using Numbers = test::PaintOrder::Numbers;

class DepthOrder : public testing::Test {
protected:
    // Draw i has key i, the number i, and the state `draws[i]` or else a plain one.
    Status paint(const LayoutView& layout, const std::vector<Packed<std::uint64_t>>& keys,
                 const std::vector<Draw>& draws = {}) {
        frame.begin();
        Recorder& recorder = test::PaintOrder::add_pass(frame).add_bucket({.layout = layout}).recorder();
        for (std::uint32_t i = 0; i < keys.size(); ++i) {
            recorder.submit(keys[i], draws.empty() ? plain : draws[i], bytes_of(i));
        }
        return frame.end();
    }

    Numbers back_to_front(std::initializer_list<float> depths, const std::vector<Draw>& draws = {}) {
        std::vector<Packed<std::uint64_t>> keys;
        for (const float depth : depths) keys.push_back(preset::Transparent::pack(0, depth));
        EXPECT_OK(paint(preset::Transparent::view(), keys, draws));
        return backend.numbers;
    }

    static Packed<std::uint64_t> opaque_key(const Draw& draw, float depth) {
        return preset::Opaque::pack(0, draw.pipeline, draw.material, draw.geometry, depth);
    }

    test::PaintOrder backend;
    Frame frame{backend};
    const Draw plain = backend.numbered_draw();
};

TEST_F(DepthOrder, CloseTransparentDepthsStayApart) {
    EXPECT_EQ(back_to_front({10.00F, 10.05F, 10'000.0F}), (Numbers{2, 1, 0}));
}

TEST_F(DepthOrder, NanIsFarthestAndZerosTie) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    constexpr float infinity = std::numeric_limits<float>::infinity();
    EXPECT_EQ(back_to_front({3, nan, 1, infinity, -0.0F, 0.0F}), (Numbers{1, 3, 0, 2, 4, 5}));
    EXPECT_EQ(back_to_front({0.0F, -0.0F, -nan, nan}), (Numbers{2, 3, 0, 1}));
}

TEST_F(DepthOrder, NegativeDepthIsNearest) {
    EXPECT_EQ(back_to_front({2, -1, 5}), (Numbers{2, 0, 1}));
    ASSERT_OK(
        paint(preset::Opaque::view(), {opaque_key(plain, 2), opaque_key(plain, 5), opaque_key(plain, -1)}));
    EXPECT_EQ(backend.numbers, (Numbers{2, 0, 1}));
}

TEST_F(DepthOrder, StateNeverOutranksTransparentDepth) {
    const Draw alpha = backend.numbered_draw(blend::alpha);
    const Draw additive = backend.numbered_draw(blend::additive);
    EXPECT_EQ(back_to_front({1, 9, 5}, {alpha, alpha, additive}), (Numbers{1, 2, 0}));
    EXPECT_EQ(frame.stats().draw_calls, 3U);
}

TEST_F(DepthOrder, OpaqueDrawsOfOneMeshMeetWhateverTheirDepth) {
    const Draw other = backend.numbered_draw(blend::none, 1);
    ASSERT_OK(
        paint(preset::Opaque::view(),
              {opaque_key(plain, 40), opaque_key(other, 30), opaque_key(plain, 20), opaque_key(other, 10)},
              {plain, other, plain, other}));
    EXPECT_EQ(backend.numbers, (Numbers{2, 0, 3, 1}));
    EXPECT_EQ(frame.stats().draw_calls, 2U);
}

TEST_F(DepthOrder, AnOverflowStopsThePassAndTheNextFrameWorks) {
    const Status status = paint(preset::Transparent::view(), {preset::Transparent::pack(40'000, 1.0F)});
    EXPECT_EQ(status.error(), Error::key_overflow);
    EXPECT_NE(status.message().find("priority"), std::string::npos) << status.message();
    EXPECT_EQ(backend.numbers, Numbers{});
    EXPECT_EQ(back_to_front({1, 2}), (Numbers{1, 0}));
}

}  // namespace
}  // namespace drawq::depth_order_test
