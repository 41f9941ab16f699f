#include "drawq/runtime_layout.hpp"

#include <gtest/gtest.h>

#include <random>

#include "drawq/layout.hpp"

namespace drawq {
namespace {

using EveryKind =
    Layout<Key128, field::Signed<"layer", 7, Direction::descending>, field::Selector<"kind", 3, 5>,
           field::Float<"depth", 20>, field::Quantised<"near", 11, Direction::descending>,
           field::FloatBits<"distance">, field::Unsigned<"mesh", 30>, field::Payload<"object", 9>>;

TEST(RuntimeLayout, GivesTheKeysAndOverflowsOfTheSameLayoutAsAType) {
    const Result<RuntimeLayout> layout = RuntimeLayout::create(128, EveryKind::view().fields);
    ASSERT_TRUE(layout.ok());
    EXPECT_EQ(layout->view().sorted_bits, EveryKind::view().sorted_bits);
    std::mt19937 random(1);
    int overflows = 0;
    std::vector<FieldNumber> all_values;
    std::vector<Key128> all_keys;
    for (int round = 0; round < 2000; ++round) {
        const std::int64_t layer = static_cast<std::int64_t>(random() % 140) - 70;
        const auto depth = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
        const float fraction = static_cast<float>(random() % 1200) / 1000 - 0.1F;
        const std::uint64_t mesh = random() % (1U << 30);
        const std::uint64_t object = random() % 560;
        const Packed<Key128> expected = EveryKind::pack(layer, depth, fraction, depth, mesh, object);
        const std::array<FieldNumber, 6> values{
            {{.i = layer}, {.f = depth}, {.f = fraction}, {.f = depth}, {.u = mesh}, {.u = object}}};
        Key128 key;
        const Status status = layout->pack(values, {&key, 1});
        ASSERT_EQ(status.ok(), expected.overflow == nullptr);
        if (!status.ok()) {
            ++overflows;
            EXPECT_NE(status.message().find(expected.overflow), std::string::npos);
            continue;
        }
        EXPECT_EQ(key, expected.key);
        all_values.insert(all_values.end(), values.begin(), values.end());
        all_keys.push_back(key);
        EXPECT_EQ(layout->get(key, 0)->i, layer);
        EXPECT_EQ(layout->get(key, 3)->f, EveryKind::get<"near">(key));
        EXPECT_EQ(*layout->patch(key, 4, {.f = fraction}), EveryKind::patch<"distance">(key, fraction).key);
    }
    EXPECT_GT(overflows, 100);

    std::vector<Key128> at_once(all_keys.size(), {1, 1});
    EXPECT_TRUE(layout->pack(all_values, at_once).ok());
    EXPECT_EQ(at_once, all_keys);
    all_values.back().u = 512;
    EXPECT_EQ(layout->pack(all_values, at_once).error(), Error::key_overflow);
    EXPECT_EQ(at_once.front(), Key128{});
}

}  // namespace
}  // namespace drawq
