// Sorts words by splitting them by range until each part fits a sorting network.
#pragma once

#include "sort/kernels.hpp"

namespace drawq::detail {

/// Where the whole keys are, for the ties that words leave.
struct KeySource {
    const Kernels& kernels;
    const std::uint64_t* keys;
    std::size_t stride;
    std::uint64_t mask;
    int index_bits;

    std::uint64_t operator[](std::uint32_t index) const { return keys[index * stride] & mask; }
};

/// The same stretch of two scratch arrays and of the result.
struct Stretch {
    std::uint64_t* words;
    std::uint64_t* spare;
    std::uint32_t* order;
    std::size_t count;

    [[nodiscard]] Stretch part(std::size_t first, std::size_t last) const {
        return {words + first, spare + first, order + first, last - first};
    }
};

/// Sorts the indices in `order` by key, then by index.
void sort_indices(const KeySource& source, const Stretch& stretch);

/// The same, where `words` hold their keys and the indices ascend among equal keys.
void sort_keys(const KeySource& source, const Stretch& stretch);

/// Fills `order` from `words`.
void sort_words(const KeySource& source, const Stretch& stretch, bool is_complete);

/// The same, but makes the words anew, from the bits that vary among these keys alone.
void sort_from_source(const KeySource& source, const Stretch& stretch);

/// The same for one part of a split, in which other bits of the keys may be worth a place in the words.
void sort_bucket(const KeySource& source, const Stretch& stretch, bool is_complete);

/// Joins neighbouring bins into buckets of at most `target` words, or of one bin. Gives the number of
/// buckets, at most 2 for each `target` words and 2 more, and their starts followed by the end.
std::size_t group_bins(const std::uint32_t* counts, std::size_t bin_count, std::size_t target,
                       std::uint16_t* bucket_of_bin, std::uint32_t* starts);

/// Finds the neighbours for which `ties(i - 1, i)` holds but whose keys are out of order, and sorts the
/// whole stretch of ties around each.
template <class Ties>
void settle_ties(const KeySource& source, const Stretch& stretch, const Ties& ties) {
    constexpr std::size_t block = 128;
    std::size_t settled = 0;
    for (std::size_t start = 1; start < stretch.count; start = std::max(start + block, settled + 1)) {
        // Listed first, since whether two neighbours tie cannot be predicted.
        std::array<std::uint8_t, block> tied;
        std::size_t tied_count = 0;
        for (std::size_t i = start; i < std::min(start + block, stretch.count); ++i) {
            tied[tied_count] = static_cast<std::uint8_t>(i - start);
            tied_count += ties(i - 1, i) ? 1U : 0U;
        }
        for (std::size_t i = 0; i < tied_count; ++i) {
            const std::size_t at = start + tied[i];
            if (at < settled || source[stretch.order[at - 1]] <= source[stretch.order[at]]) continue;
            std::size_t first = at - 1;
            while (first > settled && ties(first - 1, at)) --first;
            settled = at + 1;
            while (settled < stretch.count && ties(at, settled)) ++settled;
            sort_indices(source, stretch.part(first, settled));
        }
    }
}

}  // namespace drawq::detail
