// Up to four sorted runs, joined. With more, the general sort is quicker than merging.
#include <algorithm>
#include <array>

#include "base/jobs.hpp"
#include "sort/job.hpp"

namespace drawq::detail {
namespace {

constexpr std::size_t max_runs = 4;
constexpr std::size_t merged_per_job = 65536;

/// Two neighbouring runs: from `first` to `middle`, and from there to `last`. The result takes their place.
struct Merge {
    Keys keys;
    const std::uint32_t* indices;  // Null where each key's index is its place.
    std::uint64_t* merged_keys;    // Null where they are not needed.
    std::uint32_t* merged_indices;
    std::size_t first, middle, last;
};

/// The next key of each run.
struct Heads {
    std::size_t left;
    std::size_t right;
};

// Where the heads stand when the result has reached `place` (Odeh and others, "Merge path", 2012).
Heads heads_at(const Merge& merge, std::size_t place) {
    const std::size_t sum = place + merge.middle;
    std::size_t low = std::max(merge.first + merge.last, sum) - merge.last;
    std::size_t high = std::min(merge.middle, place);
    while (low < high) {
        const std::size_t left = low + (high - low) / 2;
        if (merge.keys[left] <= merge.keys[sum - left - 1]) {
            low = left + 1;
        } else {
            high = left;
        }
    }
    return {low, sum - low};
}

template <bool HasIndices, bool KeepsKeys>
void merge_part(const Merge& given, std::size_t first, std::size_t last) {
    const Merge merge = given;
    const auto take = [&](std::size_t from, std::size_t place) {
        merge.merged_indices[place] = HasIndices ? merge.indices[from] : static_cast<std::uint32_t>(from);
        if constexpr (KeepsKeys) merge.merged_keys[place] = merge.keys[from];
    };
    const auto step = [&](Heads& heads, std::size_t place) {
        const std::size_t right = merge.keys[heads.right] < merge.keys[heads.left] ? 1 : 0;
        take(heads.left + ((heads.right - heads.left) & (0 - right)), place);
        heads.left += 1 - right;
        heads.right += right;
    };
    const auto safe_steps = [&](const Heads& heads) {
        return std::min(merge.middle - heads.left, merge.last - heads.right);
    };

    // Each step waits for the one before it, so four stretches of the result are merged side by side.
    const std::size_t length = (last - first) / 4;
    std::array<Heads, 4> heads;
    for (std::size_t i = 0; i < 4; ++i) heads[i] = heads_at(merge, first + i * length);
    std::size_t done = 0;
    for (std::size_t steps = 1; steps != 0;) {
        steps = length - done;
        for (const Heads& each : heads) steps = std::min(steps, safe_steps(each));
        for (const std::size_t end = done + steps; done < end; ++done) {
            for (std::size_t i = 0; i < 4; ++i) step(heads[i], first + i * length + done);
        }
    }
    for (std::size_t i = 0; i < 4; ++i) {
        std::size_t place = first + i * length + done;
        const std::size_t end = i == 3 ? last : first + (i + 1) * length;
        Heads rest = heads[i];
        for (; place < end && safe_steps(rest) != 0; ++place) step(rest, place);
        for (std::size_t from = rest.left < merge.middle ? rest.left : rest.right; place < end; ++place)
            take(from++, place);
    }
}

template <bool HasIndices, bool KeepsKeys>
void merge_runs(const Merge& merge, const ParallelFor& parallel_for) {
    run_jobs(parallel_for, divide_up(merge.last - merge.first, merged_per_job), [&](std::size_t job) {
        const std::size_t first = merge.first + job * merged_per_job;
        merge_part<HasIndices, KeepsKeys>(merge, first, std::min(first + merged_per_job, merge.last));
    });
}

}  // namespace

bool sort_if_few_runs(const SortJob& job) {
    const Keys keys = job.keys;
    // A descent that a few strays explain is mended more cheaply by lifting them.
    const std::size_t reach = keys.count / 64;
    bool is_deep = false;
    std::array<std::size_t, max_runs + 1> starts{};
    std::size_t runs = 0;
    while (starts[runs] != keys.count) {
        if (runs == max_runs) return false;
        const std::size_t first = starts[runs];
        const std::size_t end = first + job.kernels.find_descent(keys.part(first, keys.count - first), 0);
        is_deep |= end > reach && end + reach < keys.count && keys[end + reach] < keys[end - 1 - reach];
        starts[++runs] = end;
    }
    if (!is_deep) return false;
    if (runs == 2) {
        merge_runs<false, false>({keys, nullptr, nullptr, job.order, 0, starts[1], keys.count},
                                 job.parallel_for);
        return true;
    }
    std::uint32_t* const indices = Room(job.spare).take<std::uint32_t>(keys.count);
    merge_runs<false, true>({keys, nullptr, job.words, indices, 0, starts[1], starts[2]}, job.parallel_for);
    merge_runs<false, true>({keys, nullptr, job.words, indices, starts[2], starts[3], keys.count},
                            job.parallel_for);
    merge_runs<true, false>(
        {{job.words, keys.count, ~0ULL}, indices, nullptr, job.order, 0, starts[2], keys.count},
        job.parallel_for);
    return true;
}

}  // namespace drawq::detail
