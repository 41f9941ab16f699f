// Keys that are reversed, or sorted but for a few.
#include <algorithm>

#include "sort/job.hpp"
#include "sort/words.hpp"

namespace drawq::detail {

bool sort_if_reversed(const SortJob& job) {
    const Keys keys = job.keys;
    if (job.kernels.find_descent(keys, ~0ULL) != keys.count) return false;
    if (job.kernels.count_descents(keys) == keys.count - 1) {
        job.kernels.count_up(job.order, keys.count, static_cast<std::uint32_t>(keys.count - 1), ~0U);
        return true;
    }
    // Equal keys keep their order, so each stretch of them moves as a whole. One sweep finds where each key's
    // stretch starts and another where it ends, without a branch.
    std::uint32_t* const starts = Room(job.words).take<std::uint32_t>(keys.count);
    starts[0] = 0;
    std::uint32_t start = 0;
    for (std::uint32_t i = 1; i < keys.count; ++i) {
        start = std::max(start, i & (0U - (keys[i] != keys[i - 1] ? 1U : 0U)));
        starts[i] = start;
    }
    auto end = static_cast<std::uint32_t>(keys.count);
    for (auto i = static_cast<std::uint32_t>(keys.count); i-- != 0;) {
        job.order[keys.count - end + (i - starts[i])] = i;
        end = std::min(end, i | (0U - (starts[i] != i ? 1U : 0U)));
    }
    return true;
}

bool sort_if_few_strays(const SortJob& job) {
    const std::size_t count = job.keys.count;
    const std::size_t max_strays = count / 6;  // About where lifting them costs as much as a full sort.
    Room room(job.spare);
    SortedRun kept{job.words, room.take<std::uint32_t>(count), 0};
    std::uint32_t* const strays = room.take<std::uint32_t>(max_strays);
    if (!job.kernels.lift_strays(job.keys, kept, strays, max_strays)) return false;
    const std::size_t stray_count = count - kept.count;
    std::uint64_t* const words = room.take<std::uint64_t>(stray_count);
    sort_indices({job.kernels, job.keys.data, 1, job.keys.mask, index_bits_for(count)},
                 {words, room.take<std::uint64_t>(stray_count), strays, stray_count});
    job.kernels.merge_strays(job.keys, kept, strays, job.order);
    return true;
}

}  // namespace drawq::detail
