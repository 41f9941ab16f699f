// Up to four runs that go up or down, joined. With more, the general sort is quicker than merging.
#include <algorithm>
#include <array>

#include "base/jobs.hpp"
#include "sort/job.hpp"

namespace drawq::detail {
namespace {

constexpr std::size_t max_runs = 4;
constexpr std::size_t merged_per_job = 65536;

/// How a merge finds the key and the index at each place of its runs.
enum class Reading {
    in_place,      // The place is the index.
    by_index,      // The index is listed, and leads to the key. That is how a run is read that goes down.
    side_by_side,  // Both are listed.
};

/// Two neighbouring runs: from `first` to `middle`, and from there to `last`. The result takes their place.
template <Reading How>
struct Merge {
    Keys keys;
    const std::uint32_t* indices;
    std::uint64_t* merged_keys;  // Null where they are not needed.
    std::uint32_t* merged_indices;
    std::size_t first, middle, last;

    [[nodiscard]] std::uint64_t key_at(std::size_t place) const {
        return keys[How == Reading::by_index ? indices[place] : place];
    }
    [[nodiscard]] std::uint32_t index_at(std::size_t place) const {
        return How == Reading::in_place ? static_cast<std::uint32_t>(place) : indices[place];
    }
};

/// The next key of each run.
struct Heads {
    std::size_t left;
    std::size_t right;
};

// Where the heads stand when the result has reached `place` (Odeh and others, "Merge path", 2012).
template <Reading How>
Heads heads_at(const Merge<How>& merge, std::size_t place) {
    const std::size_t sum = place + merge.middle;
    std::size_t low = std::max(merge.first + merge.last, sum) - merge.last;
    std::size_t high = std::min(merge.middle, place);
    while (low < high) {
        const std::size_t left = low + (high - low) / 2;
        if (merge.key_at(left) <= merge.key_at(sum - left - 1)) {
            low = left + 1;
        } else {
            high = left;
        }
    }
    return {low, sum - low};
}

template <bool KeepsKeys, Reading How>
void merge_part(const Merge<How>& given, std::size_t first, std::size_t last) {
    const Merge<How> merge = given;
    const auto take = [&](std::size_t from, std::size_t place) {
        if constexpr (KeepsKeys) merge.merged_keys[place] = merge.key_at(from);
        merge.merged_indices[place] = merge.index_at(from);
    };
    const auto step = [&](Heads& heads, std::size_t place) {
        const std::size_t right = merge.key_at(heads.right) < merge.key_at(heads.left) ? 1 : 0;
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

/// Does merges that lie in a row from place 0. Each job takes an equal part of all their places.
template <bool KeepsKeys, Reading How>
void merge_all(const SortJob& job, std::initializer_list<Merge<How>> merges) {
    const std::size_t count = job.keys.count;
    const std::size_t jobs = std::bit_ceil(divide_up(count, merged_per_job));
    const std::size_t part = divide_up(count, jobs);
    run_jobs(job.parallel_for, jobs, [&](std::size_t number) {
        for (const Merge<How>& merge : merges) {
            const std::size_t first = std::max(merge.first, number * part);
            const std::size_t last = std::min(merge.last, (number + 1) * part);
            if (first < last) merge_part<KeepsKeys>(merge, first, last);
        }
    });
}

template <Reading How>
void merge_runs(const SortJob& job, std::span<const KeyRun> runs) {
    const Keys keys = job.keys;
    std::uint32_t* const spare = Room(job.spare).take<std::uint32_t>(keys.count);
    std::uint32_t* const listed = runs.size() == 2 ? spare : job.order;
    if constexpr (How == Reading::by_index) {
        for (const KeyRun& run : runs) order_run(job, run, listed);
    }
    if (runs.size() == 2)
        return merge_all<false, How>(job, {{keys, listed, nullptr, job.order, 0, runs[0].last, keys.count}});
    const std::size_t half = runs[1].last;
    merge_all<true, How>(job, {{keys, listed, job.words, spare, 0, runs[0].last, half},
                               {keys, listed, job.words, spare, half, runs[2].last, keys.count}});
    merge_all<false, Reading::side_by_side>(
        job, {{{job.words, keys.count, ~0ULL}, spare, nullptr, job.order, 0, half, keys.count}});
}

// If not, lifting the strays is cheaper than merging.
bool is_more_than_strays(Keys keys, const KeyRun& run, Slope trend) {
    const std::size_t reach = keys.count / 64;
    if (run.slope != trend && run.last - run.first > reach + 2) return true;
    return run.last > reach && run.last + reach < keys.count &&
           (keys[run.last + reach] ^ flip_of(trend)) < (keys[run.last - 1 - reach] ^ flip_of(trend));
}

}  // namespace

bool sort_if_few_runs(const SortJob& job, const KeyRun& first_run, Slope trend) {
    std::array<KeyRun, max_runs> room{first_run};
    std::size_t count = 1;
    for (; room[count - 1].last != job.keys.count; ++count) {
        if (count == max_runs) return false;
        room[count] = find_run(job, room[count - 1].last);
    }
    const std::span runs(room.data(), count);
    if (std::ranges::none_of(runs,
                             [&](const KeyRun& run) { return is_more_than_strays(job.keys, run, trend); }))
        return false;
    const bool all_go_up = std::ranges::find(runs, Slope::down, &KeyRun::slope) == runs.end();
    if (!all_go_up && count > 2 && job.keys.count <= job.kernels.max_leaf)
        return false;  // A network is quicker.
    (all_go_up ? merge_runs<Reading::in_place> : merge_runs<Reading::by_index>)(job, runs);
    return true;
}

}  // namespace drawq::detail
