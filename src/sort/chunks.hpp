// How a sort's work is shared out among threads. The result never depends on it.
#pragma once

#include <algorithm>

#include "base/jobs.hpp"
#include "sort/job.hpp"

namespace drawq::detail {

/// Equal stretches of the keys: one, unless there is a hook and enough keys.
class Chunks {
public:
    static constexpr std::size_t most = 8;
    static constexpr std::size_t min_keys = 32768;  // Fewer are not worth another thread's cache.

    /// How many there would be for this many of the job's keys.
    static std::size_t count_for(const SortJob& job, std::size_t keys) {
        return job.parallel_for ? std::clamp<std::size_t>(keys / min_keys, 1, most) : 1;
    }

    explicit Chunks(const SortJob& job) : job_(job), count_(count_for(job, job.keys.count)) {}

    [[nodiscard]] std::size_t count() const { return count_; }

    /// Calls `body(chunk, first index, keys)`.
    template <class Body>
    void for_each(const Body& body) const {
        run_jobs(job_.parallel_for, count_, [&](std::size_t chunk) {
            const std::size_t first = job_.keys.count * chunk / count_;
            body(chunk, first, job_.keys.part(first, job_.keys.count * (chunk + 1) / count_ - first));
        });
    }

    /// Calls `body(first, last)` for each of the job's buckets.
    template <class Body>
    void for_each_bucket(std::size_t buckets, const Body& body) const {
        const std::uint32_t* const starts = job_.bucket_starts;
        const std::size_t jobs = count_ == 1 ? 1 : 4 * count_;
        run_jobs(job_.parallel_for, jobs, [&](std::size_t job) {
            const auto first_of = [&](std::size_t of) {
                return std::lower_bound(starts, starts + buckets, job_.keys.count * of / jobs);
            };
            for (const std::uint32_t *start = first_of(job), *last = first_of(job + 1); start != last;
                 ++start)
                body(start[0], start[1]);
        });
    }

private:
    const SortJob& job_;
    std::size_t count_;
};

}  // namespace drawq::detail
