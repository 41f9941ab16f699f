#include "sort/edits.hpp"

#include <algorithm>

namespace drawq::detail {
namespace {

struct Place {
    std::size_t old_index;
    std::size_t new_index;
};

class Aligner {
public:
    Aligner(const Kernels& kernels, std::span<const std::uint64_t> old_keys,
            std::span<const std::uint64_t> new_keys)
        : kernels_(kernels), old_(old_keys), new_(new_keys) {}

    std::optional<Edits> align(std::span<Edit> room) {
        std::size_t count = 0;
        bool indices_stay = true;
        for (Place at{0, 0}; at.old_index < old_.size() || at.new_index < new_.size();) {
            const std::size_t same =
                kernels_.match(old_.data() + at.old_index, new_.data() + at.new_index, left_at(at));
            at = {at.old_index + same, at.new_index + same};
            credit_ += static_cast<std::ptrdiff_t>(same);
            const Place next = next_match(at);
            if (credit_ < 0 ||
                next.old_index - at.old_index + next.new_index - at.new_index > room.size() - count)
                return std::nullopt;
            indices_stay &= next.old_index == next.new_index;
            while (at.old_index != next.old_index || at.new_index != next.new_index) {
                const auto index = static_cast<std::uint32_t>(at.new_index);
                if (at.old_index != next.old_index) room[count++] = {old_[at.old_index++], index, 0};
                if (at.new_index != next.new_index) room[count++] = {new_[at.new_index++], index, 1};
            }
        }
        return Edits{room.first(count), indices_stay};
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

}  // namespace

std::optional<Edits> find_edits(const Kernels& kernels, std::span<const std::uint64_t> old_keys,
                                std::span<const std::uint64_t> new_keys, std::span<Edit> room) {
    return Aligner(kernels, old_keys, new_keys).align(room);
}

// Most pages of indices move as one. A table of those fits in the cache where one of all indices would not.
void renumber(const Kernels& kernels, std::span<const Edit> edits, std::span<std::uint32_t> indices,
              Room room) {
    constexpr std::size_t page_size = 16;
    constexpr std::uint32_t mixed = 0x8000'0000;
    std::uint32_t* const new_of_old = room.take<std::uint32_t>(indices.size());
    std::uint32_t* const shift_of_page = room.take<std::uint32_t>(indices.size() / page_size + 1);
    std::size_t old_index = 0;
    std::uint32_t new_index = 0;
    const auto move = [&](std::size_t count) {
        if (count == 0) return;
        kernels.count_up(new_of_old + old_index, count, new_index, 1);
        const std::uint32_t shift = new_index - static_cast<std::uint32_t>(old_index);
        std::size_t page = old_index / page_size;
        if (old_index % page_size != 0 && shift_of_page[page] != shift) shift_of_page[page++] = mixed;
        old_index += count;
        std::fill(shift_of_page + page, shift_of_page + (old_index - 1) / page_size + 1, shift);
    };
    for (std::size_t i = 0; i < edits.size(); ++i) {
        const Edit& edit = edits[i];
        if (i + 1 < edits.size() && edits[i + 1].adds > edit.adds && edits[i + 1].index == edit.index) {
            ++i;  // A key that is replaced moves no other.
            continue;
        }
        const std::size_t same = edit.index - new_index;
        move(same + 1 - edit.adds);
        new_index = edit.index + edit.adds;
    }
    move(indices.size() - old_index);
    for (std::uint32_t& index : indices) {
        const std::uint32_t shift = shift_of_page[index / page_size];
        if (shift == mixed) [[unlikely]] {
            index = new_of_old[index];
        } else {
            index += shift;
        }
    }
}

}  // namespace drawq::detail
