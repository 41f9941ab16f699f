#include "cull/kd_order.hpp"

#include <algorithm>
#include <bit>

#include "cull/digits.hpp"
#include "cull/sweep.hpp"
#include "drawq/detail/field_codes.hpp"

namespace drawq::detail {

void KdOrder::reserve(std::size_t count) {
    words_.room(2 * count);
    lists_.room(4 * count);
    is_high_.room(count);
}

void KdOrder::arrange(const Spheres& spheres, std::span<std::uint16_t> members) {
    if (members.empty()) return;
    coordinates_ = {spheres.x, spheres.y, spheres.z};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        sorted_[axis] = lists_.data() + axis * members.size();
        sort_along(coordinates_[axis], members, sorted_[axis]);
    }
    spare_ = lists_.data() + 3 * members.size();
    halve(0, members.size());
    std::copy_n(sorted_[0], members.size(), members.begin());
}

void KdOrder::sort_along(std::span<const float> coordinates, std::span<const std::uint16_t> members,
                         std::uint16_t* sorted) {
    const std::size_t count = members.size();
    std::uint64_t* const words = words_.data();
    std::uint64_t* const others = words + count;
    for (std::size_t i = 0; i < count; ++i) {
        words[i] = std::uint64_t{float_rank(coordinates[members[i]])} << 16 | members[i];
    }
    deal_by_digit<11>(words, count, 16, others);
    deal_by_digit<11>(others, count, 27, words);
    deal_by_digit<11>(words, count, 38, others);
    for (std::size_t i = 0; i < count; ++i) sorted[i] = static_cast<std::uint16_t>(others[i]);
}

// NOLINTNEXTLINE(misc-no-recursion): it goes at most 12 deep.
void KdOrder::halve(std::size_t first, std::size_t count) {
    if (count <= spheres_per_group) return;
    const auto spread = [&](std::size_t axis) {
        return coordinates_[axis][sorted_[axis][first + count - 1]] -
               coordinates_[axis][sorted_[axis][first]];
    };
    std::size_t widest = spread(1) > spread(0) ? 1 : 0;
    if (spread(2) > spread(widest)) widest = 2;

    // The lower part is a power of two, which keeps every stretch aligned.
    const std::size_t low_count = std::bit_floor(count - 1);
    std::uint8_t* const is_high = is_high_.data();
    const std::uint16_t* const along = sorted_[widest] + first;
    for (std::size_t i = 0; i < count; ++i) is_high[along[i]] = i < low_count ? 0 : 1;

    std::uint16_t* const high = spare_;
    for (const std::size_t axis : {(widest + 1) % 3, (widest + 2) % 3}) {
        std::uint16_t* const list = sorted_[axis] + first;
        std::size_t high_count = 0;
        for (std::size_t i = 0; i < count; ++i) {
            // Writing to both parts is quicker than a branch that cannot be predicted.
            const std::uint16_t member = list[i];
            list[i - high_count] = member;
            high[high_count] = member;
            high_count += is_high[member];
        }
        std::copy_n(high, high_count, list + low_count);
    }
    halve(first, low_count);
    halve(first + low_count, count - low_count);
}

}  // namespace drawq::detail
