// Single sweeps that look at keys. Included once for each instruction set.

HWY_INLINE unsigned descents_at(const std::uint64_t* keys, Lanes mask, Lanes flip) {
    return bits_of(((load(keys) & mask) ^ flip) < ((load(keys - 1) & mask) ^ flip));
}

template <Slope Way>
HWY_INLINE std::size_t find_break_going(const Keys& keys) {
    const Lanes mask = splat(keys.mask);
    const Lanes flip = splat(flip_of(Way));
    constexpr std::size_t step = 2 * lanes;
    if (keys.count <= step) {
        std::size_t i = 1;
        while (i < keys.count && (keys[i] ^ flip_of(Way)) >= (keys[i - 1] ^ flip_of(Way))) ++i;
        return std::min(i, keys.count);
    }
    // The last step goes back over some keys, so as to end at the end.
    const std::size_t last = keys.count - step;
    std::size_t i = 1;
    for (; i < last; i += step) {
        if ((descents_at(keys.data + i, mask, flip) | descents_at(keys.data + i + lanes, mask, flip)) != 0)
            break;
    }
    i = std::min(i, last);
    const unsigned breaks =
        descents_at(keys.data + i, mask, flip) | descents_at(keys.data + i + lanes, mask, flip) << lanes;
    return i + static_cast<std::size_t>(std::countr_zero(breaks | 1U << step));
}

std::size_t find_break(const Keys& keys, Slope slope) {
    return slope == Slope::up ? find_break_going<Slope::up>(keys) : find_break_going<Slope::down>(keys);
}

std::size_t count_breaks(const Keys& keys, Slope slope) {
    const std::uint64_t flip = flip_of(slope);
    const Lanes mask = splat(keys.mask);
    std::size_t count = 0;
    std::size_t i = 1;
    for (; i + lanes <= keys.count; i += lanes) {
        count += static_cast<std::size_t>(std::popcount(descents_at(keys.data + i, mask, splat(flip))));
    }
    for (; i < keys.count; ++i) count += (keys[i] ^ flip) < (keys[i - 1] ^ flip) ? 1U : 0U;
    return count;
}

std::size_t match(const std::uint64_t* a, const std::uint64_t* b, std::size_t count) {
    std::size_t i = 0;
    for (; i + lanes <= count; i += lanes) {
        if (const unsigned same = bits_of(load(a + i) == load(b + i)); same != all_lanes) {
            return i + static_cast<std::size_t>(std::countr_one(same));
        }
    }
    while (i < count && a[i] == b[i]) ++i;
    return i;
}

void count_up(std::uint32_t* out, std::size_t count, std::uint32_t first, std::uint32_t step) {
    for (std::size_t i = 0; i < count; ++i, first += step) out[i] = first;
}

KeySummary summarise(const Keys& keys) {
    const Lanes mask = splat(keys.mask);
    Lanes any = splat(0);
    Lanes all = splat(~0ULL);
    Lanes least = all;
    Lanes most = any;
    std::size_t i = 0;
    for (; i + 2 * lanes <= keys.count; i += 2 * lanes) {
        const Lanes a = load(keys.data + i) & mask;
        const Lanes b = load(keys.data + i + lanes) & mask;
        any = any | a | b;
        all = all & a & b;
        least = min_key(least, min_key(a, b));
        most = max_key(most, max_key(a, b));
    }
    KeySummary summary;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        summary.add({lanes_of(any)[lane], lanes_of(all)[lane], lanes_of(least)[lane], lanes_of(most)[lane]});
    }
    for (; i < keys.count; ++i) summary.add({keys[i], keys[i], keys[i], keys[i]});
    return summary;
}

void clamp_keys(Keys keys, std::uint64_t least, std::uint64_t most, std::uint64_t* clamped) {
    std::size_t i = 0;
    for (; i + lanes <= keys.count; i += lanes)
        store(min_key(max_key(load(keys.data + i) & splat(keys.mask), splat(least)), splat(most)),
              clamped + i);
    for (; i < keys.count; ++i) clamped[i] = std::clamp(keys[i], least, most);
}

/// `pick` takes keys and gives a bit for each lane.
template <class Pick>
HWY_INLINE std::size_t find_picked(Keys keys, std::span<std::uint32_t> room, const Pick& pick) {
    const Lanes mask = splat(keys.mask);
    std::size_t found = 0;
    std::size_t i = 0;
    constexpr std::size_t step = lanes == 1 ? 1 : 8;
    for (; i + step <= keys.count && found + step <= room.size(); i += step) {
        unsigned picked = 0;
        for (std::size_t lane = 0; lane < step; lane += lanes)
            picked |= pick(load(keys.data + i + lane) & mask) << lane;
        store_picked<step>(i, picked, room.data() + found);
        found += static_cast<std::size_t>(std::popcount(picked));
    }
    for (; i < keys.count; ++i) {
        if (pick(splat(keys[i])) != 0) room[found++] = static_cast<std::uint32_t>(i);
    }
    return found;
}

struct PickEqual {
    HWY_INLINE unsigned operator()(Lanes keys) const { return bits_of(keys == splat(key)); }
    std::uint64_t key;
};

struct PickOthers {
    HWY_INLINE unsigned operator()(Lanes keys) const {
        unsigned others = all_lanes;
        for (const std::uint64_t key : known) others &= ~bits_of(keys == splat(key));
        return others;
    }
    std::span<const std::uint64_t> known;
};

std::size_t find_equal(Keys keys, std::uint64_t key, std::span<std::uint32_t> room) {
    return find_picked(keys, room, PickEqual{key});
}

std::size_t find_others(Keys keys, std::span<const std::uint64_t> known, std::span<std::uint32_t> room) {
    return find_picked(keys, room, PickOthers{known});
}
