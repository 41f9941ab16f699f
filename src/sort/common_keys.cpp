// A handful of keys make up nearly all. Counting them would keep hitting the same counter, so each gets a
// vector sweep of its own that picks out its indices. The other keys are sorted as usual.
#include <algorithm>
#include <array>

#include "sort/job.hpp"
#include "sort/words.hpp"

namespace drawq::detail {
namespace {

using Sample = std::array<std::uint64_t, 48>;

/// Moves the common keys to the front of `sample`, in order, and gives their number: 0 if there are too many,
/// or if they leave more than a sixth.
std::size_t find_common(Sample& sample, std::size_t most) {
    std::size_t common = 0;
    std::size_t rare = 0;
    for (auto rest = sample.begin(), end = sample.end(); rest != end;) {
        const std::uint64_t key = *rest;
        auto kept = ++rest;
        for (const std::uint64_t other : std::span(rest, end)) {
            *kept = other;
            kept += other != key ? 1 : 0;
        }
        const bool repeats = std::exchange(end, kept) != kept;
        if (repeats ? common == most : ++rare > sample.size() / 6) return 0;
        if (repeats) sample[common++] = key;
    }
    std::ranges::sort(std::span(sample).first(common));
    return common;
}

}  // namespace

bool sort_if_few_common(const SortJob& job) {
    const Keys keys = job.keys;
    Sample sample;
    std::size_t equal_neighbours = 0;
    for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = keys[sample_at(i, sample.size(), keys.count)];
    for (std::size_t i = 1; i < sample.size(); ++i) equal_neighbours += sample[i] == sample[i - 1] ? 1U : 0U;
    if (equal_neighbours < 2) return false;
    const std::span common(sample.data(), find_common(sample, job.kernels.max_common));
    if (common.empty()) return false;

    const std::span all(job.order, keys.count);
    const std::size_t rare_count = job.kernels.find_others(keys, common, all);
    sort_indices({job.kernels, keys.data, 1, keys.mask, index_bits_for(keys.count)},
                 {job.words, job.spare, job.order, rare_count});
    std::uint32_t* rare = Room(job.spare).take<std::uint32_t>(rare_count);
    std::uint32_t* const rare_end = std::copy_n(job.order, rare_count, rare);
    std::uint32_t* out = job.order;
    for (const std::uint64_t key : common) {
        std::uint32_t* const above =
            std::partition_point(rare, rare_end, [&](std::uint32_t index) { return keys[index] < key; });
        out = std::copy(std::exchange(rare, above), above, out);
        out += job.kernels.find_equal(keys, key, {out, job.order + keys.count});
    }
    std::copy(rare, rare_end, out);
    return true;
}

}  // namespace drawq::detail
