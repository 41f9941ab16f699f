// The old and new keys are lined up as a text comparison lines up two files. Keys that match keep both their
// value and their order of submission, so their sorted order still holds. The others are sorted and slotted
// in.
#include "sort/last_order.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "sort/words.hpp"

namespace drawq::detail {
namespace {

constexpr std::uint32_t gone = 0xFFFF'FFFF;
constexpr std::size_t min_reused = 256;

struct Place {
    std::size_t old_index;
    std::size_t new_index;
};

class Aligner {
public:
    Aligner(const SortJob& job, std::span<const std::uint64_t> old_keys)
        : kernels_(job.kernels), old_(old_keys), new_(job.keys.data, job.keys.count) {}

    /// Gives each old index its new one, or `gone`, and lists the new indices that have no old one.
    std::optional<std::size_t> align(std::uint32_t* new_of_old, std::uint32_t* added, std::size_t max_added) {
        std::size_t added_count = 0;
        for (Place at{0, 0}; at.old_index < old_.size() || at.new_index < new_.size();) {
            const std::size_t same =
                kernels_.match(old_.data() + at.old_index, new_.data() + at.new_index, left_at(at));
            kernels_.count_up(new_of_old + at.old_index, same, static_cast<std::uint32_t>(at.new_index), 1);
            at = {at.old_index + same, at.new_index + same};
            credit_ += static_cast<std::ptrdiff_t>(same);
            const Place next = next_match(at);
            if (credit_ < 0 || added_count + (next.new_index - at.new_index) > max_added) return std::nullopt;
            for (; at.old_index < next.old_index; ++at.old_index) new_of_old[at.old_index] = gone;
            for (; at.new_index < next.new_index; ++at.new_index)
                added[added_count++] = static_cast<std::uint32_t>(at.new_index);
        }
        return added_count;
    }

private:
    [[nodiscard]] std::size_t left_at(Place at) const {
        return std::min(old_.size() - std::min(at.old_index, old_.size()),
                        new_.size() - std::min(at.new_index, new_.size()));
    }

    // Three keys in a row, since with many equal keys one alone often matches by chance.
    [[nodiscard]] bool matches(Place at) const {
        const std::size_t length = std::min<std::size_t>(left_at(at), 3);
        for (std::size_t i = 0; i < length; ++i) {
            if (old_[at.old_index + i] != new_[at.new_index + i]) return false;
        }
        return length != 0;
    }

    // Tries ever longer stretches as changed, removed or added, each with a few changed keys beside it.
    Place next_match(Place at) {
        constexpr std::size_t beside = 4;
        for (std::size_t length = 1; left_at(at) != 0 && credit_ >= 0; ++length) {
            if (const Place changed{at.old_index + length, at.new_index + length}; matches(changed))
                return changed;
            for (const std::size_t other : {std::size_t{0}, beside}) {
                if (other >= length) break;
                if (const Place removed{at.old_index + length, at.new_index + other}; matches(removed))
                    return removed;
                if (const Place added{at.old_index + other, at.new_index + length}; matches(added))
                    return added;
            }
            if (length >= std::max(old_.size() - at.old_index, new_.size() - at.new_index)) break;
            --credit_;
        }
        return {old_.size(), new_.size()};
    }

    const Kernels& kernels_;
    std::span<const std::uint64_t> old_;
    std::span<const std::uint64_t> new_;
    // Tries that are left. Matching keys earn more, so keys that have all changed end the attempt at once.
    std::ptrdiff_t credit_ = static_cast<std::ptrdiff_t>(new_.size() / 128 + 16);
};

// Many searches advance together, so that their cache misses overlap.
void find_places(Keys keys, std::span<const std::uint32_t> kept, std::span<const std::uint32_t> added,
                 std::uint32_t* places) {
    constexpr std::size_t together = 16;
    for (std::size_t first = 0; first < added.size(); first += together) {
        const std::size_t count = std::min(together, added.size() - first);
        std::array<std::uint64_t, together> wanted;
        std::array<std::size_t, together> low{};
        for (std::size_t i = 0; i < count; ++i) wanted[i] = keys[added[first + i]];
        for (std::size_t length = kept.size() + 1; length > 1; length -= length / 2) {
            const std::size_t half = length / 2;
            for (std::size_t i = 0; i < count; ++i) {
                const std::uint32_t index = kept[low[i] + half - 1];
                const std::uint64_t key = keys[index];
                const auto before = std::size_t{key < wanted[i]} |
                                    (std::size_t{key == wanted[i]} & std::size_t{index < added[first + i]});
                low[i] += half & (0 - before);
            }
        }
        for (std::size_t i = 0; i < count; ++i) places[first + i] = static_cast<std::uint32_t>(low[i]);
    }
}

}  // namespace

bool LastOrder::mend(const SortJob& job) const {
    const std::size_t count = job.keys.count;
    if (count < min_reused || mask_ != job.keys.mask || keys_.size() > 2 * count) return false;
    const std::size_t max_added = count / 12;
    std::uint32_t* const new_of_old = Room(job.words).take<std::uint32_t>(keys_.size());
    Room room(job.spare);
    std::uint32_t* const added = room.take<std::uint32_t>(max_added);
    const std::optional<std::size_t> added_count =
        Aligner(job, {keys_.data(), keys_.size()}).align(new_of_old, added, max_added);
    if (!added_count) return false;

    std::uint32_t* const kept = room.take<std::uint32_t>(count + 1);
    std::size_t kept_count = 0;
    for (const std::uint32_t old_index : order_) {
        const std::uint32_t index = new_of_old[old_index];
        kept[kept_count] = index;
        kept_count += index != gone ? 1 : 0;
    }
    std::uint64_t* const words = room.take<std::uint64_t>(*added_count);
    sort_indices({job.kernels, job.keys.data, 1, job.keys.mask, index_bits_for(count)},
                 {words, room.take<std::uint64_t>(*added_count), added, *added_count});
    std::uint32_t* const places = room.take<std::uint32_t>(*added_count);
    find_places(job.keys, {kept, kept_count}, {added, *added_count}, places);

    std::uint32_t* out = job.order;
    std::size_t next = 0;
    for (std::size_t i = 0; i < *added_count; next = places[i++]) {
        out = std::copy(kept + next, kept + places[i], out);
        *out++ = added[i];
    }
    std::copy(kept + next, kept + kept_count, out);
    return true;
}

void LastOrder::remember(const SortJob& job) {
    mask_ = job.keys.mask;
    keys_.clear();
    keys_.resize(job.keys.count);
    order_.clear();
    order_.resize(job.keys.count);
    std::copy_n(job.keys.data, job.keys.count, keys_.data());
    std::copy_n(job.order, job.keys.count, order_.data());
}

void LastOrder::reserve(std::size_t count) {
    keys_.reserve(count);
    order_.reserve(count);
}

void LastOrder::trim() {
    keys_.trim();
    order_.trim();
}

}  // namespace drawq::detail
