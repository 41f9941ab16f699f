#include "sort/words.hpp"

#include <bit>

#include "drawq/config.h"

namespace drawq::detail {
namespace {

constexpr std::size_t max_inserted = 7;
// The tables of a split below the first are on the stack.
constexpr int max_inner_bin_bits = 11;
constexpr std::size_t inner_buckets = 128;
using InnerStarts = std::array<std::uint32_t, 2 * inner_buckets + 3>;

void insertion_sort(const KeySource& source, std::uint32_t* order, std::size_t count) {
    std::array<std::pair<std::uint64_t, std::uint32_t>, max_inserted> sorted;
    for (std::size_t i = 0; i < count; ++i) {
        const std::pair item(source[order[i]], order[i]);
        std::size_t at = i;
        for (; at != 0 && item < sorted[at - 1]; --at) sorted[at] = sorted[at - 1];
        sorted[at] = item;
    }
    for (std::size_t i = 0; i < count; ++i) order[i] = sorted[i].second;
}

/// Deals `words` into `spare`. Not inlined, so that its tables are gone before the recursion goes on.
DRAWQ_NEVER_INLINE std::size_t split(const Kernels& kernels, const Stretch& stretch,
                                     const KeySummary& summary, int min_shift, InnerStarts& starts) {
    const std::size_t target = std::max(kernels.best_leaf, std::bit_ceil(stretch.count / inner_buckets + 1));
    const int bits =
        std::min(static_cast<int>(std::bit_width(stretch.count / target)) + 3, max_inner_bin_bits);
    const int shift =
        std::max(static_cast<int>(std::bit_width(summary.most - summary.least)) - bits, min_shift);
    // Bins start at multiples of their width, so that words that tie stay together.
    const Bins bins{summary.least >> shift << shift, shift,
                    static_cast<std::size_t>((summary.most >> shift) - (summary.least >> shift)) + 1};

    std::array<std::uint32_t, (1U << max_inner_bin_bits) + 1> counts;
    std::array<std::uint16_t, (1U << max_inner_bin_bits) + 1> bucket_of_bin;
    std::fill_n(counts.data(), bins.count, 0);
    kernels.count_bins(stretch.words, stretch.count, bins, counts.data());
    const std::size_t buckets =
        group_bins(counts.data(), bins.count, target, bucket_of_bin.data(), starts.data());
    std::copy_n(starts.data(), buckets, counts.data());
    kernels.scatter(stretch.words, stretch.count, bins, bucket_of_bin.data(), counts.data(), stretch.spare);
    return buckets;
}

bool ascends(const KeySource& source, const Stretch& stretch) {
    std::uint64_t before = 0;
    for (const std::uint32_t index : std::span(stretch.order, stretch.count)) {
        const std::uint64_t key = source[index];
        if (key < before) return false;
        before = key;
    }
    return true;
}

void pack_and_sort(const KeySource& source, const Stretch& stretch, const KeySummary& summary) {
    const Packing packing(summary, source.index_bits);
    source.kernels.pack(stretch.words, stretch.count, packing, stretch.order, 0, stretch.words);
    sort_words(source, stretch, packing.is_complete);
}

}  // namespace

std::size_t group_bins(const std::uint32_t* counts, std::size_t bin_count, std::size_t target,
                       std::uint16_t* bucket_of_bin, std::uint32_t* starts) {
    std::size_t bucket = 0;
    std::size_t total = 0;
    std::size_t start = starts[0] = 0;
    for (std::size_t bin = 0; bin < bin_count; ++bin) {
        const std::size_t next = total + counts[bin];
        if (next > start + target && next != total && total != start) {
            start = total;
            starts[++bucket] = static_cast<std::uint32_t>(start);
        }
        bucket_of_bin[bin] = static_cast<std::uint16_t>(bucket);
        total = next;
    }
    starts[++bucket] = static_cast<std::uint32_t>(total);
    return bucket;
}

void sort_indices(const KeySource& source, const Stretch& stretch) {
    if (stretch.count <= max_inserted) return insertion_sort(source, stretch.order, stretch.count);
    for (std::size_t i = 0; i < stretch.count; ++i) stretch.words[i] = source[stretch.order[i]];
    pack_and_sort(source, stretch, source.kernels.summarise({stretch.words, stretch.count, ~0ULL}));
}

void sort_keys(const KeySource& source, const Stretch& stretch) {
    if (stretch.count <= max_inserted) return insertion_sort(source, stretch.order, stretch.count);
    const KeySummary summary = source.kernels.summarise({stretch.words, stretch.count, ~0ULL});
    if (summary.least != summary.most) pack_and_sort(source, stretch, summary);
}

void sort_from_source(const KeySource& source, const Stretch& stretch) {
    const std::uint64_t index_mask = (std::uint64_t{1} << source.index_bits) - 1;
    for (std::size_t i = 0; i < stretch.count; ++i)
        stretch.order[i] = static_cast<std::uint32_t>(stretch.words[i] & index_mask);
    sort_indices(source, stretch);
}

// Where a few of the words differ in hardly more bits than it takes to count them all, many would tie.
void sort_bucket(const KeySource& source, const Stretch& stretch, bool is_complete) {
    if (!is_complete && stretch.count > max_inserted) {
        std::uint64_t differing = 0;
        for (std::size_t i = 1; i < 5; ++i)
            differing |= stretch.words[0] ^ stretch.words[stretch.count * i / 5];
        if (differing >> source.index_bits < 16 * stretch.count) return sort_from_source(source, stretch);
    }
    sort_words(source, stretch, is_complete);
}

// Every split narrows the range of a bucket by at least 5 bits, whatever the keys, so the depth is bounded.
void sort_words(const KeySource& source, const Stretch& stretch, bool is_complete) {
    const Kernels& kernels = source.kernels;
    if (stretch.count <= kernels.max_leaf ||
        kernels.find_break({stretch.words, stretch.count, ~0ULL}, Slope::up) == stretch.count) {
        const std::size_t ties =
            kernels.sort_leaf(stretch.words, stretch.count, source.index_bits, !is_complete, stretch.order);
        // Many ties are most often equal keys, which one plain sweep shows.
        if (ties == 0 || (3 * ties > stretch.count && ascends(source, stretch))) return;
        settle_ties(source, stretch,
                    [words = stretch.words, bits = source.index_bits](std::size_t a, std::size_t b) {
                        return (words[a] ^ words[b]) >> bits == 0;
                    });
        return;
    }
    const KeySummary summary = kernels.summarise({stretch.words, stretch.count, ~0ULL});
    const bool all_tie = (summary.least ^ summary.most) >> source.index_bits == 0;
    if (all_tie && !is_complete) return sort_from_source(source, stretch);
    InnerStarts starts;
    const std::size_t buckets = split(kernels, stretch, summary, all_tie ? 0 : source.index_bits, starts);
    const Stretch dealt{stretch.spare, stretch.words, stretch.order, stretch.count};
    for (std::size_t i = 0; i < buckets; ++i)
        sort_bucket(source, dealt.part(starts[i], starts[i + 1]), is_complete);
}

}  // namespace drawq::detail
