// Keys that stay keep both their value and their order of submission, so their sorted order still holds. The
// edits are sorted, and one sweep over the last sorted keys applies them. Nothing is fetched by index, which
// for a long list would cost as much as sorting it.
#include "sort/last_order.hpp"

#include <algorithm>

#include "sort/edits.hpp"
#include "sort/words.hpp"

namespace drawq::detail {
namespace {

constexpr std::size_t min_reused = 256;

constexpr std::size_t max_edits(std::size_t count) {
    return count / 6;
}

}  // namespace

bool LastOrder::mend(const SortJob& job) {
    const std::size_t count = job.keys.count;
    const std::size_t old_count = keys_.size();
    if (count < min_reused || mask_ != job.keys.mask) return false;
    Room room(job.spare);
    const std::optional<Edits> edits =
        find_edits(job.kernels, {keys_.data(), old_count}, {job.keys.data, count},
                   {room.take<Edit>(max_edits(count)), max_edits(count)});
    if (!edits) return false;

    const std::size_t edit_count = edits->all.size();
    const std::size_t lead = (count + edit_count - old_count) / 2 + max_lanes;
    const SortedRun run{sorted_keys(count, lead), order_.data(), old_count};
    if (!edits->indices_stay) renumber(job.kernels, edits->all, {run.indices, old_count}, Room(job.words));
    std::uint32_t* const sequence = room.take<std::uint32_t>(edit_count);
    job.kernels.count_up(sequence, edit_count, 0, 1);
    sort_indices({job.kernels, &edits->all.data()->key, 2, mask_, index_bits_for(count)},
                 {job.words, job.words + edit_count, sequence, edit_count});
    job.kernels.apply_edits(run, edits->all.data(), {sequence, edit_count}, mask_,
                            {run.keys - lead, job.order, count});

    if (edits->indices_stay) {
        for (const Edit& edit : edits->all) keys_[edit.index] = edit.key;
        std::copy_n(job.order, count, order_.data());
    } else {
        remember(job);
    }
    sorted_start_ = static_cast<std::size_t>(run.keys - lead - sorted_.data());
    return true;
}

std::uint64_t* LastOrder::sorted_keys(std::size_t new_count, std::size_t lead) {
    const std::size_t count = keys_.size();
    reserve_sorted(new_count);
    std::uint64_t* const top = sorted_.data() + (sorted_.capacity() - count);
    if (!sorted_start_) {
        for (std::size_t i = 0; i < count; ++i) top[i] = keys_[order_[i]] & mask_;
        return top;
    }
    std::uint64_t* const start = sorted_.data() + *sorted_start_;
    return *sorted_start_ >= lead ? start : std::copy_backward(start, start + count, top + count);
}

// The old keys and the lead come to the new keys, those removed, and a vector.
void LastOrder::reserve_sorted(std::size_t count) {
    const std::size_t needed = count + max_edits(count) + max_lanes;
    if (needed > sorted_.capacity()) sorted_start_.reset();
    sorted_.room(needed);
}

void LastOrder::remember(const SortJob& job) {
    mask_ = job.keys.mask;
    sorted_start_.reset();
    keys_.clear();
    order_.clear();
    reserve(job.keys.count);
    keys_.resize(job.keys.count);
    order_.resize(job.keys.count);
    std::copy_n(job.keys.data, job.keys.count, keys_.data());
    std::copy_n(job.order, job.keys.count, order_.data());
}

void LastOrder::reserve(std::size_t count) {
    keys_.reserve(count);
    order_.reserve(count);
    reserve_sorted(count);
}

void LastOrder::trim() {
    keys_.trim();
    order_.trim();
    sorted_.trim();
    sorted_start_.reset();
}

}  // namespace drawq::detail
