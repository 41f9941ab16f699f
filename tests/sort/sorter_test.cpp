#include "core/allocations.hpp"
#include "drawq/sort.hpp"
#include "sort/key_sets.hpp"
#include "support/expect.hpp"
#include "support/vector_targets.hpp"
#include "support/workers.hpp"

namespace drawq::test {
namespace {

using Indices = std::vector<std::uint32_t>;

template <class... Arguments>
Indices sorted(Sorter& sorter, const Arguments&... arguments) {
    const std::span<const std::uint32_t> order = sorter.sort(arguments...);
    return {order.begin(), order.end()};
}

// A new sorter each time, so that a sanitizer sees any step past its scratch memory.
template <class Key>
void expect_stable_order(const std::vector<Key>& keys, const SortOptions& options = {}) {
    const Indices expected = stable_order(keys);
    for_each_vector_target([&] {
        Sorter sorter(options);
        EXPECT_TRUE(sorted(sorter, keys) == expected) << keys.size() << " keys, " << name(sorter.strategy());
    });
}

TEST(Sorter, GivesTheWorkedExample) {
    Sorter sorter;
    EXPECT_EQ(sorted(sorter, KeyList{173, 45, 89, 12, 45, 250, 173, 1}), (Indices{7, 3, 1, 4, 2, 0, 6, 5}));
}

TEST(Sorter, MatchesStableSortAtEveryShortLength) {
    Random random(1);
    for (std::size_t count = 0; count <= 300; ++count) {
        for (const std::size_t shape : {count % shape_count, count / 3 % shape_count, shape_count - 1}) {
            SCOPED_TRACE(shape);
            expect_stable_order(shaped_keys(shape, count, random));
        }
    }
}

TEST(Sorter, MatchesStableSortOnEveryShapeAroundEachThreshold) {
    Random random(2);
    for (const std::size_t count :
         {199U, 200U, 399U, 400U, 511U, 513U, 1023U, 1024U, 1025U, 2047U, 2048U, 2049U, 5000U, 32768U}) {
        for (std::size_t shape = 0; shape < shape_count; ++shape) {
            SCOPED_TRACE(shape);
            expect_stable_order(shaped_keys(shape, count, random));
        }
    }
}

TEST(Sorter, GivesTheSameOrderAtAnyThreadCount) {
    Random random(3);
    for (const auto& [shape, count] : {std::pair(3U, 140'001U),
                                       {8U, 65'536U},
                                       {11U, 100'000U},
                                       {4U, 200'000U},
                                       {14U, 200'000U},
                                       {18U, 70'000U},
                                       {19U, 270'000U}}) {
        const KeyList keys = shaped_keys(shape, count, random);
        const Indices expected = stable_order(keys);
        for (const std::size_t threads : {1U, 2U, 3U, 8U}) {
            Sorter sorter({.parallel_for = workers(threads)});
            EXPECT_TRUE(sorted(sorter, keys) == expected)
                << "shape " << shape << ", " << threads << " threads";
        }
    }
}

TEST(Sorter, KeepsTiesInOrderAmongDescendingKeys) {
    Random random(13);
    std::vector<std::pair<KeyList, Indices>> cases;
    const auto add = [&](const KeyList& keys) { cases.emplace_back(keys, stable_order(keys)); };
    for (const std::uint64_t one_in : {1U, 2U, 9U, 70U, 1000U}) {
        for (std::size_t count = 2; count < 3000; count += 1 + count / 4) {
            KeyList keys = backwards(tied_keys(count, one_in, random));
            add(keys);
            keys[count / 2] = keys[count / 2 - 1];  // Where there was no tie, this is the only one.
            add(keys);
            add(with_strays(keys, 1 + count / 100, random));
            add(turning_runs(count, 2 + count % 3, one_in, random));
        }
    }
    for_each_vector_target([&] {
        for (const auto& [keys, expected] : cases) {
            Sorter sorter;
            EXPECT_TRUE(sorted(sorter, keys) == expected)
                << keys.size() << " keys, " << name(sorter.strategy());
        }
    });
}

// Long enough for four chunks. The cases differ in what happens where two chunks meet.
TEST(Sorter, SharesOrderlyKeysAmongThreads) {
    constexpr std::size_t count = 140'000;
    Random random(14);
    const auto expect_shared = [](const KeyList& keys, std::optional<SortStrategy> strategy) {
        Sorter sorter({.parallel_for = workers(3)});
        EXPECT_TRUE(sorted(sorter, keys) == stable_order(keys)) << name(sorter.strategy());
        EXPECT_EQ(name(sorter.strategy()), name(strategy.value_or(sorter.strategy())));
    };
    for (const std::uint64_t one_in : {1U, 300U}) {
        SCOPED_TRACE(one_in);
        const KeyList ascending = tied_keys(count, one_in, random);
        expect_shared(ascending, SortStrategy::already_sorted);
        expect_shared(backwards(ascending), SortStrategy::reversed);
        expect_shared(turning_runs(count, one_in == 1 ? 4 : 2, one_in, random), std::nullopt);

        // Both sides of one seam are in order, but overlap. At another, a few keys are far too great.
        KeyList keys = with_strays(ascending, count / 100, random);
        std::rotate(&keys[count / 2 - 700], &keys[count / 2], &keys[count / 2 + 700]);
        std::fill_n(&keys[count / 4 - 5], 5, ~0ULL);
        expect_shared(keys, SortStrategy::strays);
        expect_shared(backwards(keys), SortStrategy::strays);

        // Too many strays, in one chunk and then at one seam.
        std::rotate(&keys[count / 2 - 13'000], &keys[count / 2], &keys[count / 2 + 13'000]);
        expect_shared(keys, std::nullopt);
        std::shuffle(&keys[count - 30'000], &keys[count - 1], random);
        expect_shared(keys, std::nullopt);
    }
}

TEST(Sorter, ReportsWhatItChose) {
    Random random(4);
    const KeyList ascending = ascending_keys(10'000, 50, random);
    const std::pair<KeyList, SortStrategy> cases[] = {
        {ascending, SortStrategy::already_sorted},
        {KeyList(10'000, 7), SortStrategy::already_sorted},
        {backwards(ascending), SortStrategy::reversed},
        {with_strays(ascending, 1, random), SortStrategy::strays},
        {with_strays(ascending, 100, random), SortStrategy::strays},
        {backwards(with_strays(ascending, 1, random)), SortStrategy::strays},
        {backwards(with_strays(ascending, 100, random)), SortStrategy::strays},
        {backwards(joined_runs(10'000, 4, 50, random)), SortStrategy::runs},
        {keys_from(10'000, [](std::size_t i) { return std::min(i, 10'000 - i); }), SortStrategy::runs},
        {joined_runs(10'000, 2, 50, random), SortStrategy::runs},
        {joined_runs(10'000, 3, 50, random), SortStrategy::runs},
        {joined_runs(10'000, 4, 50, random), SortStrategy::runs},
        {keys_among(random_keys(100, random), 10'000, random), SortStrategy::few_distinct},
        {keys_among(random_keys(2, random), 1000, random), SortStrategy::few_distinct},
        {keys_from(10'000, [&](std::size_t) { return random() % 4 == 0 ? random() : 1ULL << 63; }),
         SortStrategy::few_distinct},
        {keys_from(100, [](std::size_t i) { return i == 60 ? 3 : i; }), SortStrategy::strays},
        {random_keys(50, random), SortStrategy::short_list},
        {random_keys(10'000, random), SortStrategy::packed}};
    for (const auto& [keys, strategy] : cases) {
        Sorter sorter;
        EXPECT_TRUE(sorted(sorter, keys) == stable_order(keys)) << name(strategy);
        EXPECT_EQ(name(sorter.strategy()), name(strategy));
    }
}

TEST(Sorter, LeavesItsHashTableWhenKeysAreBuiltToCollide) {
    constexpr std::uint64_t multiplier = 0x9E37'79B9'7F4A'7C15ULL;
    std::uint64_t inverse = multiplier;
    for (int i = 0; i < 5; ++i) inverse *= 2 - multiplier * inverse;
    const KeyList colliding =
        keys_from(200, [&](std::size_t i) { return (i * inverse) ^ (i * inverse) >> 32; });
    Random random(5);
    const KeyList keys = keys_among(colliding, 20'000, random);
    Sorter sorter;
    EXPECT_TRUE(sorted(sorter, keys) == stable_order(keys));
    EXPECT_EQ(sorter.strategy(), SortStrategy::packed);

    // Only the second thread's share collides.
    const KeyList half =
        keys_from(65'536, [&](std::size_t i) { return i < 32'768 ? random() % 200 : keys[i % keys.size()]; });
    sorter.options().parallel_for = workers(2);
    EXPECT_TRUE(sorted(sorter, half) == stable_order(half));
    EXPECT_EQ(sorter.strategy(), SortStrategy::packed);
}

TEST(Sorter, IgnoresPayloadBitsWithEveryMethod) {
    Random random(6);
    for (std::size_t shape = 0; shape < shape_count; ++shape) {
        const std::uint64_t mask = shape % 2 == 0 ? ~0ULL >> 9 : ~sparse_bits(random);
        KeyList counted = shaped_keys(shape, 3000, random);
        for (std::uint64_t& key : counted) key &= mask;
        const KeyList keys = keys_from(3000, [&](std::size_t i) { return counted[i] | (random() & ~mask); });
        const Indices expected = stable_order(counted);
        for (const SortMethod method : {SortMethod::automatic, SortMethod::comparison, SortMethod::radix}) {
            Sorter sorter({.method = method});
            EXPECT_TRUE(sorted(sorter, keys, mask) == expected)
                << "shape " << shape << ", " << name(sorter.strategy());
            EXPECT_EQ(sorter.strategy() == SortStrategy::comparison, method == SortMethod::comparison);
            EXPECT_EQ(sorter.strategy() == SortStrategy::radix, method == SortMethod::radix);
        }
    }
}

TEST(Sorter, SortsWideKeys) {
    Random random(7);
    for (std::size_t round = 0; round < 60; ++round) {
        const std::size_t count = round < 12 ? round : random() % 4000;
        const KeyList high =
            round % 5 == 0 ? KeyList(count, 3) : shaped_keys(round % shape_count, count, random);
        const KeyList low = shaped_keys(random() % shape_count, count, random);
        std::vector<Key128> keys(count);
        for (std::size_t i = 0; i < count; ++i) keys[i] = {high[i], low[i]};
        expect_stable_order(keys, {.method = round % 10 == 9 ? SortMethod::radix : SortMethod::automatic});

        const Key128 mask{sparse_bits(random), random()};
        Sorter sorter({.method = static_cast<SortMethod>(round % 3)});
        const Indices order = sorted(sorter, keys, mask);
        for (Key128& key : keys) key = {key.high & mask.high, key.low & mask.low};
        EXPECT_TRUE(order == stable_order(keys)) << round;
    }
}

TEST(Sorter, SortsByComparatorStably) {
    Random random(8);
    Sorter sorter;
    for (const std::size_t count : {0U, 1U, 7U, 8U, 9U, 16U, 17U, 1000U}) {
        const KeyList keys = keys_among({5, 1, 9, 3}, count, random);
        const auto order =
            sorter.sort_by(count, [&](std::uint32_t a, std::uint32_t b) { return keys[a] < keys[b]; });
        EXPECT_EQ(Indices(order.begin(), order.end()), stable_order(keys));
    }
}

TEST(Sorter, WritesToTheCallersBuffer) {
    const KeyList keys{30, 10, 20};
    Indices order(3);
    Sorter sorter;
    EXPECT_OK(sorter.sort_into(order, keys));
    EXPECT_EQ(order, (Indices{1, 2, 0}));
    order.pop_back();
    EXPECT_EQ(sorter.sort_into(order, keys).error(), Error::invalid_argument);
}

TEST(Sorter, RefusesMoreKeysThanAnIndexHolds) {
    const std::uint64_t key = 0;
    Sorter sorter;
    EXPECT_TRUE(sorter.sort(std::span(&key, Sorter::max_keys + 1)).empty());
    EXPECT_EQ(sorter.status().error(), Error::too_many_keys);
    EXPECT_EQ(sorter.sort(std::span(&key, 1)).size(), 1U);
    EXPECT_OK(sorter.status());
}

TEST(Sorter, AllocatesNothingOnceWarmWhateverTheKeys) {
    Random random(9);
    Sorter sorter({.reuse_order = true});
    sorter.sort(KeyList(20'000, 1));
    for (std::size_t shape = 0; shape < shape_count; ++shape) {
        const KeyList keys = shaped_keys(shape, 20'000 - 900 * shape, random);
        EXPECT_EQ(allocations_in([&] { sorter.sort(keys); }), 0U) << shape;
    }
    const KeyList longer = random_keys(30'000, random);
    sorter.trim();
    sorter.reserve(longer.size());
    EXPECT_EQ(allocations_in([&] { sorter.sort(longer); }), 0U);
}

void edit_keys(KeyList& keys, std::size_t edits, Random& random) {
    for (std::size_t i = 0; i < edits; ++i) {
        const auto at = keys.begin() + static_cast<std::ptrdiff_t>(random() % keys.size());
        const std::uint64_t key = random() % 2 == 0 ? random() : keys[random() % keys.size()];
        const std::ptrdiff_t length = random() % 8 == 0 ? 9 : 1;
        switch (random() % 3) {
            case 0: *at = key; break;
            case 1: keys.insert(at, static_cast<std::size_t>(length), key); break;
            default: keys.erase(at, at + std::min(length, keys.end() - at));
        }
    }
}

TEST(ReusedOrder, SurvivesDrawsThatChangeComeAndGo) {
    for_each_vector_target([] {
        Random random(10);
        KeyList keys = random_keys(4000, random);
        Sorter sorter({.reuse_order = true});
        sorter.sort(keys);
        for (std::size_t frame = 0; frame < 8; ++frame) {
            edit_keys(keys, 5 * frame, random);
            EXPECT_TRUE(sorted(sorter, keys) == stable_order(keys));
            EXPECT_EQ(sorter.strategy(), SortStrategy::reused) << frame;
        }
        keys = random_keys(4000, random);
        EXPECT_TRUE(sorted(sorter, keys) == stable_order(keys));
        EXPECT_EQ(sorter.strategy(), SortStrategy::packed);
    });
}

TEST(ReusedOrder, FollowsKeysThatChangeInPlaceForManyFrames) {
    for_each_vector_target([] {
        Random random(12);
        constexpr std::uint64_t mask = 0xFF00;  // So that most keys tie.
        KeyList keys = random_keys(1000, random);
        Sorter sorter({.reuse_order = true});
        sorter.sort(keys, mask);
        for (std::size_t frame = 0; frame < 30; ++frame) {
            for (std::size_t i = 0; i < frame; ++i) keys[random() % keys.size()] = random();
            const KeyList counted = keys_from(keys.size(), [&](std::size_t i) { return keys[i] & mask; });
            EXPECT_TRUE(sorted(sorter, keys, mask) == stable_order(counted)) << frame;
            EXPECT_EQ(sorter.strategy(), SortStrategy::reused) << frame;
        }
    });
}

TEST(ReusedOrder, NeverChangesTheResult) {
    Random random(11);
    Sorter sorter({.reuse_order = true});
    for (std::size_t shape = 0; shape < shape_count; ++shape) {
        KeyList keys = shaped_keys(shape, 1000 + random() % 1000, random);
        for (std::size_t frame = 0; frame < 10; ++frame) {
            edit_keys(keys, random() % (1 + 8 * frame), random);
            const std::uint64_t mask = frame == 5 ? 0xFF : ~0ULL;
            const KeyList counted = keys_from(keys.size(), [&](std::size_t i) { return keys[i] & mask; });
            EXPECT_TRUE(sorted(sorter, keys, mask) == stable_order(counted)) << shape << ' ' << frame;
        }
    }
}

}  // namespace
}  // namespace drawq::test
