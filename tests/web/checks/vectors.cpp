// WebAssembly's vector code gives what plain code does.
#include <algorithm>
#include <bit>
#include <drawq/sort.hpp>
#include <limits>
#include <numeric>
#include <random>
#include <set>
#include <tuple>
#include <vector>

#include "checks.hpp"
#include "sprite/lanes.hpp"

namespace {

using Random = std::mt19937_64;
using KeyMaker = std::uint64_t (*)(Random& random, std::uint64_t index);

constexpr std::array<KeyMaker, 9> key_makers{
    [](Random& random, std::uint64_t) -> std::uint64_t { return random(); },
    [](Random& random, std::uint64_t) -> std::uint64_t { return random() & 0xFF00'0000'00FF'F000; },
    [](Random& random, std::uint64_t) -> std::uint64_t { return ~(random() >> (random() % 64)); },
    [](Random& random, std::uint64_t) -> std::uint64_t { return random() % 7 * 0x2492'4924'9249'2492; },
    [](Random& random, std::uint64_t) -> std::uint64_t { return random() % 3 << 62 | random() % 100'000; },
    [](Random& random, std::uint64_t index) -> std::uint64_t {
        return random() % 200 == 0 ? random() : index << 33;
    },
    [](Random&, std::uint64_t index) { return index % 9000 << 40 | index / 9000; },
    [](Random&, std::uint64_t index) { return index / 2; },
    [](Random&, std::uint64_t index) { return ~index; },
};

void expect_stable_order(drawq::Sorter& sorter, const std::vector<std::uint64_t>& keys) {
    std::vector<std::uint32_t> wanted(keys.size());
    std::iota(wanted.begin(), wanted.end(), 0U);
    std::stable_sort(wanted.begin(), wanted.end(), [&](auto a, auto b) { return keys[a] < keys[b]; });
    const bool agrees = std::ranges::equal(sorter.sort(keys), wanted);
    expect(agrees, name(sorter.strategy()));
}

template <class Lanes>
auto results_of(const std::array<float, 8>& values) {
    const auto bits = [](Lanes lanes) { return std::bit_cast<std::array<std::uint32_t, 4>>(lanes); };
    const Lanes a = Lanes::load(&values[0]);
    const Lanes b(values[4], values[5], values[6], values[7]);
    // These two hold no NaN, whose bits after arithmetic are open, and fit 16 bits.
    const Lanes c = max(min(a, Lanes(60'000)), Lanes(-60'000));
    const Lanes d = max(min(abs(b), Lanes::twice(500, 600)), Lanes(0.25F));
    const std::array<std::int32_t, 4> ints{static_cast<std::int32_t>(c[0]), -7, 1 << 30, 0};
    return std::tuple(std::array{bits(min(a, b)), bits(max(a, b)), bits(a.template pick<3, 0, 2, 1>(b)),
                                 bits(a.template pick<1, 1, 3, 0>()), bits(ceil(c)), bits(c * d - c / d + d),
                                 bits(Lanes::load_ints(ints.data()))},
                      less(a, b), at_most(a, b), equal(a, b), drawq::sprite::detail::to_shorts(abs(c)));
}

}  // namespace

void check_sorter() {
    Random random(1);
    std::set<drawq::SortStrategy> strategies;
    for (const KeyMaker make : key_makers) {
        for (const std::size_t count : {0U, 1U, 2U, 3U, 17U, 64U, 129U, 1001U, 30'011U}) {
            std::vector<std::uint64_t> keys(count);
            for (std::size_t index = 0; index < count; ++index) keys[index] = make(random, index);
            drawq::Sorter sorter({.reuse_order = true});
            for (int frame = 0; frame < 2; ++frame) {
                expect_stable_order(sorter, keys);
                strategies.insert(sorter.strategy());
                if (count > 0) keys[count / 3] = random();
            }
        }
    }
    using enum drawq::SortStrategy;
    for (const auto each : {already_sorted, reversed, strays, runs, few_distinct, short_list, packed, reused})
        expect(strategies.contains(each), "no keys reached " + std::string(name(each)));
}

void check_lanes() {
    using namespace drawq::sprite::detail;
    static_assert(std::is_same_v<Lanes, WasmLanes>);
    using Limits = std::numeric_limits<float>;
    constexpr std::array odd_ones{0.0F, -0.0F, -0.5F, 1.0F, Limits::infinity(), Limits::quiet_NaN()};
    Random random(2);
    for (int round = 0; round < 2000; ++round) {
        std::array<float, 8> values{};
        for (float& value : values) {
            const auto choice = static_cast<std::size_t>(random() % (2 * odd_ones.size()));
            value = choice < odd_ones.size() ? odd_ones[choice]
                                             : static_cast<float>(random() % 900'000) / 7 - 60'000;
        }
        expect(results_of<WasmLanes>(values) == results_of<PlainLanes>(values), "the lanes differ");
    }
}
