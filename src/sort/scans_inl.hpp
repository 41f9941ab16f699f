// Single sweeps that look at keys. Included once for each instruction set.

HWY_INLINE unsigned descents_at(const std::uint64_t* keys, Lanes mask, Lanes flip) {
    return bits_of(((load(keys) & mask) ^ flip) < ((load(keys - 1) & mask) ^ flip));
}

std::size_t find_descent(Keys keys, std::uint64_t flip) {
    const Lanes mask = splat(keys.mask);
    const Lanes flips = splat(flip);
    std::size_t i = 1;
    for (; i + lanes <= keys.count; i += lanes) {
        if (const unsigned bits = descents_at(keys.data + i, mask, flips); bits != 0) {
            return i + static_cast<std::size_t>(std::countr_zero(bits));
        }
    }
    for (; i < keys.count; ++i) {
        if ((keys[i] ^ flip) < (keys[i - 1] ^ flip)) return i;
    }
    return keys.count;
}

std::size_t count_descents(Keys keys) {
    const Lanes mask = splat(keys.mask);
    std::size_t count = 0;
    std::size_t i = 1;
    for (; i + lanes <= keys.count; i += lanes) {
        count += static_cast<std::size_t>(std::popcount(descents_at(keys.data + i, mask, splat(0))));
    }
    for (; i < keys.count; ++i) count += keys[i] < keys[i - 1] ? 1U : 0U;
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

KeySummary summarise(Keys keys) {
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
