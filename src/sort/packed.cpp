// The general sort. Its first split reads the keys themselves, is fitted to a sample, and runs in parallel.
#include <algorithm>
#include <array>

#include "sort/job.hpp"
#include "sort/words.hpp"
#include "support/jobs.hpp"

namespace drawq::detail {
namespace {

constexpr std::size_t keys_per_chunk = 32768;  // Less is not worth another thread's cache.
constexpr std::size_t max_chunks = 8;
constexpr std::size_t packed_block = 512;
constexpr std::size_t max_bins = 65536;
// More buckets than this write to more cache lines and pages at once than a core keeps at hand.
constexpr std::size_t usual_buckets = (max_buckets - 2) / 2;

class FirstSplit {
public:
    explicit FirstSplit(const SortJob& job)
        : job_(job),
          count_(job.keys.count),
          chunks_(job.parallel_for ? std::clamp<std::size_t>(count_ / keys_per_chunk, 1, max_chunks) : 1),
          packing_(summarise(), index_bits_for(count_)),
          source_{job.kernels, job.keys.data, 1, job.keys.mask, packing_.index_bits} {}

    void sort() const {
        const Stretch all{job_.words, job_.spare, job_.order, count_};
        if (count_ <= job_.kernels.max_leaf) {
            job_.kernels.pack(job_.keys.data, count_, packing_, nullptr, 0, job_.words);
            return sort_words(source_, all, packing_.is_complete);
        }
        const std::size_t buckets = deal();
        const std::uint32_t* const starts = job_.bucket_starts;
        const std::size_t jobs = chunks_ == 1 ? 1 : 4 * chunks_;
        run_jobs(job_.parallel_for, jobs, [&](std::size_t job) {
            const auto first_bucket = [&](std::size_t of) {
                return std::lower_bound(starts, starts + buckets, count_ * of / jobs);
            };
            for (const std::uint32_t *start = first_bucket(job), *last = first_bucket(job + 1); start != last;
                 ++start) {
                sort_words(source_, all.part(start[0], start[1]), packing_.is_complete);
            }
        });
    }

private:
    [[nodiscard]] std::size_t chunk_start(std::size_t chunk) const { return count_ * chunk / chunks_; }

    [[nodiscard]] KeySummary summarise() const {
        if (chunks_ == 1) return job_.kernels.summarise(job_.keys);
        std::array<KeySummary, max_chunks> parts;
        run_jobs(job_.parallel_for, chunks_, [&](std::size_t chunk) {
            parts[chunk] = job_.kernels.summarise(
                job_.keys.part(chunk_start(chunk), chunk_start(chunk + 1) - chunk_start(chunk)));
        });
        for (std::size_t chunk = 1; chunk < chunks_; ++chunk) parts[0].add(parts[chunk]);
        return parts[0];
    }

    // Packing twice costs less than keeping all the words in the cache from the first sweep to the second.
    template <class Body>
    void for_each_block(const Body& body) const {
        run_jobs(job_.parallel_for, chunks_, [&](std::size_t chunk) {
            alignas(64) std::array<std::uint64_t, packed_block> words;
            const std::size_t last = chunk_start(chunk + 1);
            for (std::size_t first = chunk_start(chunk); first < last; first += packed_block) {
                const std::size_t count = std::min(packed_block, last - first);
                job_.kernels.pack(job_.keys.data + first, count, packing_, nullptr, first, words.data());
                body(chunk, words.data(), count);
            }
        });
    }

    // Bins are as wide as holds a quarter of a bucket where the keys lie thickest, which shows in the usual
    // gap between neighbours in a sample. Bins that stay empty cost little.
    [[nodiscard]] Bins fit_bins(std::size_t target) const {
        constexpr std::size_t samples = 32;
        std::array<std::uint64_t, samples> words;
        std::array<std::uint32_t, samples> order;
        for (std::size_t i = 0; i < samples; ++i) words[i] = job_.keys[sample_at(i, samples, count_)];
        job_.kernels.pack(words.data(), samples, packing_, nullptr, 0, words.data());
        const std::array<std::uint64_t, samples> unsorted = words;
        job_.kernels.sort_leaf(words.data(), samples, packing_.index_bits, false, order.data());
        std::array<std::uint8_t, 65> gaps_of_width{};
        for (std::size_t i = 1; i < samples; ++i) {
            ++gaps_of_width[std::bit_width((unsorted[order[i]] - unsorted[order[i - 1]]) >>
                                           packing_.index_bits)];
        }
        int gap_bits = 0;
        for (std::size_t seen = gaps_of_width[0]; seen < samples / 2;)
            seen += gaps_of_width[static_cast<std::size_t>(++gap_bits)];

        const int range_bits = static_cast<int>(std::bit_width(packing_.range));
        const int wanted = gap_bits + static_cast<int>(std::bit_width(samples * target / 4)) -
                           static_cast<int>(std::bit_width(count_));
        const int most_bits =
            static_cast<int>(std::bit_width(std::min(max_bins, count_ / (2 * chunks_)))) - 1;
        const int shift = std::max({std::min(wanted, range_bits - 5), range_bits - most_bits, 0});
        return {word_tag, shift + packing_.index_bits, static_cast<std::size_t>(packing_.range >> shift) + 1};
    }

    /// Deals the keys' words into buckets, and gives the number of those.
    [[nodiscard]] std::size_t deal() const {
        const Kernels& kernels = job_.kernels;
        const std::size_t target =
            std::max(kernels.best_leaf, std::bit_ceil(divide_up(count_, usual_buckets)));
        const Bins bins = fit_bins(target);
        Room room(job_.spare);
        std::uint32_t* const counts = room.take<std::uint32_t>(chunks_ * bins.count);
        std::uint16_t* const bucket_of_bin = room.take<std::uint16_t>(bins.count);
        std::fill_n(counts, chunks_ * bins.count, 0);
        for_each_block([&](std::size_t chunk, const std::uint64_t* words, std::size_t count) {
            kernels.count_bins(words, count, bins, counts + chunk * bins.count);
        });

        // Each chunk's counts now include those of the chunks before it.
        for (std::size_t i = bins.count; i < chunks_ * bins.count; ++i) counts[i] += counts[i - bins.count];
        const std::size_t buckets = group_bins(counts + (chunks_ - 1) * bins.count, bins.count, target,
                                               bucket_of_bin, job_.bucket_starts);
        std::uint32_t* const cursors = room.take<std::uint32_t>(chunks_ * buckets);
        run_jobs(job_.parallel_for, chunks_, [&](std::size_t chunk) {
            std::uint32_t* const own = cursors + chunk * buckets;
            std::copy_n(job_.bucket_starts, buckets, own);
            if (chunk == 0) return;
            const std::uint32_t* const before = counts + (chunk - 1) * bins.count;
            for (std::size_t bin = 0; bin < bins.count; ++bin) own[bucket_of_bin[bin]] += before[bin];
        });
        for_each_block([&](std::size_t chunk, const std::uint64_t* words, std::size_t count) {
            kernels.scatter(words, count, bins, bucket_of_bin, cursors + chunk * buckets, job_.words);
        });
        return buckets;
    }

    const SortJob& job_;
    std::size_t count_;
    std::size_t chunks_;
    Packing packing_;
    KeySource source_;
};

}  // namespace

void sort_packed(const SortJob& job) {
    FirstSplit(job).sort();
}

}  // namespace drawq::detail
