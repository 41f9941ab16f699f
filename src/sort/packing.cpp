#include "sort/packing.hpp"

#include <bit>

namespace drawq::detail {
namespace {

int run_count(std::uint64_t bits) {
    return std::popcount(bits & ~(bits << 1));
}

std::uint64_t lowest_run(std::uint64_t bits) {
    return bits & ~(bits + (bits & (0 - bits)));
}

std::uint64_t shortest_gap(std::uint64_t bits) {
    std::uint64_t gaps = ~(bits | (bits - 1)) & (~0ULL >> std::countl_zero(bits));
    std::uint64_t shortest = ~0ULL;
    for (; gaps != 0; gaps ^= lowest_run(gaps)) {
        if (std::popcount(lowest_run(gaps)) < std::popcount(shortest)) shortest = lowest_run(gaps);
    }
    return shortest;
}

}  // namespace

Squeeze::Squeeze(std::uint64_t varying) {
    std::uint64_t spanned = varying;
    while (run_count(spanned) > int{max_runs}) spanned |= shortest_gap(spanned);
    runs = static_cast<std::size_t>(run_count(spanned));
    for (std::size_t i = runs; i-- != 0;) {
        const std::uint64_t run = lowest_run(spanned);
        masks[i] = run & varying;
        shifts[i] = std::countr_zero(run) - bits;
        bits += std::popcount(run);
        spanned ^= run;
    }
}

void Squeeze::drop(int count) {
    bits -= count;
    for (std::size_t i = runs; i-- != 0;) {
        shifts[i] += count;
        if (shifts[i] < 64 && masks[i] >> shifts[i] != 0) continue;
        masks[i] = 0;
        shifts[i] = 0;
        runs = i;
    }
}

// Bits are dropped before the least key is taken off. Keys that then tie share their whole top, so each round
// of settling ties gets at least 28 bits further.
Packing::Packing(const KeySummary& summary, int bits_of_index)
    : squeeze(summary.any & ~summary.all), index_bits(bits_of_index) {
    const std::uint64_t least = squeeze(summary.least);
    const std::uint64_t most = squeeze(summary.most);
    const int room = word_bits - index_bits;
    int dropped = std::max(static_cast<int>(std::bit_width(most - least)) - room, 0);
    if (((most >> dropped) - (least >> dropped)) >> room != 0) ++dropped;
    squeeze.drop(dropped);
    is_complete = dropped == 0;
    range = (most >> dropped) - (least >> dropped);
    offset = word_tag - (least >> dropped << index_bits);
}

}  // namespace drawq::detail
