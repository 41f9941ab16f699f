// Sorting networks over words (Batcher, "Sorting networks and their applications", 1968). Included once for
// each instruction set. A *row* is one vector.

constexpr std::size_t block_rows = 16;
constexpr std::size_t tail_rows = 8;  // The last steps of a merge stay in this many registers.
constexpr std::size_t max_leaf = lanes == 8 ? 2048 : lanes == 4 ? 1024 : 64 * lanes;
constexpr std::uint64_t padding_word = word_tag << 1;

template <std::size_t Rows>
using Block = std::array<Lanes, Rows>;

HWY_INLINE void order_pair(Lanes& low, Lanes& high) {
    const Lanes least = min_word(low, high);
    high = max_word(low, high);
    low = least;
}

/// Orders rows `First + Step * i` and those `Distance` on, for each `i`.
template <std::size_t First, std::size_t Step, std::size_t Distance, std::size_t Rows, std::size_t... I>
HWY_INLINE void order_rows([[maybe_unused]] Block<Rows>& rows, std::index_sequence<I...> /*each*/) {
    (order_pair(rows[First + Step * I], rows[First + Step * I + Distance]), ...);
}

template <std::size_t First, std::size_t Count, std::size_t Step, std::size_t Rows>
HWY_INLINE void merge_odd_even(Block<Rows>& rows) {
    if constexpr (2 * Step < Count) {
        merge_odd_even<First, Count, 2 * Step>(rows);
        merge_odd_even<First + Step, Count, 2 * Step>(rows);
        order_rows<First + Step, 2 * Step, Step>(rows, std::make_index_sequence<Count / (2 * Step) - 1>());
    } else {
        order_pair(rows[First], rows[First + Step]);
    }
}

template <std::size_t First, std::size_t Count, std::size_t Rows>
HWY_INLINE void sort_columns(Block<Rows>& rows) {
    if constexpr (Count > 1) {
        sort_columns<First, Count / 2>(rows);
        sort_columns<First + Count / 2, Count / 2>(rows);
        merge_odd_even<First, Count, 1>(rows);
    }
}

/// Sorts columns that are bitonic.
template <std::size_t First, std::size_t Count, std::size_t Rows>
HWY_INLINE void clean_columns(Block<Rows>& rows) {
    if constexpr (Count > 1) {
        order_rows<First, 1, Count / 2>(rows, std::make_index_sequence<Count / 2>());
        clean_columns<First, Count / 2>(rows);
        clean_columns<First + Count / 2, Count / 2>(rows);
    }
}

/// Sorts each bitonic group of `Group` lanes.
template <std::size_t Group, class V>
HWY_INLINE V clean_lanes(V row) {
    if constexpr (Group > 1) {
        V partners;
        if constexpr (Group == 8) {
            partners = trade_halves(row);
        } else {
            partners = trade<Group / 2>(row);
        }
        return clean_lanes<Group / 2>(blend<Group / 2>(min_word(row, partners), max_word(row, partners)));
    } else {
        return row;
    }
}

template <std::size_t Group>
HWY_INLINE void order_mirrored(Lanes& top, Lanes& bottom) {
    Lanes low = top;
    Lanes high = reverse<Group>(bottom);
    order_pair(low, high);
    top = clean_lanes<Group / 2>(blend<Group / 2>(low, high));
    bottom = clean_lanes<Group / 2>(reverse<Group>(blend<Group / 2>(high, low)));
}

// The order runs down each column and then on to the next, so most steps compare whole rows and move no lane.
template <std::size_t Group, std::size_t Rows, std::size_t... I>
HWY_INLINE void merge_columns(Block<Rows>& rows, [[maybe_unused]] std::index_sequence<I...> half) {
    if constexpr (Group <= lanes) {
        (order_mirrored<Group>(rows[I], rows[Rows - 1 - I]), ...);
        clean_columns<0, Rows>(rows);
        merge_columns<2 * Group>(rows, half);
    }
}

