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

/// Fills all but the longest gaps between runs of bits.
std::uint64_t join_runs(std::uint64_t bits) {
    const std::uint64_t span = ~((bits & (0 - bits)) - 1) & (~0ULL >> std::countl_zero(bits));
    std::array<int, Squeeze::max_runs - 1> longest{};  // 64 times the length, plus the lowest bit.
    for (std::uint64_t gaps = span & ~bits; gaps != 0;) {
        const std::uint64_t gap = lowest_run(gaps);
        gaps ^= gap;
        int other =
            64 * (static_cast<int>(std::bit_width(gap)) - std::countr_zero(gap)) + std::countr_zero(gap);
        for (int& kept : longest) {
            const int longer = std::max(kept, other);
            other += kept - longer;
            kept = longer;
        }
    }
    std::uint64_t joined = span;
    for (const int gap : longest) joined ^= ((std::uint64_t{1} << gap / 64) - 1) << gap % 64;
    return joined;
}

}  // namespace

Squeeze::Squeeze(std::uint64_t varying) {
    std::uint64_t spanned = run_count(varying) > int{max_runs} ? join_runs(varying) : varying;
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
