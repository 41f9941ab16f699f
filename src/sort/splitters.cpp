// Keys that crowd into a few narrow ranges are first split by comparison with a sample, which gives equal
// buckets whatever their values (Sanders and Winkel, "Super scalar sample sort", 2004). Each bucket then
// packs the bits that vary within it.
#include <array>

#include "base/deal.hpp"
#include "base/prefetch.hpp"
#include "sort/chunks.hpp"
#include "sort/words.hpp"

namespace drawq::detail {
namespace {

constexpr std::size_t max_splitter_buckets = 1024;
constexpr std::size_t samples_per_bucket = 3;

/// A binary search tree in an array: the children of node `i` are `2 * i` and `2 * i + 1`.
class SplitterTree {
public:
    SplitterTree(const SortJob& job, std::size_t buckets) : buckets_(buckets) {
        sort_sample(job, buckets * samples_per_bucket);
        const auto sampled = [&](std::size_t rank) { return job.keys[job.order[rank * samples_per_bucket]]; };
        for (std::size_t rank = 1; rank < buckets; ++rank) {
            // A key that is drawn twice gets a bucket of its own, which needs no sorting.
            const std::uint64_t key = sampled(rank);
            const bool fences = rank + 1 < buckets && key == sampled(rank + 1) && key != sampled(rank - 1);
            nodes_[(buckets + rank) >> (std::countr_zero(rank) + 1)] = fences ? key - 1 : key;
        }
    }

    /// Each step of a search waits for the one before it, so several go side by side.
    void classify(Keys keys, std::uint16_t* bucket_of_key, std::uint32_t* counts) const {
        std::size_t i = 0;
        for (; i + 8 <= keys.count; i += 8)
            classify(keys.part(i, 8), bucket_of_key + i, counts, std::make_index_sequence<8>());
        for (; i < keys.count; ++i)
            classify(keys.part(i, 1), bucket_of_key + i, counts, std::make_index_sequence<1>());
    }

private:
    template <std::size_t... I>
    void classify(Keys keys, std::uint16_t* bucket_of_key, std::uint32_t* counts,
                  std::index_sequence<I...> /*each*/) const {
        const std::array<std::uint64_t, sizeof...(I)> sought{keys[I]...};
        std::array<std::size_t, sizeof...(I)> node;
        node.fill(1);
        const std::size_t buckets = buckets_;
        for (std::size_t width = 1; width < buckets; width *= 2)
            ((node[I] = 2 * node[I] + std::size_t{nodes_[node[I]] < sought[I]}), ...);
        (++counts[bucket_of_key[I] = static_cast<std::uint16_t>(node[I] - buckets)], ...);
    }

    std::size_t buckets_;
    std::array<std::uint64_t, max_splitter_buckets> nodes_;
};

}  // namespace

void sort_sample(const SortJob& job, std::size_t samples) {
    for (std::size_t i = 0; i < samples; ++i)
        job.order[i] = static_cast<std::uint32_t>(sample_at(i, samples, job.keys.count));
    sort_indices(job.source(), {job.words, job.spare, job.order, samples});
}

void sort_by_splitters(const SortJob& job) {
    const std::size_t count = job.keys.count;
    const KeySource source = job.source();
    const std::size_t buckets = std::clamp<std::size_t>(std::bit_floor(count / 96), 4, max_splitter_buckets);
    const SplitterTree tree(job, buckets);

    const Chunks chunks(job);
    Room room(job.spare);
    std::uint16_t* const bucket_of_key = room.take<std::uint16_t>(count);
    std::uint32_t* const cursors = room.take<std::uint32_t>(chunks.count() * buckets);
    std::fill_n(cursors, chunks.count() * buckets, 0);
    chunks.for_each([&](std::size_t chunk, std::size_t first, Keys keys) {
        tree.classify(keys, bucket_of_key + first, cursors + chunk * buckets);
    });
    std::uint32_t place = 0;
    for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
        job.bucket_starts[bucket] = place;
        for (std::size_t chunk = 0; chunk < chunks.count(); ++chunk)
            place += std::exchange(cursors[chunk * buckets + bucket], place);
    }
    job.bucket_starts[buckets] = place;

    const Stretch all{job.words, job.spare, job.order, count};
    chunks.for_each([&](std::size_t chunk, std::size_t first, Keys keys) {
        std::uint32_t* const own = cursors + chunk * buckets;
        const bool prefetches = count >= min_uncached;
        deal_items(
            keys.count, [=](std::size_t i) -> std::uint32_t& { return own[bucket_of_key[first + i]]; },
            [=](std::size_t i, std::uint32_t to) {
                if (prefetches) {
                    prefetch_next_line(all.words + to);
                    prefetch_next_line(all.order + to);
                }
                all.words[to] = keys[i];
                all.order[to] = static_cast<std::uint32_t>(first + i);
            });
    });
    chunks.for_each_bucket(
        buckets, [&](std::size_t first, std::size_t last) { sort_keys(source, all.part(first, last)); });
}

}  // namespace drawq::detail
