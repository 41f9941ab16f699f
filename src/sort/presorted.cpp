// One run of keys that go up or down: finding where it ends, and its order.
#include <algorithm>
#include <atomic>

#include "sort/chunks.hpp"

namespace drawq::detail {
namespace {

// The jobs take blocks in turn from the front, so that none reads far past the break.
std::size_t find_break_in_parallel(const SortJob& job, std::size_t first, Slope slope) {
    constexpr std::size_t block = 8192;
    const std::size_t count = job.keys.count;
    std::atomic<std::size_t> next = first;
    std::atomic<std::size_t> found = count;
    run_jobs(job.parallel_for, Chunks::count_for(job, count - first), [&](std::size_t) {
        for (std::size_t start = next.fetch_add(block); start < found; start = next.fetch_add(block)) {
            const Keys keys = job.keys.part(start, std::min(block + 1, count - start));
            const std::size_t length = job.kernels.find_break(keys, slope);
            if (length == keys.count) continue;
            for (std::size_t known = found; start + length < known;)
                found.compare_exchange_weak(known, start + length);
        }
    });
    return found;
}

/// Most runs end at once, so other threads are asked only once one has proved long.
std::size_t find_run_end(const SortJob& job, std::size_t first, Slope slope) {
    const std::size_t left = job.keys.count - first;
    const std::size_t alone = Chunks::count_for(job, left) > 2 ? Chunks::min_keys / 2 : left;
    const std::size_t length = job.kernels.find_break(job.keys.part(first, alone), slope);
    if (length < alone || alone == left) return first + length;
    return find_break_in_parallel(job, first + alone - 1, slope);
}

/// The order of the part of a run from `first` to `last`, which must not part equal keys that go down.
void order_part(const SortJob& job, const KeyRun& run, std::size_t first, std::size_t last,
                std::uint32_t* indices) {
    if (run.slope == Slope::up)
        return job.kernels.count_up(indices + first, last - first, static_cast<std::uint32_t>(first), 1);
    job.kernels.order_descending(job.keys.part(first, last - first), first,
                                 indices + run.first + (run.last - last));
}

}  // namespace

KeyRun find_run(const SortJob& job, std::size_t first) {
    const std::size_t last = find_run_end(job, first, Slope::up);
    if (last == job.keys.count || job.keys[first] != job.keys[last - 1]) return {first, last, Slope::up};
    return {first, find_run_end(job, last, Slope::down), Slope::down};
}

void order_run(const SortJob& job, const KeyRun& run, std::uint32_t* indices) {
    const std::size_t parts = Chunks::count_for(job, (run.last - run.first) / 2);
    if (parts == 1) return order_part(job, run, run.first, run.last, indices);
    const auto start_of = [&](std::size_t part) {
        const std::size_t even = run.first + (run.last - run.first) / parts * part;
        if (part == parts || run.slope == Slope::up) return part == parts ? run.last : even;
        const std::uint64_t* const data = job.keys.data;
        const auto is_above = [&](std::uint64_t key) { return (key & job.keys.mask) > job.keys[even]; };
        return static_cast<std::size_t>(std::partition_point(data + run.first, data + even, is_above) - data);
    };
    run_jobs(job.parallel_for, parts,
             [&](std::size_t part) { order_part(job, run, start_of(part), start_of(part + 1), indices); });
}

}  // namespace drawq::detail