template <std::size_t Group, std::size_t Rows, std::size_t... I>
HWY_INLINE void transpose(Block<Rows>& rows, [[maybe_unused]] std::index_sequence<I...> half) {
    if constexpr (Group <= lanes) {
        rows = {even_lanes(rows[2 * I], rows[2 * I + 1])..., odd_lanes(rows[2 * I], rows[2 * I + 1])...};
        transpose<2 * Group>(rows, half);
    }
}

template <std::size_t... I>
HWY_NOINLINE void sort_rows(std::uint64_t* words, std::index_sequence<I...> /*each*/) {
    constexpr std::size_t count = sizeof...(I);
    Block<count> rows{load(words + I * lanes)...};
    sort_columns<0, count>(rows);
    merge_columns<2>(rows, std::make_index_sequence<count / 2>());
    transpose<2>(rows, std::make_index_sequence<count / 2>());
    (store(rows[I], words + I * lanes), ...);
}

template <std::size_t... I>
HWY_INLINE void clean_rows(std::uint64_t* words, std::index_sequence<I...> /*each*/) {
    Block<sizeof...(I)> rows{load(words + I * lanes)...};
    clean_columns<0, sizeof...(I)>(rows);
    (store(clean_lanes<lanes>(rows[I]), words + I * lanes), ...);
}

template <bool Mirrored>
HWY_INLINE void order_in_memory(std::uint64_t* low_row, std::uint64_t* high_row) {
    Lanes low = load(low_row);
    Lanes high = load(high_row);
    // It is not turned back afterwards: a bitonic row stays bitonic when reversed.
    if constexpr (Mirrored && lanes > 1) high = reverse<Mirrored ? lanes : 2>(high);
    order_pair(low, high);
    store(low, low_row);
    store(high, high_row);
}

/// Merges `half` sorted rows with the sorted rows after them. Rows past `count` stand for padding, which no
/// step would move, so those steps are left out.
inline void merge_rows(std::uint64_t* words, std::size_t half, std::size_t count) {
    for (std::size_t row = half; row < count; ++row) {
        order_in_memory<true>(words + (2 * half - 1 - row) * lanes, words + row * lanes);
    }
    for (std::size_t distance = half / 2; distance >= tail_rows; distance /= 2) {
        for (std::size_t first = distance; first < count; first += 2 * distance) {
            for (std::size_t row = first; row < std::min(first + distance, count); row += tail_rows) {
                for (std::size_t i = row; i < row + tail_rows; ++i) {
                    order_in_memory<false>(words + (i - distance) * lanes, words + i * lanes);
                }
            }
        }
    }
    for (std::size_t row = 0; row < count; row += tail_rows) {
        clean_rows(words + row * lanes, std::make_index_sequence<tail_rows>());
    }
}

/// Copies at least one row of words to `room` and sorts them there.
inline void sort_by_network(const std::uint64_t* words, std::size_t count, std::uint64_t* room) {
    const std::size_t full = count / lanes;
    const std::size_t used = (count + lanes - 1) / lanes;
    const std::size_t rows = used <= 4 ? 4 : (used + tail_rows - 1) / tail_rows * tail_rows;
    for (std::size_t row = rows - std::min(rows, tail_rows); row < rows; ++row)
        store(splat(padding_word), room + row * lanes);
    for (std::size_t row = 0; row < full; ++row) store(load(words + row * lanes), room + row * lanes);
    store(join(used * lanes - count, splat(padding_word), load(words + count - lanes)),
          room + (used - 1) * lanes);

    if (rows == 4) return sort_rows(room, std::make_index_sequence<4>());
    std::size_t row = 0;
    for (; row + block_rows <= rows; row += block_rows)
        sort_rows(room + row * lanes, std::make_index_sequence<block_rows>());
    if (row != rows) sort_rows(room + row * lanes, std::make_index_sequence<tail_rows>());
    for (std::size_t half = block_rows; half < rows; half *= 2) {
        for (std::size_t first = 0; first + half < rows; first += 2 * half) {
            merge_rows(room + first * lanes, half, std::min(2 * half, rows - first));
        }
    }
}
