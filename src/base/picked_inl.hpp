// From a mask to a list of indices. Included once for each instruction set that has vectors.
//
// Highway 1.0's `Compress` does this too, but below AVX-512 GCC copies its table to the stack on every call.

/// For each byte, the numbers of its set bits.
inline constexpr auto set_bits = [] {
    std::array<std::array<std::uint8_t, 8>, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
        std::size_t found = 0;
        for (std::uint8_t bit = 0; bit < 8; ++bit) {
            if ((byte >> bit & 1) != 0) table[byte][found++] = bit;
        }
    }
    return table;
}();

/// Stores `first` plus the number of each bit that is set among `Width`, at most 8. It writes `Width` values.
template <std::size_t Width>
HWY_INLINE void store_picked(std::size_t first, unsigned bits, std::uint32_t* to) {
    namespace hn = hwy::HWY_NAMESPACE;
    const hn::CappedTag<std::uint32_t, Width> indices;
    const hn::Rebind<std::uint8_t, decltype(indices)> bytes;
    for (std::size_t i = 0; i < Width; i += hn::Lanes(indices)) {
        const auto numbers = hn::PromoteTo(indices, hn::LoadU(bytes, &set_bits[bits][i]));
        hn::StoreU(hn::Add(numbers, hn::Set(indices, static_cast<std::uint32_t>(first))), indices, to + i);
    }
}

/// One bit for each lane, of at most 16.
template <class Tag>
HWY_INLINE unsigned mask_bits(Tag tag, hwy::HWY_NAMESPACE::Mask<Tag> mask) {
    std::array<std::uint8_t, 8> bytes;
    hwy::HWY_NAMESPACE::StoreMaskBits(tag, mask, bytes.data());
    if constexpr (hwy::HWY_NAMESPACE::MaxLanes(Tag()) <= 8) return bytes[0];
    std::uint16_t bits = 0;  // Every processor that Highway has vectors for is little-endian.
    std::memcpy(&bits, bytes.data(), sizeof bits);
    return bits;
}
