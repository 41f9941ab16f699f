#include <optional>

#include "sort/chunks.hpp"

namespace drawq::detail {
namespace {

// Below these, one sorting network is quicker than finding out more about the keys.
constexpr std::size_t min_mended = 48;
constexpr std::size_t min_adaptive = 200;
constexpr std::size_t min_sampled = 400;
constexpr std::size_t min_hashed = 2048;

// Random keys turn at every second place. Long runs, and keys with few strays, do so at fewer than one in
// eight.
bool looks_orderly(const SortJob& job) {
    constexpr std::size_t windows = 4;
    constexpr std::size_t pairs = 24;
    std::size_t breaks = 0;
    for (std::size_t i = 0; i < windows && breaks * 8 <= windows * pairs; ++i) {
        const Keys window = job.keys.part(i * (job.keys.count / windows) + 8, pairs + 1);
        const std::size_t falls = job.kernels.count_breaks(window, Slope::up);
        breaks += falls <= 2 ? falls : std::min(falls, job.kernels.count_breaks(window, Slope::down));
    }
    return breaks * 8 <= windows * pairs;
}

/// The way that keys far apart go. It shows where neighbours mostly tie, too.
struct Trend {
    Slope slope;
    bool is_steady;  // Few strays could explain the steps that go against it.
};

Trend find_trend(Keys keys) {
    constexpr std::size_t steps = 16;
    const std::size_t step = (keys.count - 1) / steps;
    std::size_t rises = 0;
    std::size_t falls = 0;
    for (std::size_t i = 0; i < steps; ++i) {
        rises += keys[i * step] < keys[(i + 1) * step] ? 1U : 0U;
        falls += keys[i * step] > keys[(i + 1) * step] ? 1U : 0U;
    }
    return {falls > rises ? Slope::down : Slope::up, std::min(rises, falls) <= steps / 4};
}

/// Nothing, if the keys are too far from any order.
std::optional<Trend> trend_if_orderly(const SortJob& job, const KeyRun& first_run) {
    if (job.keys.count >= min_adaptive)
        return looks_orderly(job) ? std::optional(find_trend(job.keys)) : std::nullopt;
    if (job.keys.count < min_mended || first_run.last < 6 ||
        job.kernels.count_breaks(job.keys, Slope::up) > 2)
        return std::nullopt;
    return Trend{Slope::up, true};
}

}  // namespace

SortStrategy sort_automatically(const SortJob& job) {
    const std::size_t count = job.keys.count;
    const KeyRun first_run = find_run(job, 0);
    if (first_run.last == count) {
        order_run(job, first_run, job.order);
        return first_run.slope == Slope::up ? SortStrategy::already_sorted : SortStrategy::reversed;
    }
    if (count >= min_sampled && sort_if_few_common(job, 6)) return SortStrategy::few_distinct;
    if (const std::optional<Trend> trend = trend_if_orderly(job, first_run)) {
        if (sort_if_few_runs(job, first_run, trend->slope)) return SortStrategy::runs;
        if (trend->is_steady && sort_if_few_strays(job, trend->slope)) return SortStrategy::strays;
    }
    if (count >= min_hashed && sort_if_few_distinct(job)) return SortStrategy::few_distinct;
    // What that leaves is sorted on one thread.
    if (count >= min_sampled && Chunks(job).count() == 1 && sort_if_few_common(job, 2))
        return SortStrategy::few_distinct;
    sort_packed(job);
    return count <= job.kernels.max_leaf ? SortStrategy::short_list : SortStrategy::packed;
}

}  // namespace drawq::detail
