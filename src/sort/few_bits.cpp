// Keys that vary in so few bits that one or two counting passes sort them, the lower digit first.
#include <algorithm>
#include <numeric>

#include "base/deal.hpp"
#include "sort/job.hpp"

namespace drawq::detail {
namespace {

// A sorting network is quicker for fewer keys. For more, the passes leave the cache, which a split avoids.
constexpr std::size_t min_counted = 256;
constexpr std::size_t min_counted_twice = 640;
constexpr std::size_t max_counted = 16384;
constexpr int max_digit_bits = 10;

/// Calls `put(word, place)` with each word's place in the stable order by `bits` bits from bit `shift` up.
template <class Put>
void deal_by_digit(std::span<const std::uint64_t> words, int shift, int bits, Put put) {
    std::array<std::uint32_t, 1U << max_digit_bits> room;
    const std::span cursors(room.data(), std::size_t{1} << bits);
    const auto cursor_of = [=](std::size_t i) -> std::uint32_t& {
        return cursors[static_cast<std::size_t>(words[i] >> shift) & (cursors.size() - 1)];
    };
    std::ranges::fill(cursors, 0U);
    count_items(words.size(), cursor_of);
    std::exclusive_scan(cursors.begin(), cursors.end(), cursors.begin(), 0U);
    deal_items(words.size(), cursor_of, [=](std::size_t i, std::uint32_t place) { put(words[i], place); });
}

}  // namespace

bool sort_if_few_bits(const SortJob& job, const Packing& packing) {
    const std::size_t count = job.keys.count;
    if (count < min_counted || count > max_counted) return false;
    const int bits = static_cast<int>(std::bit_width(packing.range));
    const int digit_bits = std::min(packing.index_bits, max_digit_bits);
    if (bits > (count < min_counted_twice ? digit_bits : 2 * (digit_bits - 1))) return false;

    std::uint64_t* words = job.words;
    job.kernels.pack(job.keys.data, count, packing, nullptr, 0, words);
    const int low_bits = bits > digit_bits ? bits / 2 : 0;
    if (low_bits != 0) {
        deal_by_digit({words, count}, packing.index_bits, low_bits,
                      [dealt = job.spare](std::uint64_t word, std::uint32_t place) { dealt[place] = word; });
        words = job.spare;
    }
    deal_by_digit(
        {words, count}, packing.index_bits + low_bits, bits - low_bits,
        [order = job.order, mask = (1U << packing.index_bits) - 1](std::uint64_t word, std::uint32_t place) {
            order[place] = static_cast<std::uint32_t>(word) & mask;
        });
    return true;
}

}  // namespace drawq::detail
