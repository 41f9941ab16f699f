#include "sort/chunks.hpp"

namespace drawq::detail {
namespace {

// Below these, one sorting network is quicker than finding out more about the keys.
constexpr std::size_t min_mended = 48;
constexpr std::size_t min_adaptive = 200;
constexpr std::size_t min_sampled = 400;
constexpr std::size_t min_hashed = 2048;

// Random keys descend at every second place, and keys with few strays at fewer than one in eight.
bool looks_nearly_sorted(const SortJob& job, std::size_t sorted_start) {
    if (job.keys.count < min_adaptive) {
        return job.keys.count >= min_mended && sorted_start >= 6 && job.kernels.count_descents(job.keys) <= 2;
    }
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
    const std::size_t sorted_start = job.kernels.find_descent(job.keys, 0);
    if (sorted_start >= count) {
        job.kernels.count_up(job.order, count, 0, 1);
        return SortStrategy::already_sorted;
    }
    if (sort_if_reversed(job)) return SortStrategy::reversed;
    if (count >= min_sampled && sort_if_few_common(job, 6)) return SortStrategy::few_distinct;
    if (looks_nearly_sorted(job, sorted_start)) {
        if (sort_if_few_runs(job)) return SortStrategy::runs;
        if (sort_if_few_strays(job)) return SortStrategy::strays;
    }
    if (count >= min_hashed && sort_if_few_distinct(job)) return SortStrategy::few_distinct;
    // What that leaves is sorted on one thread.
    if (count >= min_sampled && Chunks(job).count() == 1 && sort_if_few_common(job, 2))
        return SortStrategy::few_distinct;
    sort_packed(job);
    return count <= job.kernels.max_leaf ? SortStrategy::short_list : SortStrategy::packed;
}

}  // namespace drawq::detail
