// Making words, dealing them into buckets and sorting a bucket. Included once for each instruction set.

template <std::size_t Runs>
void pack_runs(const std::uint64_t* keys, std::size_t count, const Packing& given,
               const std::uint32_t* indices, std::size_t first_index, std::uint64_t* words) {
    const Packing packing = given;  // A copy, which no store can alias.
    const Lanes offset = splat(packing.offset);
    Lanes counted = iota() + splat(first_index);
    std::size_t i = 0;
    for (; i + lanes <= count; i += lanes, counted = counted + splat(lanes)) {
        const Lanes key = load(keys + i);
        Lanes squeezed = splat(0);
        for (std::size_t run = 0; run < Runs; ++run) {
            squeezed =
                squeezed | shift_right(key & splat(packing.squeeze.masks[run]), packing.squeeze.shifts[run]);
        }
        const Lanes index = indices != nullptr ? load_indices(indices + i) : counted;
        store(shift_left(squeezed, packing.index_bits) + offset + index, words + i);
    }
    for (; i < count; ++i)
        words[i] = packing.word(keys[i], indices != nullptr ? indices[i] : first_index + i);
}

void pack(const std::uint64_t* keys, std::size_t count, const Packing& packing, const std::uint32_t* indices,
          std::size_t first_index, std::uint64_t* words) {
    const std::size_t runs = packing.squeeze.runs;
    (runs <= 1   ? pack_runs<1>
     : runs == 2 ? pack_runs<2>
                 : pack_runs<Squeeze::max_runs>)(keys, count, packing, indices, first_index, words);
}

void count_bins(const std::uint64_t* words, std::size_t count, Bins bins, std::uint32_t* counts) {
    count_items(count, [=](std::size_t i) -> std::uint32_t& { return counts[bins.of(words[i])]; });
}

template <bool Prefetches>
void scatter(const std::uint64_t* words, std::size_t count, Bins bins, const std::uint16_t* bucket_of_bin,
             std::uint32_t* cursors, std::uint64_t* out) {
    deal_items(
        count, [=](std::size_t i) -> std::uint32_t& { return cursors[bucket_of_bin[bins.of(words[i])]]; },
        [=](std::size_t i, std::uint32_t place) {
            out[place] = words[i];
            if constexpr (Prefetches) prefetch_next_line(out + place);
        });
}

HWY_INLINE std::size_t count_ties(const std::uint64_t* sorted, std::size_t count, std::uint64_t index_mask) {
    const Lanes mask = splat(index_mask);
    std::size_t ties = 0;
    std::size_t i = 1;
    for (; i + lanes <= count; i += lanes) {
        ties += static_cast<std::size_t>(
            std::popcount(bits_of((load(sorted + i) | mask) == (load(sorted + i - 1) | mask))));
    }
    for (; i < count; ++i) ties += (sorted[i] ^ sorted[i - 1]) <= index_mask ? 1U : 0U;
    return ties;
}

std::size_t sort_leaf(std::uint64_t* words, std::size_t count, int index_bits, bool find_ties,
                      std::uint32_t* order) {
    const std::uint64_t index_mask = (std::uint64_t{1} << index_bits) - 1;
    alignas(64) std::array<std::uint64_t, max_leaf> room;
    const std::uint64_t* sorted = words;
    if (count < lanes) {
        std::sort(words, words + count);
        for (std::size_t i = 0; i < count; ++i) order[i] = static_cast<std::uint32_t>(words[i] & index_mask);
    } else {
        if (count <= max_leaf && find_break({words, count, ~0ULL}, Slope::up) != count) {
            sort_by_network(words, count, room.data());
            sorted = room.data();
        }
        for (std::size_t i = 0; i + lanes < count; i += lanes)
            store_indices(load(sorted + i) & splat(index_mask), order + i);
        store_indices(load(sorted + count - lanes) & splat(index_mask), order + count - lanes);
    }
    const std::size_t ties = find_ties ? count_ties(sorted, count, index_mask) : 0;
    if (ties != 0 && sorted != words) std::copy_n(sorted, count, words);
    return ties;
}
