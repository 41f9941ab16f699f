// A *word* is the bits 001, then as many bits of a key as fit, then the key's index. Words all differ, so any
// sort of them is stable. They order alike as integers and as doubles, whose minimum every vector unit has.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace drawq::detail {

inline constexpr int word_bits = 61;
inline constexpr std::uint64_t word_tag = std::uint64_t{1} << word_bits;

struct KeySummary {
    std::uint64_t any = 0;      // Bits set in some key.
    std::uint64_t all = ~0ULL;  // Bits set in every key.
    std::uint64_t least = ~0ULL;
    std::uint64_t most = 0;

    void add(const KeySummary& other) {
        *this = {any | other.any, all & other.all, std::min(least, other.least), std::max(most, other.most)};
    }
};

/// Moves the bits that vary together, in order. Unlike `pext`, shifts are quick on every processor.
struct Squeeze {
    static constexpr std::size_t max_runs = 4;

    /// With more runs of bits than `max_runs`, it leaves the shortest gaps in, as zeros.
    explicit Squeeze(std::uint64_t varying);
    /// Leaves out the lowest bits of the result.
    void drop(int count);

    std::uint64_t operator()(std::uint64_t key) const {
        std::uint64_t squeezed = 0;
        for (std::size_t i = 0; i < max_runs; ++i) squeezed |= (key & masks[i]) >> shifts[i];
        return squeezed;
    }

    std::array<std::uint64_t, max_runs> masks{};  // Highest first.
    std::array<int, max_runs> shifts{};
    std::size_t runs = 0;
    int bits = 0;
};

/// How one set of keys becomes words: squeezed, less the least of them, and cut to the highest bits.
struct Packing {
    Packing(const KeySummary& summary, int bits_of_index);

    [[nodiscard]] std::uint64_t word(std::uint64_t key, std::size_t index) const {
        return (squeeze(key) << index_bits) + offset + index;
    }

    Squeeze squeeze;
    int index_bits;
    std::uint64_t offset = 0;
    std::uint64_t range = 0;  // From the least key bits in a word to the most.
    bool is_complete = true;  // No bit was left out, so words with equal key bits are equal keys.
};

}  // namespace drawq::detail
