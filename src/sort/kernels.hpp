// The sorter's inner loops, compiled once for each instruction set.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "sort/packing.hpp"

namespace drawq::detail {

/// Keys of which only the bits of `mask` count.
struct Keys {
    const std::uint64_t* data;
    std::size_t count;
    std::uint64_t mask;

    std::uint64_t operator[](std::size_t index) const { return data[index] & mask; }
    [[nodiscard]] Keys part(std::size_t first, std::size_t length) const {
        return {data + first, length, mask};
    }
};

/// The way that keys run. Its value is the bits to flip in each key so that they ascend.
enum class Slope : std::uint64_t { up = 0, down = ~0ULL };

constexpr std::uint64_t flip_of(Slope slope) {
    return static_cast<std::uint64_t>(slope);
}

struct Bins {
    std::uint64_t first;
    int shift;
    std::size_t count;

    [[nodiscard]] std::size_t of(std::uint64_t word) const {
        return static_cast<std::size_t>((word - first) >> shift);
    }
};

/// Sorted keys, with their masks applied, and their indices.
struct SortedRun {
    std::uint64_t* keys;
    std::uint32_t* indices;
    std::size_t count;
};

/// A key that comes or goes. One that goes has the new index of whatever takes its place.
struct Edit {
    std::uint64_t key;
    std::uint32_t index;
    std::uint32_t adds;  // 1 or 0.
};

inline constexpr std::size_t max_lanes = 8;

struct Kernels {
    std::size_t max_leaf;   // The most words that `sort_leaf` takes.
    std::size_t best_leaf;  // As many as it sorts in registers.
    /// As many sweeps of `find_equal` as cost less than counting: `max_lanes` at most.
    std::size_t max_common;

    /// A *break* is a key that goes against `slope` from the one before. Gives the first, or `count`.
    std::size_t (*find_break)(const Keys& keys, Slope slope);
    std::size_t (*count_breaks)(const Keys& keys, Slope slope);
    /// The length of the longest common start.
    std::size_t (*match)(const std::uint64_t* a, const std::uint64_t* b, std::size_t count);
    void (*count_up)(std::uint32_t* out, std::size_t count, std::uint32_t first, std::uint32_t step);
    /// The stable order of keys that never rise, whose indices count from `first_index`.
    void (*order_descending)(const Keys& keys, std::size_t first_index, std::uint32_t* order);
    KeySummary (*summarise)(const Keys& keys);
    void (*clamp_keys)(Keys keys, std::uint64_t least, std::uint64_t most, std::uint64_t* clamped);
    /// These list indices in `room`, which must hold them all, and give their number. They may use all of it.
    std::size_t (*find_equal)(Keys keys, std::uint64_t key, std::span<std::uint32_t> room);
    std::size_t (*find_others)(Keys keys, std::span<const std::uint64_t> known,
                               std::span<std::uint32_t> room);

    /// Without `indices`, they count up from `first_index`. `words` may be the keys' own memory.
    void (*pack)(const std::uint64_t* keys, std::size_t count, const Packing& packing,
                 const std::uint32_t* indices, std::size_t first_index, std::uint64_t* words);
    void (*count_bins)(const std::uint64_t* words, std::size_t count, Bins bins, std::uint32_t* counts);
    using Scatter = void(const std::uint64_t* words, std::size_t count, Bins bins,
                         const std::uint16_t* bucket_of_bin, std::uint32_t* cursors, std::uint64_t* out);
    Scatter* scatter;
    Scatter* scatter_uncached;
    /// Gives the indices in sorted order. With `find_ties`, counts the neighbours that have the same key
    /// bits, and if there are any leaves `words` sorted. Words that are sorted already may be any number.
    std::size_t (*sort_leaf)(std::uint64_t* words, std::size_t count, int index_bits, bool find_ties,
                             std::uint32_t* order);

    /// Splits the keys into a run with no break and at most `max_strays` others. False if there are more.
    bool (*lift_strays)(Keys keys, std::size_t first_index, Slope slope, SortedRun& kept,
                        std::uint32_t* strays, std::size_t max_strays);
    /// Merges the sorted `strays` back. They may be the end of `order` itself.
    void (*merge_strays)(Keys keys, const SortedRun& kept, std::span<const std::uint32_t> strays,
                         std::uint32_t* order);
    /// `sequence` sorts the edits. `to.keys` may be the same memory as `from.keys`, if it starts lower by
    /// `max_lanes` more than the keys added.
    void (*apply_edits)(const SortedRun& from, const Edit* edits, std::span<const std::uint32_t> sequence,
                        std::uint64_t mask, const SortedRun& to);
};

/// For the best instruction set that this machine has.
const Kernels& kernels();

}  // namespace drawq::detail
