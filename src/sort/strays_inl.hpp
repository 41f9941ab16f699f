// Nearly sorted keys. Included once for each instruction set.

// Where a key breaks from the last one kept, both go. One of the two has to, so this lifts at most twice the
// fewest possible (Levcopoulos and Petersson, "Splitsort", 1991).
template <Slope Way>
bool lift_strays_from(Keys keys, std::size_t first_index, SortedRun& kept, std::uint32_t* strays,
                      std::size_t max_strays) {
    constexpr std::uint64_t flip = flip_of(Way);
    std::uint64_t* const kept_keys = kept.keys;
    std::uint32_t* const kept_indices = kept.indices;
    const Lanes mask = splat(keys.mask);
    std::size_t count = 0;
    for (std::size_t i = 0; i < keys.count;) {
        if (count != 0 && (keys[i] ^ flip) < (kept_keys[count - 1] ^ flip)) {
            const std::size_t lifted = i - count;
            if (lifted + 2 > std::min(max_strays, max_strays / 4 + i / 3 + 2)) return false;
            strays[lifted] = kept_indices[--count];
            strays[lifted + 1] = static_cast<std::uint32_t>(first_index + i++);
            continue;
        }
        kept_keys[count] = keys[i];
        kept_indices[count++] = static_cast<std::uint32_t>(first_index + i++);
        for (Lanes index = iota() + splat(first_index + i); i + lanes <= keys.count;
             index = index + splat(lanes)) {
            store(load(keys.data + i) & mask, kept_keys + count);
            store_indices(index, kept_indices + count);
            if (const unsigned descents = descents_at(keys.data + i, mask, splat(flip)); descents != 0) {
                const auto in_order = static_cast<std::size_t>(std::countr_zero(descents));
                i += in_order;
                count += in_order;
                break;
            }
            i += lanes;
            count += lanes;
        }
    }
    kept.count = count;
    return true;
}

bool lift_strays(Keys keys, std::size_t first_index, Slope slope, SortedRun& kept, std::uint32_t* strays,
                 std::size_t max_strays) {
    return (slope == Slope::up ? lift_strays_from<Slope::up>
                               : lift_strays_from<Slope::down>)(keys, first_index, kept, strays, max_strays);
}

void merge_strays(Keys keys, const SortedRun& run, std::span<const std::uint32_t> strays,
                  std::uint32_t* order) {
    const SortedRun kept = run;
    std::size_t next = 0;
    for (std::size_t i = 0; i < strays.size(); ++i, ++order) {
        const std::uint32_t index = strays[i];
        const std::uint64_t key = keys[index];
        for (; next + lanes <= kept.count; next += lanes) {
            std::memcpy(order + next, kept.indices + next, lanes * sizeof *order);
            if (const unsigned before = bits_of(load(kept.keys + next) < splat(key)); before != all_lanes) {
                next += static_cast<std::size_t>(std::popcount(before));
                break;
            }
        }
        for (; next < kept.count && std::pair(kept.keys[next], kept.indices[next]) < std::pair(key, index);
             ++next) {
            order[next] = kept.indices[next];
        }
        order[next] = index;
    }
    std::copy(kept.indices + next, kept.indices + kept.count, order + next);
}

void apply_edits(const SortedRun& given_from, const Edit* edits, std::span<const std::uint32_t> sequence,
                 std::uint64_t mask, const SortedRun& given_to) {
    const SortedRun from = given_from;  // Copies, which no store can alias.
    const SortedRun to = given_to;
    std::size_t next = 0;
    std::size_t out = 0;
    for (const std::uint32_t number : sequence) {
        const Edit edit = edits[number];
        const std::uint64_t key = edit.key & mask;
        for (std::size_t left = std::min(from.count - next, to.count - out); left >= lanes; left -= lanes) {
            const Lanes keys = load(from.keys + next);
            store(keys, to.keys + out);
            std::memcpy(to.indices + out, from.indices + next, lanes * sizeof *to.indices);
            if (const unsigned before = bits_of(keys < splat(key)); before != all_lanes) {
                next += static_cast<std::size_t>(std::popcount(before));
                out += static_cast<std::size_t>(std::popcount(before));
                break;
            }
            next += lanes;
            out += lanes;
        }
        // Whether the keys are equal follows the kind of edit, which cannot be predicted, so it is no branch.
        for (; next < from.count &&
               (unsigned{from.keys[next] < key} |
                (unsigned{from.keys[next] == key} & unsigned{from.indices[next] < edit.index})) != 0;
             ++next, ++out) {
            to.keys[out] = from.keys[next];
            to.indices[out] = from.indices[next];
        }
        if (out < to.count) {
            to.keys[out] = key;
            to.indices[out] = edit.index;
        }
        out += edit.adds;
        next += 1 - edit.adds;
    }
    std::copy(from.keys + next, from.keys + from.count, to.keys + out);
    std::copy(from.indices + next, from.indices + from.count, to.indices + out);
}
