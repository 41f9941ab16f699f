#include <gtest/gtest.h>

#include "drawq/router.hpp"
#include "support/paint_order.hpp"

namespace drawq::selector_test {
namespace {

using Numbers = test::PaintOrder::Numbers;

using Solid = Layout<std::uint64_t, field::Unsigned<"layer", 4>, field::Selector<"kind", 2, 0>,
                     field::Unsigned<"material", 20>, field::Float<"depth", 16>>;
using Blended = Layout<std::uint64_t, field::Unsigned<"layer", 4>, field::Selector<"kind", 2, 1>,
                       field::Float<"depth", 32, Direction::descending>>;
using Either = OneOf<Solid, Blended>;

constexpr std::uint64_t third_kind = std::uint64_t{2} << 58;

class Selectors : public testing::Test {
protected:
    Selectors() { frame.begin(); }

    test::PaintOrder backend;
    Frame frame{backend};
    const Draw draw = backend.numbered_draw();
};

TEST_F(Selectors, ChooseWhatTheLowerBitsMean) {
    EXPECT_EQ(describe(Either::view(), {.low = Solid::pack(3, 9, 2.0F).key}),
              "layer=3 kind=0 material=9 depth=2");
    EXPECT_EQ(describe(Either::view(), {.low = Blended::pack(3, 0.1F).key}), "layer=3 kind=1 depth=0.1");
    EXPECT_EQ(describe(Blended::view(), {.low = Blended::pack(3, 0.1F).key}), "layer=3 kind=1 depth=0.1");
    EXPECT_EQ(describe(Either::view(), {.low = third_kind}), "kind=2");
    EXPECT_STREQ(Solid::pack(0, 1 << 20, 0.0F).overflow, "material");
}

TEST_F(Selectors, LetLayoutsShareABucket) {
    Recorder& recorder = test::PaintOrder::add_pass(frame).add_bucket({.layout = Either::view()}).recorder();
    recorder.submit(Solid::pack(1, 0, 1.0F), draw, bytes_of(4U));
    recorder.submit(Blended::pack(0, 1.0F), draw, bytes_of(3U));
    recorder.submit(Blended::pack(0, 9.0F), draw, bytes_of(2U));
    recorder.submit(Solid::pack(0, 5, 9.0F), draw, bytes_of(1U));
    recorder.submit(Solid::pack(0, 5, 1.0F), draw, bytes_of(0U));
    ASSERT_OK(frame.end());
    EXPECT_EQ(backend.numbers, (Numbers{0, 1, 2, 3, 4}));
}

TEST_F(Selectors, RouteDrawsToBuckets) {
    Pass& pass = test::PaintOrder::add_pass(frame);
    Bucket& solid = pass.add_bucket({.name = "solid", .layout = Solid::view()});
    Bucket& blended = pass.add_bucket({.name = "blended", .layout = Blended::view()});
    const Router<Either> router(solid.recorder(), blended.recorder());
    router.submit(Blended::pack(0, 4.0F), draw, bytes_of(1U));
    router.submit(Solid::pack(15, 2, 4.0F), draw, bytes_of(0U));
    ASSERT_OK(frame.end());
    // In one bucket, the layers would have put these the other way round.
    EXPECT_EQ(backend.numbers, (Numbers{0, 1}));
}

TEST_F(Selectors, AKeyWithNoRouteIsAnError) {
    Recorder& recorder = test::PaintOrder::add_pass(frame).add_bucket({.layout = Either::view()}).recorder();
    Router<Either>(recorder, recorder).submit(third_kind, draw, bytes_of(0U));
    EXPECT_EQ(frame.end().error(), Error::invalid_argument);
}

TEST_F(Selectors, AnOverflowIntoTheSelectorIsReportedAsAnOverflow) {
    Recorder& recorder = test::PaintOrder::add_pass(frame).add_bucket({.layout = Either::view()}).recorder();
    Router<Either>(recorder, recorder).submit(Solid::pack(0, 3 << 20, 0.0F), draw, bytes_of(0U));
    EXPECT_EQ(frame.end().error(), Error::key_overflow);
}

}  // namespace
}  // namespace drawq::selector_test
