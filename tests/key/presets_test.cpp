// Each preset against a comparator written from its description, on input with many ties.
#include "drawq/presets.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <random>

#include "drawq/sort.hpp"

namespace drawq::presets_test {
namespace {

using Indices = std::vector<std::uint32_t>;

struct Sample {
    std::uint32_t a, b, c;
    int priority;
    float depth;
    bool masked, background;
};

// `limit` is the greatest value of a, b and c.
std::vector<Sample> samples(std::uint32_t limit) {
    std::mt19937 random(limit);
    const auto pick = [&random](const auto& values) { return values.at(random() % values.size()); };
    const std::array<std::uint32_t, 5> numbers{0, 1, limit / 2, limit / 2 + 1, limit};
    const std::array priorities{-32768, -1, 0, 1, 32767};
    const float infinity = std::numeric_limits<float>::infinity();
    const std::array depths{-infinity, -7.5F, -0.0F, 0.0F, 0.25F, 0.75F, 10.0F, 10.05F, 1e30F, infinity};
    std::vector<Sample> all(2000);
    for (Sample& sample : all) {
        sample = {pick(numbers), pick(numbers),     pick(numbers),    pick(priorities),
                  pick(depths),  random() % 2 == 0, random() % 2 == 0};
    }
    return all;
}

template <class Less>
Indices stable_order(const std::vector<Sample>& all, Less less) {
    Indices order(all.size());
    std::iota(order.begin(), order.end(), 0U);
    std::stable_sort(order.begin(), order.end(), [&](auto x, auto y) { return less(all[x], all[y]); });
    return order;
}

template <class Preset, class Pack>
Indices key_order(const std::vector<Sample>& all, Pack pack) {
    std::vector<typename Preset::Key> keys;
    for (const Sample& sample : all) {
        EXPECT_EQ(pack(sample).overflow, nullptr);
        keys.push_back(pack(sample).key);
    }
    Sorter sorter;
    std::span<const std::uint32_t> order;
    if constexpr (Preset::view().bits == 64) {
        order = sorter.sort(keys, Preset::view().sorted_bits.low);
    } else {
        order = sorter.sort(keys, Preset::view().sorted_bits);
    }
    return {order.begin(), order.end()};
}

// `rank` gives the tuple that a sample should be sorted by.
template <class Preset, class Pack, class Rank>
void expect_order(std::uint32_t limit, Pack pack, Rank rank) {
    const std::vector<Sample> all = samples(limit);
    EXPECT_EQ(key_order<Preset>(all, pack),
              stable_order(all, [&](const Sample& x, const Sample& y) { return rank(x) < rank(y); }));
}

TEST(Presets, OpaqueIsStateThenCoarseDepth) {
    expect_order<preset::Opaque>(
        0x3'FFFF, [](const Sample& s) { return preset::Opaque::pack(s.masked, s.a >> 6, s.b, s.c, s.depth); },
        [](const Sample& s) {
            return std::tuple(s.masked, s.a >> 6, s.b, s.c, s.depth == 10.05F ? 10.0F : s.depth);
        });
}

TEST(Presets, TransparentIsPriorityThenFarToNear) {
    expect_order<preset::Transparent>(
        1, [](const Sample& s) { return preset::Transparent::pack(s.priority, s.depth); },
        [](const Sample& s) { return std::tuple(s.priority, -s.depth); });
}

TEST(Presets, ShadowDoesNotSortItsObject) {
    expect_order<preset::Shadow>(
        0x3'FFFF, [](const Sample& s) { return preset::Shadow::pack(s.a >> 6, s.b, s.depth, s.c << 6); },
        [](const Sample& s) { return std::tuple(s.a >> 6, s.b, std::clamp(s.depth, 0.0F, 1.0F)); });
}

TEST(Presets, SpriteIsLayerThenZ) {
    expect_order<preset::Sprite>(
        1, [](const Sample& s) { return preset::Sprite::pack(s.priority, s.depth); },
        [](const Sample& s) { return std::tuple(s.priority, s.depth); });
}

TEST(Presets, UnrealBasePassCutsTheVertexShaderHash) {
    expect_order<unreal::BasePass>(
        0xFFFF'FFFF, [](const Sample& s) { return unreal::base_pass_key(s.masked, s.background, s.a, s.b); },
        [](const Sample& s) { return std::tuple(s.masked, s.background, s.a, s.b % 65536); });
    EXPECT_EQ(unreal::base_pass_key(true, false, 0xAABB'CCDD, 0x1122'3344).key, 0x0002'AABB'CCDD'3344ULL);
    EXPECT_EQ(unreal::base_pass_key(false, true, 0, 0).key, 0x0001'0000'0000'0000ULL);
}

TEST(Presets, UnrealTranslucentTellsTheZerosApart) {
    expect_order<unreal::Translucent>(
        0xFFFF, [](const Sample& s) { return unreal::Translucent::pack(s.priority, s.depth, s.a); },
        [](const Sample& s) { return std::tuple(s.priority, -s.depth, std::signbit(s.depth), s.a); });
    EXPECT_EQ(unreal::Translucent::pack(0, 1.0F, 7).key, 0x8000'407F'FFFF'0007ULL);
    EXPECT_EQ(unreal::Translucent::pack(-32768, -1.0F, 0).key, 0x0000'BF80'0000'0000ULL);
    EXPECT_EQ(unreal::Translucent::pack(32767, 0.0F, 0).key, 0xFFFF'7FFF'FFFF'0000ULL);
    EXPECT_EQ(unreal::Translucent::pack(-1, -0.0F, 0).key, 0x7FFF'8000'0000'0000ULL);
}

TEST(Presets, UnrealGenericIsTwoHashes) {
    expect_order<unreal::Generic>(
        0xFFFF'FFFF, [](const Sample& s) { return unreal::Generic::pack(s.a, s.b); },
        [](const Sample& s) { return std::tuple(s.a, s.b); });
    EXPECT_EQ(unreal::Generic::pack(0xAABB'CCDD, 0x1122'3344).key, 0xAABB'CCDD'1122'3344ULL);
}

TEST(Presets, UnrealMeasuresDistanceInThreeWays) {
    const auto distance = [](unreal::SortPolicy policy) {
        return unreal::distance_rule(policy, {1, 1, 1}, {0, 0, 1}, {0, -1, 0}).depth({3, 4, 7});
    };
    EXPECT_EQ(distance(unreal::SortPolicy::distance), 7.0F);
    EXPECT_EQ(distance(unreal::SortPolicy::view_depth), 6.0F);
    EXPECT_EQ(distance(unreal::SortPolicy::along_axis), -3.0F);
}

cocos::Item cocos_item(const Sample& s) {
    return {s.a, cocos::hash(s.b >> 24, s.masked ? 255 : 0, s.background ? 1 : 0), s.depth, s.c};
}

template <class Preset, class Rank>
void expect_cocos_order(Packed<Key128> (*key)(const cocos::Item&),
                        bool (*less)(const cocos::Item&, const cocos::Item&), Rank rank) {
    const auto pack = [key](const Sample& s) { return key(cocos_item(s)); };
    expect_order<Preset>(0xFFFF'FFFF, pack, rank);

    std::vector<Sample> all = samples(0xFFFF'FFFF);
    for (std::size_t i = 0; i < all.size(); i += 7) all[i].depth = std::numeric_limits<float>::quiet_NaN();
    EXPECT_EQ(key_order<Preset>(all, pack), stable_order(all, [less](const Sample& x, const Sample& y) {
                  return less(cocos_item(x), cocos_item(y));
              }));
}

TEST(Presets, CocosOpaqueKeysAndComparatorAgree) {
    expect_cocos_order<cocos::Opaque>(cocos::opaque_key, cocos::opaque_less, [](const Sample& s) {
        return std::tuple(s.b >> 24, s.masked, s.background, s.depth, s.c);
    });
}

TEST(Presets, CocosTransparentKeysAndComparatorAgree) {
    expect_cocos_order<cocos::Transparent>(
        cocos::transparent_key, cocos::transparent_less,
        [](const Sample& s) { return std::tuple(s.a, s.b >> 24, s.masked, s.background, -s.depth, s.c); });
}

TEST(Presets, CocosHashOverflowsRatherThanSpills) {
    EXPECT_EQ(cocos::hash(0x12, 0x34, 0x56), 0x12'3456U);
    EXPECT_STREQ(cocos::opaque_key({.hash = cocos::hash(0, 256, 0)}).overflow, "hash");
    EXPECT_STREQ(cocos::transparent_key({.hash = cocos::hash(0, 0, 256)}).overflow, "hash");
}

}  // namespace
}  // namespace drawq::presets_test
