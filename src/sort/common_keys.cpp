// A handful of keys make up most. Counting them would keep hitting the same counter, so each gets a
// vector sweep of its own that picks out its indices. The other keys are sorted as usual.
#include <algorithm>
#include <array>

#include "sort/job.hpp"
#include "sort/words.hpp"

namespace drawq::detail {
namespace {

using Sample = std::array<std::uint64_t, 48>;

/// Moves the common keys to the front of `sample`, in order, and gives their number: 0 if there are too many,
/// or if they leave more than `max_rare`.
std::size_t find_common(Sample& sample, std::size_t most, std::size_t max_rare) {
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
        if (repeats ? common == most : ++rare > max_rare) return 0;
        if (repeats) sample[common++] = key;
    }
    std::ranges::sort(std::span(sample).first(common));
    return common;
}

}  // namespace

bool sort_if_few_common(const SortJob& job, std::size_t part) {
    const Keys keys = job.keys;
    Sample sample;
    std::size_t equal_neighbours = 0;
    for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = keys[sample_at(i, sample.size(), keys.count)];
    for (std::size_t i = 1; i < sample.size(); ++i) equal_neighbours += sample[i] == sample[i - 1] ? 1U : 0U;
    if (equal_neighbours < 2) return false;
    const std::span common(sample.data(), find_common(sample, job.kernels.max_common, sample.size() / part));
    if (common.empty()) return false;

    std::array<std::uint32_t*, max_lanes + 1> starts{job.order};
    std::uint32_t* end = job.order + keys.count;
    for (std::size_t i = 0; i < common.size(); ++i)
        starts[i + 1] = starts[i] + job.kernels.find_equal(keys, common[i], {starts[i], end});
    const std::span rest(starts[common.size()], end);
    if (rest.empty()) return true;

    std::uint32_t* const rare = Room(job.spare).take<std::uint32_t>(keys.count);
    std::copy_n(rare, job.kernels.find_others(keys, common, {rare, keys.count}), rest.data());
    sort_indices(job.source(), {job.words, job.spare, rest.data(), rest.size()});
    std::uint32_t* rare_end = std::ranges::copy(rest, rare).out;
    for (std::size_t i = common.size(); i-- != 0 && rare_end != rare;) {
        std::uint32_t* const above = std::partition_point(
            rare, rare_end, [&](std::uint32_t index) { return keys[index] < common[i]; });
        end = std::copy_backward(above, rare_end, end);
        rare_end = above;
        if (rare_end != rare) end = std::copy_backward(starts[i], starts[i + 1], end);
    }
    std::copy(rare, rare_end, job.order);
    return true;
}

}  // namespace drawq::detail
