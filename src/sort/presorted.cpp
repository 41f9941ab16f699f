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
    // Equal keys keep their order, so each stretch of them moves as a whole. Their lengths cannot be
    // predicted, so a short one is written at a fixed length and the next overwrites the excess.
    constexpr std::uint32_t short_stretch = 8;
    std::uint32_t* const starts = Room(job.words).take<std::uint32_t>(keys.count + 1);
    std::size_t stretches = 1;
    starts[0] = 0;
    for (std::size_t i = 1; i < keys.count; ++i) {
        starts[stretches] = static_cast<std::uint32_t>(i);
        stretches += keys[i] != keys[i - 1] ? 1U : 0U;
    }
    starts[stretches] = static_cast<std::uint32_t>(keys.count);
    while (stretches-- != 0) {
        const std::uint32_t start = starts[stretches];
        const std::uint32_t end = starts[stretches + 1];
        std::uint32_t* const out = job.order + (keys.count - end);
        if (end - start <= short_stretch && end >= short_stretch) {
            for (std::uint32_t i = 0; i < short_stretch; ++i) out[i] = start + i;
        } else {
            job.kernels.count_up(out, end - start, start, 1);
        }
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
