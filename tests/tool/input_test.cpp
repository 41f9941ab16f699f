#include "scene/input.hpp"

#include "support/expect.hpp"

namespace drawq::tool {
namespace {

TEST(InputKind, KnowsTheDemos) {
    EXPECT_EQ(test::must(input_kind("demo:sprites")), InputKind::sprites_demo);
    EXPECT_EQ(test::must(input_kind("demo:inventory")), InputKind::inventory_demo);
    EXPECT_EQ(test::must(input_kind("demo:city")), InputKind::city_demo);
    EXPECT_EQ(input_kind("demo:town").status().error(), Error::invalid_argument);
}

}  // namespace
}  // namespace drawq::tool
