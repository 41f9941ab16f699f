// Keys that never rise. Included once for each instruction set.
//
// Their order is the reverse, except that equal keys keep theirs. So each *stretch* of equal keys moves as a
// whole. The keys are read from the front, and the order is written from the back.

constexpr std::size_t tie_window = 64;
constexpr std::size_t tie_group = 8;

/// For each set of places in a group where stretches end, the keys up to the last such place.
struct GroupOrders {
    static constexpr std::size_t sets = 1U << tie_group;

    constexpr GroupOrders() {
        for (std::size_t ends = 0; ends < sets; ++ends) {
            for (std::uint32_t last = 1; last <= tie_group; ++last) {
                if ((ends >> (last - 1) & 1) == 0) continue;
                const std::uint32_t first = counts[ends];
                for (std::uint32_t i = first; i < last; ++i) orders[ends][tie_group - last + (i - first)] = i;
                counts[ends] = static_cast<std::uint8_t>(last);
            }
        }
    }

    std::array<std::array<std::uint32_t, tie_group>, sets> orders{};  // Each stands at the end of its row.
    std::array<std::uint8_t, sets> counts{};
};

alignas(64) constexpr GroupOrders groups;

HWY_INLINE std::uint64_t ends_at(Keys keys, std::size_t i) {
    const Lanes mask = splat(keys.mask);
    return std::uint64_t{bits_of((load(keys.data + i) & mask) == (load(keys.data + i + 1) & mask)) ^
                         all_lanes}
           << i;
}

/// One bit for each of the first `tie_window` keys, set if it is the last of its stretch.
HWY_INLINE std::uint64_t stretch_ends(Keys keys) {
    std::uint64_t ends = 0;
    std::size_t i = 0;
    if (keys.count > tie_window) {
        for (; i < tie_window; i += lanes) ends |= ends_at(keys, i);
        return ends;
    }
    for (; i + lanes < keys.count; i += lanes) ends |= ends_at(keys, i);
    for (; i + 1 < keys.count; ++i) ends |= std::uint64_t{keys[i] != keys[i + 1]} << i;
    return ends | std::uint64_t{1} << i;
}

void order_descending(const Keys& keys, std::size_t first_index, std::uint32_t* order) {
    if (keys.count <= 2 * tie_window && count_breaks(keys, Slope::up) + 1 == keys.count)
        return count_up(order, keys.count, static_cast<std::uint32_t>(first_index + keys.count - 1), ~0U);
    std::size_t left = keys.count;  // Of the keys, and of the places in the order.
    const auto next_index = [&] { return static_cast<std::uint32_t>(first_index + keys.count - left); };
    const auto put_stretch = [&](std::size_t count) {
        count_up(order + left - count, count, next_index(), 1);
        left -= count;
    };
    while (left != 0) {
        const Keys rest = keys.part(keys.count - left, left);
        std::uint64_t ends = stretch_ends(rest);
        if (ends == 0) {
            put_stretch(find_break(rest, Slope::up));
        } else if (ends == ~0ULL) {
            left -= tie_window;
            count_up(order + left, tie_window, next_index() - 1, ~0U);
            continue;
        }
        // The lengths of stretches cannot be predicted, so a whole group is written, and the next one
        // overwrites what was too much.
        while (ends != 0) {
            const std::size_t set = ends % GroupOrders::sets;
            if (set != 0 && left >= tie_group) {
                offset_indices<tie_group>(groups.orders[set].data(), next_index(), order + left - tie_group);
                left -= groups.counts[set];
                ends >>= groups.counts[set];
            } else {
                const int ties = std::countr_zero(ends);
                put_stretch(static_cast<std::size_t>(ties) + 1);
                ends = ends >> ties >> 1;
            }
        }
    }
}
