// Vectors of 64-bit lanes, through Highway or as plain integers. Included once for each instruction set.

#if DRAWQ_VECTORS

#include "base/picked_inl.hpp"

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::uint64_t, max_lanes> tag;
constexpr hn::Rebind<std::uint32_t, decltype(tag)> index_tag;
constexpr hn::RebindToFloat<decltype(tag)> real_tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);
using Lanes = hn::Vec<decltype(tag)>;

HWY_INLINE Lanes load(const std::uint64_t* from) {
    return hn::LoadU(tag, from);
}
HWY_INLINE void store(Lanes values, std::uint64_t* to) {
    hn::StoreU(values, tag, to);
}
HWY_INLINE Lanes load_indices(const std::uint32_t* from) {
    return hn::PromoteTo(tag, hn::LoadU(index_tag, from));
}
HWY_INLINE void store_indices(Lanes values, std::uint32_t* to) {
    hn::StoreU(hn::TruncateTo(index_tag, values), index_tag, to);
}
/// Copies `Count` indices, with `offset` added to each.
template <std::size_t Count>
HWY_INLINE void offset_indices(const std::uint32_t* from, std::uint32_t offset, std::uint32_t* to) {
    const hn::CappedTag<std::uint32_t, Count> some;
    for (std::size_t i = 0; i < Count; i += hn::Lanes(some))
        hn::StoreU(hn::Add(hn::LoadU(some, from + i), hn::Set(some, offset)), some, to + i);
}
HWY_INLINE Lanes splat(std::uint64_t value) {
    return hn::Set(tag, value);
}
HWY_INLINE Lanes iota() {
    constexpr std::array<std::uint64_t, 8> steps{0, 1, 2, 3, 4, 5, 6, 7};
    return load(steps.data());
}
HWY_INLINE Lanes shift_left(Lanes values, int bits) {
    return hn::ShiftLeftSame(values, bits);
}
HWY_INLINE Lanes shift_right(Lanes values, int bits) {
    return hn::ShiftRightSame(values, bits);
}
HWY_INLINE Lanes min_key(Lanes a, Lanes b) {
    return hn::Min(a, b);
}
HWY_INLINE Lanes max_key(Lanes a, Lanes b) {
    return hn::Max(a, b);
}

/// One bit for each lane.
HWY_INLINE unsigned bits_of(hn::Mask<decltype(tag)> mask) {
    return mask_bits(tag, mask);
}

/// The first `count` lanes of `first`, and the others of `rest`.
HWY_INLINE Lanes join(std::size_t count, Lanes first, Lanes rest) {
    return hn::IfThenElse(hn::FirstN(tag, count), first, rest);
}

HWY_INLINE Lanes min_word(Lanes a, Lanes b) {
    if constexpr (lanes == 8) return hn::Min(a, b);
    return hn::BitCast(tag, hn::Min(hn::BitCast(real_tag, a), hn::BitCast(real_tag, b)));
}
HWY_INLINE Lanes max_word(Lanes a, Lanes b) {
    if constexpr (lanes == 8) return hn::Max(a, b);
    return hn::BitCast(tag, hn::Max(hn::BitCast(real_tag, a), hn::BitCast(real_tag, b)));
}

/// Reverses each group of `Group` lanes.
template <std::size_t Group, class V>
HWY_INLINE V reverse(V values) {
    if constexpr (Group == 2)
        return hn::Shuffle01(values);
    else if constexpr (Group == lanes)
        return hn::Reverse(hn::DFromV<V>(), values);
    else
        return hn::Reverse4(hn::DFromV<V>(), values);
}

/// Each lane trades places with the one `Distance` away.
template <std::size_t Distance, class V>
HWY_INLINE V trade(V values) {
    if constexpr (Distance == 1)
        return hn::Shuffle01(values);
    else
        return hn::SwapAdjacentBlocks(values);
}

/// Of each two lanes that are `Distance` apart, the first comes from `low` and the second from `high`.
template <std::size_t Distance, class V>
HWY_INLINE V blend(V low, V high) {
    if constexpr (Distance == 1)
        return hn::OddEven(high, low);
    else if constexpr (Distance == 2)
        return hn::OddEvenBlocks(high, low);
    else
        return hn::ConcatUpperLower(hn::DFromV<V>(), high, low);
}

template <class V>
HWY_INLINE V trade_halves(V values) {
    return hn::ConcatLowerUpper(hn::DFromV<V>(), values, values);
}
template <class V>
HWY_INLINE V even_lanes(V a, V b) {
    return hn::ConcatEven(hn::DFromV<V>(), b, a);
}
template <class V>
HWY_INLINE V odd_lanes(V a, V b) {
    return hn::ConcatOdd(hn::DFromV<V>(), b, a);
}

#else

constexpr std::size_t lanes = 1;
using Lanes = std::uint64_t;

HWY_INLINE Lanes load(const std::uint64_t* from) {
    return *from;
}
HWY_INLINE void store(Lanes values, std::uint64_t* to) {
    *to = values;
}
HWY_INLINE Lanes load_indices(const std::uint32_t* from) {
    return *from;
}
HWY_INLINE void store_indices(Lanes values, std::uint32_t* to) {
    *to = static_cast<std::uint32_t>(values);
}
template <std::size_t Count>
HWY_INLINE void offset_indices(const std::uint32_t* from, std::uint32_t offset, std::uint32_t* to) {
    for (std::size_t i = 0; i < Count; ++i) to[i] = from[i] + offset;
}
HWY_INLINE Lanes splat(std::uint64_t value) {
    return value;
}
HWY_INLINE Lanes iota() {
    return 0;
}
HWY_INLINE Lanes shift_left(Lanes values, int bits) {
    return values << bits;
}
HWY_INLINE Lanes shift_right(Lanes values, int bits) {
    return values >> bits;
}
HWY_INLINE Lanes min_key(Lanes a, Lanes b) {
    return a < b ? a : b;
}
HWY_INLINE Lanes max_key(Lanes a, Lanes b) {
    return a < b ? b : a;
}
HWY_INLINE unsigned bits_of(bool mask) {
    return mask ? 1 : 0;
}
template <std::size_t Width>
HWY_INLINE void store_picked(std::size_t first, unsigned /*bits*/, std::uint32_t* to) {
    *to = static_cast<std::uint32_t>(first);
}
HWY_INLINE Lanes join(std::size_t count, Lanes first, Lanes rest) {
    return count != 0 ? first : rest;
}
// With masks, since compilers turn a pair of conditions into one branch that cannot be predicted.
HWY_INLINE Lanes min_word(Lanes a, Lanes b) {
    return b + ((a - b) & (0 - ((a - b) >> 63)));
}
HWY_INLINE Lanes max_word(Lanes a, Lanes b) {
    return a - ((a - b) & (0 - ((a - b) >> 63)));
}

// With one lane there is nothing to move, and the network never calls these.
template <std::size_t Group>
Lanes reverse(Lanes values);
template <std::size_t Distance>
Lanes trade(Lanes values);
template <std::size_t Distance>
Lanes blend(Lanes low, Lanes high);

#endif

constexpr unsigned all_lanes = (1U << lanes) - 1;

HWY_INLINE std::array<std::uint64_t, lanes> lanes_of(Lanes values) {
    std::array<std::uint64_t, lanes> each;
    store(values, each.data());
    return each;
}
