#include "drawq/layout.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <limits>
#include <random>

namespace drawq::layout_test {
namespace {

using U64 = std::uint64_t;
using Floats = std::numeric_limits<float>;

template <class Key, class... Fields>
concept Declarable = requires { typename Layout<Key, Fields...>; };

template <int Bits>
concept FloatWidth = requires { typename field::Float<"a", Bits>; };

template <std::uint32_t Value>
concept TwoBitSelector = requires { typename field::Selector<"a", 2, Value>; };

static_assert(Declarable<U64, field::Unsigned<"a", 40>, field::Unsigned<"b", 24>>);
static_assert(!Declarable<U64, field::Unsigned<"a", 40>, field::Unsigned<"b", 25>>);
static_assert(Declarable<Key128, field::Unsigned<"a", 64>, field::Payload<"b", 64>>);
static_assert(!Declarable<Key128, field::Unsigned<"a", 64>, field::Payload<"b", 64>, field::Signed<"c", 1>>);
static_assert(!Declarable<std::uint32_t, field::Unsigned<"a", 1>>);
static_assert(!Declarable<U64, field::Unsigned<"a", 1>, field::Signed<"a", 1>>);
static_assert(!Declarable<U64, field::Selector<"a", 1, 0>, field::Selector<"b", 1, 0>>);
static_assert(FloatWidth<10> && FloatWidth<32> && !FloatWidth<9> && !FloatWidth<33>);
static_assert(TwoBitSelector<3> && !TwoBitSelector<4>);

using Decal = Layout<std::uint64_t, field::Signed<"layer", 8>, field::Unsigned<"material", 16>,
                     field::Float<"depth", 24, Direction::descending>, field::Payload<"decal", 16>>;

TEST(Layout, PacksPatchesAndDecodes) {
    constexpr Packed<std::uint64_t> prebuilt = Decal::pack(-1, 7, 0.0F, 300);
    const Packed<std::uint64_t> key = Decal::patch<"depth">(prebuilt, 2.5F);
    EXPECT_EQ(Decal::get<"decal">(key.key), 300U);
    EXPECT_EQ(describe(Decal::view(), {.low = key.key}), "layer=-1 material=7 depth=2.5 decal=300");
    EXPECT_STREQ(Decal::pack(-1, 70'000, 0.0F, 300).overflow, "material");

    EXPECT_EQ(key.key, 0x7F'0007'3FDFFF'012CULL);
    EXPECT_EQ(key.overflow, nullptr);
    EXPECT_EQ(Decal::get<"layer">(key.key), -1);
    EXPECT_EQ(Decal::get<"depth">(key.key), 2.5F);
    EXPECT_EQ(decode(Decal::view(), {.low = key.key}),
              (std::vector<FieldValue>{
                  {"layer", std::int64_t{-1}}, {"material", U64{7}}, {"depth", 2.5F}, {"decal", U64{300}}}));
}

TEST(Layout, LeavesOnlyPayloadOutOfTheSortedBits) {
    EXPECT_EQ(Decal::view().bits, 64);
    EXPECT_EQ(Decal::view().sorted_bits.low, ~0xFFFFULL);
    using Wide = Layout<Key128, field::Unsigned<"a", 60>, field::Payload<"b", 8>, field::Unsigned<"c", 4>>;
    EXPECT_EQ(Wide::view().bits, 128);
    EXPECT_EQ(Wide::view().sorted_bits, (Key128{~0xFULL, ~0ULL >> 4}));
}

TEST(Layout, TakesBoolsEnumsAndIds) {
    enum class Stage : std::uint8_t { late = 3 };
    using Mixed = Layout<U64, field::Unsigned<"a", 4>, field::Unsigned<"b", 4>, field::Unsigned<"c", 8>>;
    const MaterialId id{(9U << MaterialId::index_bits) | 0x42};
    EXPECT_EQ(Mixed::pack(true, Stage::late, id).key >> 48, 0x1342U);
    EXPECT_EQ(Mixed::pack(true, Stage::late, id).overflow, nullptr);
}

template <class Kind, class Value>
bool fits(Value value) {
    return Layout<U64, Kind>::pack(value).overflow == nullptr;
}

TEST(Layout, RefusesEveryIntegerOutsideItsField) {
    for (int value = -300; value <= 300; ++value) {
        EXPECT_EQ((fits<field::Unsigned<"a", 8>>(value)), value >= 0 && value <= 255) << value;
        EXPECT_EQ((fits<field::Unsigned<"a", 8, Direction::descending>>(value)), value >= 0 && value <= 255);
        EXPECT_EQ((fits<field::Payload<"a", 8>>(value)), value >= 0 && value <= 255) << value;
        EXPECT_EQ((fits<field::Signed<"a", 8>>(value)), value >= -128 && value <= 127) << value;
        EXPECT_EQ((fits<field::Signed<"a", 8>>(static_cast<U64>(value))), value >= 0 && value <= 127)
            << value;
    }
    EXPECT_FALSE((fits<field::Unsigned<"a", 32>>(U64{1} << 32)));
    EXPECT_FALSE((fits<field::Unsigned<"a", 32>>(-1)));
    EXPECT_FALSE((fits<field::Unsigned<"a", 64>>(-1)));
    EXPECT_TRUE((fits<field::Unsigned<"a", 64>>(~U64{0})));
    EXPECT_FALSE((fits<field::Signed<"a", 64>>(U64{1} << 63)));
    EXPECT_TRUE((fits<field::Signed<"a", 64>>(std::numeric_limits<std::int64_t>::min())));
    EXPECT_FALSE((fits<field::Signed<"a", 63>>(std::numeric_limits<std::int64_t>::max())));
}

TEST(Layout, NamesTheFirstOverflowAndKeepsItThroughAPatch) {
    const Packed<U64> broken = Decal::pack(128, -1, 0.0F, 1 << 16);
    EXPECT_STREQ(broken.overflow, "layer");
    EXPECT_STREQ(Decal::patch<"layer">(broken, 0).overflow, "layer");
    EXPECT_STREQ(Decal::patch<"decal">(Decal::pack(0, 0, 0.0F, 0), 1 << 16).overflow, "decal");
}

TEST(Layout, FieldsMayStraddleTheHalvesOfAWideKey) {
    using Wide = Layout<Key128, field::Unsigned<"a", 23>, field::Signed<"b", 64, Direction::descending>,
                        field::Unsigned<"c", 41>>;
    std::mt19937_64 random(1);
    for (int round = 0; round < 1000; ++round) {
        const U64 a = random() >> 41;
        const U64 b = random();
        const U64 c = random() >> 23;
        const U64 code = ~(b ^ (U64{1} << 63));
        const Key128 expected{a << 41 | code >> 23, code << 41 | c};
        const auto signed_b = static_cast<std::int64_t>(b);
        ASSERT_EQ(Wide::pack(a, signed_b, c).key, expected);
        ASSERT_EQ(Wide::patch<"b">(Wide::pack(a, ~signed_b, c), signed_b).key, expected);
        ASSERT_EQ(decode(Wide::view(), expected),
                  (std::vector<FieldValue>{{"a", a}, {"b", signed_b}, {"c", c}}));
    }
}

float any_float(std::mt19937& random) {
    constexpr std::array special{
        0.0F, 1.0F, Floats::infinity(), Floats::max(), Floats::denorm_min(), Floats::quiet_NaN()};
    if (random() % 2 == 0) return std::bit_cast<float>(static_cast<std::uint32_t>(random()));
    return std::copysign(special.at(random() % special.size()), random() % 2 == 0 ? 1.0F : -1.0F);
}

TEST(Layout, FloatsKeepTheirOrderWithZerosTiedAndNanGreatest) {
    using Exact = Layout<U64, field::Float<"depth">>;
    std::mt19937 random(2);
    for (int round = 0; round < 20'000; ++round) {
        const float a = any_float(random);
        const float b = any_float(random);
        const bool less = !std::isnan(a) && (std::isnan(b) || a < b);
        ASSERT_EQ(Exact::pack(a).key < Exact::pack(b).key, less) << a << ' ' << b;
        const float back = Exact::get<"depth">(Exact::pack(a).key);
        ASSERT_TRUE(std::isnan(a) ? std::isnan(back) : back == a) << a;
    }
}

TEST(Layout, NarrowFloatsRoundDown) {
    using Coarse = Layout<U64, field::Float<"depth", 12>>;
    const auto kept = [](float value) { return Coarse::get<"depth">(Coarse::pack(value).key); };
    EXPECT_EQ(kept(8.99F), 8.0F);
    EXPECT_EQ(kept(9.0F), 9.0F);
    EXPECT_EQ(kept(-8.01F), -9.0F);
    EXPECT_EQ(kept(-Floats::infinity()), -Floats::infinity());
    using Narrowest = Layout<U64, field::Float<"depth", 10>>;
    EXPECT_LT(Narrowest::pack(Floats::infinity()).key, Narrowest::pack(Floats::quiet_NaN()).key);
}

TEST(Layout, FloatBitsComeBackUnchanged) {
    using Raw = Layout<U64, field::FloatBits<"depth", Direction::descending>>;
    std::mt19937 random(3);
    for (int round = 0; round < 1000; ++round) {
        const float value = any_float(random);
        ASSERT_EQ(std::bit_cast<std::uint32_t>(Raw::get<"depth">(Raw::pack(value).key)),
                  std::bit_cast<std::uint32_t>(value));
    }
}

TEST(Layout, QuantisedDepthClampsAndNeverOverflows) {
    using Steps = Layout<U64, field::Quantised<"depth", 24>>;
    std::mt19937 random(4);
    for (int round = 0; round < 5000; ++round) {
        const float depth = any_float(random);
        const double last = 0xFF'FFFF;
        const double step = std::isnan(depth) ? last : std::clamp(std::floor(depth * 0x1p24), 0.0, last);
        ASSERT_EQ(Steps::pack(depth).key, static_cast<U64>(step) << 40) << depth;
        ASSERT_EQ(Steps::pack(depth).overflow, nullptr);
        ASSERT_EQ(Steps::get<"depth">(Steps::pack(depth).key), step / 0x1p24);
    }
}

TEST(Layout, AViewWithNoFieldsDecodesToTheWholeKey) {
    EXPECT_EQ(describe({}, {.low = ~U64{0}}), "key=18446744073709551615");
    EXPECT_EQ(describe({.bits = 128}, {1, 2}), "high=1 low=2");
}

}  // namespace
}  // namespace drawq::layout_test
