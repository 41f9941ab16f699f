// Seeded keys of many shapes, and the order that they must sort into.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <random>
#include <vector>

#include "drawq/key.hpp"

namespace drawq::test {

using KeyList = std::vector<std::uint64_t>;
using Random = std::mt19937_64;

template <class Key>
std::vector<std::uint32_t> stable_order(const std::vector<Key>& keys) {
    std::vector<std::uint32_t> order(keys.size());
    std::iota(order.begin(), order.end(), 0U);
    std::stable_sort(order.begin(), order.end(),
                     [data = keys.data()](auto a, auto b) { return data[a] < data[b]; });
    return order;
}

template <class Make>
KeyList keys_from(std::size_t count, const Make& make) {
    KeyList keys(count);
    for (std::size_t i = 0; i < count; ++i) keys[i] = make(i);
    return keys;
}

inline KeyList random_keys(std::size_t count, Random& random) {
    return keys_from(count, [&](std::size_t) { return random(); });
}

inline KeyList keys_among(const KeyList& values, std::size_t count, Random& random) {
    return keys_from(count, [&](std::size_t) { return values[random() % values.size()]; });
}

/// With ties, where `step` is small.
inline KeyList ascending_keys(std::size_t count, std::uint64_t step, Random& random) {
    std::uint64_t key = 0;
    return keys_from(count, [&](std::size_t) { return key += random() % step; });
}

inline KeyList with_strays(KeyList keys, std::size_t strays, Random& random) {
    for (std::size_t i = 0; i < strays && !keys.empty(); ++i)
        keys[random() % keys.size()] = keys[random() % keys.size()];
    return keys;
}

inline KeyList joined_runs(std::size_t count, std::size_t runs, std::uint64_t step, Random& random) {
    KeyList keys;
    for (std::size_t run = runs; run != 0; --run) {
        const KeyList part = ascending_keys((count - keys.size()) / run, step, random);
        keys.insert(keys.end(), part.begin(), part.end());
    }
    return keys;
}

inline KeyList backwards(KeyList keys) {
    std::ranges::reverse(keys);
    return keys;
}

/// Each key equals the one before, unless it is the one in `one_in` that is greater.
inline KeyList tied_keys(std::size_t count, std::uint64_t one_in, Random& random) {
    std::uint64_t key = 0;
    return keys_from(count,
                     [&](std::size_t) { return key += random() % one_in == 0 ? 1 + random() % 9 : 0; });
}

/// Runs of uneven lengths, each of which goes up or down.
inline KeyList turning_runs(std::size_t count, std::size_t runs, std::uint64_t one_in, Random& random) {
    KeyList keys;
    for (std::size_t run = runs; run != 0; --run) {
        const std::size_t left = count - keys.size();
        KeyList part = tied_keys(run == 1 ? left : random() % (left / 2 + 1), one_in, random);
        if (random() % 3 != 0) std::ranges::reverse(part);
        keys.insert(keys.end(), part.begin(), part.end());
    }
    return keys;
}

/// About a quarter of the bits are set.
inline std::uint64_t sparse_bits(Random& random) {
    const std::uint64_t half = random();
    return half & random();
}

inline constexpr std::size_t shape_count = 20;

inline KeyList shaped_keys(std::size_t shape, std::size_t count, Random& random) {
    const std::uint64_t step = random() % 2 == 0 ? 2 : 1ULL << 40;
    const std::uint64_t sparse = sparse_bits(random);
    const KeyList tops = random_keys(1 + random() % 6, random);
    const auto top = [&] { return tops[random() % tops.size()]; };
    const auto each = [&](const auto& make) { return keys_from(count, [&](std::size_t) { return make(); }); };
    switch (shape) {
        case 0: return ascending_keys(count, step, random);
        case 1: return backwards(ascending_keys(count, step, random));
        case 2:
            return with_strays(ascending_keys(count, step, random), 1 + count / (8 + random() % 200), random);
        case 3: return joined_runs(count, 2 + random() % 4, step, random);
        case 4: return keys_among(random_keys(1 + random() % 400, random), count, random);
        case 5: return keys_among({0, 1, ~0ULL, ~0ULL - 1, 1ULL << 63, (1ULL << 63) - 1}, count, random);
        case 6: return each([&] { return random() & sparse; });
        // Long common starts, which words cannot tell apart.
        case 7: return each([&] { return top() ^ (random() & 0xFFF); });
        case 8:
            return each(
                [&] { return (random() % 64 << 58 ^ 0x5555'5555'5555'5555) ^ (random() >> random() % 64); });
        case 9: return each([&] { return random() >> random() % 64; });
        // A narrow range across a power of two, and the same with a far outlier.
        case 10: return each([&] { return (1ULL << 63) - 5000 + random() % 10000; });
        case 11: return each([&] { return random() % 1000 == 0 ? ~0ULL : random() % 100000; });
        case 12: return each([&] { return random() % 2 == 0 ? tops[0] : random(); });
        // A few common keys among rare ones, and a hash above a depth.
        case 13: return each([&] { return random() % 16 == 0 ? random() : top(); });
        case 14: return each([&] { return (random() % 50 * 0x9E37'79B9) << 32 | random() >> 40; });
        case 15: return backwards(with_strays(ascending_keys(count, step, random), 1 + count / 100, random));
        case 16: return turning_runs(count, 2 + random() % 3, 1 + random() % 4, random);
        // Few bits vary, and the same with outliers on both sides.
        case 17:
            return each([&, shift = 46 + random() % 12] { return (random() >> shift << 7) + sparse / 2; });
        case 18:
            return each([&] { return random() % 100 == 0 ? random() : (1ULL << 62) + (random() >> 44); });
        default: return random_keys(count, random);
    }
}

}  // namespace drawq::test
