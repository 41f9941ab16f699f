#include "sort/job.hpp"

namespace drawq::detail {
namespace {

// Below this, one sorting network is quicker than finding out anything more about the keys.
constexpr std::size_t min_adaptive = 200;
constexpr std::size_t min_sampled = 400;
constexpr std::size_t min_hashed = 2048;

// Random keys descend at every second place, and keys with few strays at fewer than one in eight.
bool looks_nearly_sorted(const SortJob& job) {
    constexpr std::size_t windows = 4;
    constexpr std::size_t pairs = 24;
    std::size_t descents = 0;
    for (std::size_t i = 0; i < windows; ++i) {
        descents += job.kernels.count_descents(job.keys.part(i * (job.keys.count / windows) + 8, pairs + 1));
    }
    return descents * 8 <= windows * pairs;
}

}  // namespace

SortStrategy sort_automatically(const SortJob& job) {
    const std::size_t count = job.keys.count;
    if (job.kernels.find_descent(job.keys, 0) >= count) {
        job.kernels.count_up(job.order, count, 0, 1);
        return SortStrategy::already_sorted;
    }
    if (sort_if_reversed(job)) return SortStrategy::reversed;
    if (count >= min_sampled && sort_if_few_common(job)) return SortStrategy::few_distinct;
    if (count >= min_adaptive && looks_nearly_sorted(job)) {
        if (sort_if_few_runs(job)) return SortStrategy::runs;
        if (sort_if_few_strays(job)) return SortStrategy::strays;
    }
    if (count >= min_hashed && sort_if_few_distinct(job)) return SortStrategy::few_distinct;
    sort_packed(job);
    return count <= job.kernels.max_leaf ? SortStrategy::short_list : SortStrategy::packed;
}

}  // namespace drawq::detail
