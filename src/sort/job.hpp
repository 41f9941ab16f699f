// One sort of 64-bit keys, and the strategies that can do it.
#pragma once

#include <bit>
#include <utility>

#include "drawq/sort.hpp"
#include "sort/words.hpp"

namespace drawq::detail {

inline constexpr std::size_t max_buckets = 2050;
/// From about this many keys on, a sort no longer stays in a core's own cache.
inline constexpr std::size_t min_uncached = 200'000;

/// Hands out parts of a scratch array, which each strategy divides in its own way.
class Room {
public:
    explicit Room(void* start) : next_(static_cast<std::byte*>(start)) {}

    template <class T>
    T* take(std::size_t count) {
        return reinterpret_cast<T*>(std::exchange(next_, next_ + (count * sizeof(T) + 7) / 8 * 8));
    }

private:
    std::byte* next_;
};

constexpr int index_bits_for(std::size_t count) {
    return static_cast<int>(std::bit_width(count - 1));
}

struct SortJob {
    const Kernels& kernels;
    const ParallelFor& parallel_for;
    Keys keys;
    std::uint32_t* order;
    // Scratch memory, each with room for as many words as there are keys.
    std::uint64_t* words;
    std::uint64_t* spare;
    std::uint32_t* bucket_starts;  // `bucket_room(keys.count)` of them.

    [[nodiscard]] KeySource source() const {
        return {kernels, keys.data, 1, keys.mask, index_bits_for(keys.count)};
    }
};

constexpr std::size_t bucket_room(std::size_t key_count) {
    return std::min(key_count / 8 + 3, max_buckets + 1);
}

/// The place of sample `i` among `count` keys. No repeating pattern falls in step with these.
constexpr std::size_t sample_at(std::size_t i, std::size_t samples, std::size_t count) {
    const std::size_t step = count / samples;
    return i * step + static_cast<std::size_t>((i * i * 0x9E37'79B9ULL & 0xFFFF'FFFF) * step >> 32);
}

/// Leaves the indices of that many samples at the start of the job's `order`, sorted by key.
void sort_sample(const SortJob& job, std::size_t samples);

/// Keys in a row that never fall, or never rise.
struct KeyRun {
    std::size_t first;
    std::size_t last;
    Slope slope;
};

/// The longest run that starts at `first`. Equal keys alone count as going up.
KeyRun find_run(const SortJob& job, std::size_t first);
/// Writes the run's own stable order to the same stretch of `indices`.
void order_run(const SortJob& job, const KeyRun& run, std::uint32_t* indices);

/// Looks at the keys and sorts them in the quickest way.
SortStrategy sort_automatically(const SortJob& job);

// Those that return false give up early on keys that do not suit them, and leave `order` undefined.
// `trend` is the way that the keys seem to go as a whole.
bool sort_if_few_runs(const SortJob& job, const KeyRun& first_run, Slope trend);
bool sort_if_few_strays(const SortJob& job, Slope trend);
/// The keys that are not common may be about `1 / part` of all.
bool sort_if_few_common(const SortJob& job, std::size_t part);
bool sort_if_few_distinct(const SortJob& job);
bool sort_if_few_bits(const SortJob& job, const Packing& packing);
void sort_packed(const SortJob& job);
void sort_by_splitters(const SortJob& job);

}  // namespace drawq::detail
