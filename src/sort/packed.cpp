// The general sort. Its first split reads the keys themselves, is fitted to a sample, and runs in parallel.
#include <algorithm>
#include <array>
#include <optional>

#include "sort/chunks.hpp"
#include "sort/words.hpp"

namespace drawq::detail {
namespace {

constexpr std::size_t packed_block = 512;
constexpr std::size_t max_bins = 65536;
constexpr std::size_t min_clamped = 4096;  // Fewer keys do not pay for the sample that it takes.
// More buckets than this write to more cache lines and pages at once than a core keeps at hand.
constexpr std::size_t usual_buckets = (max_buckets - 2) / 2;

/// How far apart the neighbours in a sorted sample lie.
class SampleGaps {
public:
    /// `pack(keys, first index, words)` makes the words.
    template <class Pack>
    SampleGaps(const SortJob& job, int index_bits, const Pack& pack)
        : count_(job.keys.count < min_uncached ? 32 : most) {
        std::array<std::uint64_t, most> words;
        std::array<std::uint64_t, most> copy;
        std::array<std::uint32_t, most> order;
        for (std::size_t i = 0; i < count_; ++i) words[i] = job.keys[sample_at(i, count_, job.keys.count)];
        pack(Keys{words.data(), count_, ~0ULL}, 0, words.data());
        std::copy_n(words.data(), count_, copy.data());
        sort_words({job.kernels, nullptr, 0, 0, index_bits}, {copy.data(), job.spare, order.data(), count_},
                   true);
        for (std::size_t i = 1; i < count_; ++i)
            ++of_width_[static_cast<std::size_t>(
                std::bit_width((words[order[i]] - words[order[i - 1]]) >> index_bits))];
        inner_range_ = (words[order[count_ - 1 - count_ / 16]] - words[order[count_ / 16]]) >> index_bits;
    }

    [[nodiscard]] std::size_t count() const { return count_; }

    /// From the least to the most, without a sixteenth of the sample at each end.
    [[nodiscard]] std::uint64_t inner_range() const { return inner_range_; }

    /// The bits that the narrowest `1 / part` of the gaps fit in.
    [[nodiscard]] int width(std::size_t part) const {
        std::size_t bits = 0;
        for (std::size_t seen = of_width_[0]; seen < count_ / part;) seen += of_width_[++bits];
        return static_cast<int>(bits);
    }

private:
    static constexpr std::size_t most = 256;

    std::size_t count_;
    std::uint64_t inner_range_;
    std::array<std::uint8_t, 65> of_width_{};
};

class FirstSplit {
public:
    explicit FirstSplit(const SortJob& job)
        : job_(job),
          count_(job.keys.count),
          chunks_(job),
          summary_(summarise()),
          packing_(summary_, index_bits_for(count_)),
          source_(job.source()) {}

    void sort() {
        const Stretch all{job_.words, job_.spare, job_.order, count_};
        if (sort_if_few_bits(job_, packing_)) return;
        if (count_ <= job_.kernels.max_leaf) {
            job_.kernels.pack(job_.keys.data, count_, packing_, nullptr, 0, job_.words);
            return sort_words(source_, all, packing_.is_complete);
        }
        const std::size_t target =
            std::max(job_.kernels.best_leaf, std::bit_ceil(divide_up(count_, usual_buckets)));
        const SampleGaps gaps = sample_gaps();
        std::optional<Bins> bins = fit_bins(gaps, target);
        if (!bins && count_ >= min_clamped && gaps.inner_range() < packing_.range / 256) {
            clamp_outliers();
            if (summary_.least != summary_.most) bins = fit_bins(sample_gaps(), target);
        }
        if (!bins) return sort_by_splitters(job_);
        chunks_.for_each_bucket(deal(*bins, target), [&](std::size_t first, std::size_t last) {
            if (clamps_ && (first == 0 || last == count_))
                return sort_from_source(source_, all.part(first, last));
            sort_bucket(source_, all.part(first, last), packing_.is_complete);
        });
    }

private:
    [[nodiscard]] KeySummary summarise() const {
        if (chunks_.count() == 1) return job_.kernels.summarise(job_.keys);
        std::array<KeySummary, Chunks::most> parts;
        chunks_.for_each(
            [&](std::size_t chunk, std::size_t, Keys keys) { parts[chunk] = job_.kernels.summarise(keys); });
        for (std::size_t chunk = 1; chunk < chunks_.count(); ++chunk) parts[0].add(parts[chunk]);
        return parts[0];
    }

    // A few keys far from the rest would leave most bins empty. So the words take in only the range of the
    // middle of a sample. Keys beyond it count as its ends, and the first and last bucket sort them out.
    void clamp_outliers() {
        const std::size_t samples = std::clamp<std::size_t>(count_ / 128, 64, 512);
        sort_sample(job_, samples);
        summary_.least = job_.keys[job_.order[samples / 32]];
        summary_.most = job_.keys[job_.order[samples - 1 - samples / 32]];
        packing_ = Packing(summary_, packing_.index_bits);
        clamps_ = true;
    }

    void pack(Keys keys, std::size_t first_index, std::uint64_t* words) const {
        if (clamps_) job_.kernels.clamp_keys(keys, summary_.least, summary_.most, words);
        job_.kernels.pack(clamps_ ? words : keys.data, keys.count, packing_, nullptr, first_index, words);
    }

    [[nodiscard]] SampleGaps sample_gaps() const {
        return {job_, packing_.index_bits, [this](Keys keys, std::size_t first_index, std::uint64_t* words) {
                    pack(keys, first_index, words);
                }};
    }

    // Packing twice costs less than keeping all the words in the cache from the first sweep to the second.
    template <class Body>
    void for_each_block(const Body& body) const {
        chunks_.for_each([&](std::size_t chunk, std::size_t first, Keys keys) {
            alignas(64) std::array<std::uint64_t, packed_block> words;
            for (std::size_t done = 0; done < keys.count; done += packed_block) {
                const std::size_t count = std::min(packed_block, keys.count - done);
                pack(keys.part(done, count), first + done, words.data());
                body(chunk, words.data(), count);
            }
        });
    }

    // Bins are as wide as holds a quarter of a bucket where the keys lie thickest, which shows in the usual
    // gap between neighbours in a sample. Bins that stay empty cost little. Nothing, if even the
    // narrowest bins that there is room for would leave the keys in a few crowds.
    [[nodiscard]] std::optional<Bins> fit_bins(const SampleGaps& gaps, std::size_t target) const {
        const int gaps_in_bin = static_cast<int>(std::bit_width(gaps.count() * target / 4)) -
                                static_cast<int>(std::bit_width(count_));
        const int wanted = gaps.width(2) + gaps_in_bin;
        const int range_bits = static_cast<int>(std::bit_width(packing_.range));
        const int most_bits =
            static_cast<int>(std::bit_width(std::min(max_bins, count_ / (2 * chunks_.count())))) - 1;
        const int shift = std::max({std::min(wanted, range_bits - 5), range_bits - most_bits, 0});
        // Beyond the cache, fetching keys by index to settle ties costs more than carrying them along.
        const bool ties_are_dear = !packing_.is_complete && count_ >= min_uncached;
        const bool is_crowded = shift > gaps.width(ties_are_dear ? 4 : 2) + gaps_in_bin + 5;
        if (is_crowded && (shift != 0 || !packing_.is_complete)) return std::nullopt;
        return Bins{word_tag, shift + packing_.index_bits,
                    static_cast<std::size_t>(packing_.range >> shift) + 1};
    }

    /// Deals the keys' words into buckets, and gives the number of those.
    [[nodiscard]] std::size_t deal(const Bins& bins, std::size_t target) const {
        const Kernels& kernels = job_.kernels;
        const std::size_t chunks = chunks_.count();
        Room room(job_.spare);
        std::uint32_t* const counts = room.take<std::uint32_t>(chunks * bins.count);
        std::uint16_t* const bucket_of_bin = room.take<std::uint16_t>(bins.count);
        std::fill_n(counts, chunks * bins.count, 0);
        for_each_block([&](std::size_t chunk, const std::uint64_t* words, std::size_t count) {
            kernels.count_bins(words, count, bins, counts + chunk * bins.count);
        });

        // Each chunk's counts now include those of the chunks before it.
        for (std::size_t i = bins.count; i < chunks * bins.count; ++i) counts[i] += counts[i - bins.count];
        const std::size_t buckets = group_bins(counts + (chunks - 1) * bins.count, bins.count, target,
                                               bucket_of_bin, job_.bucket_starts);
        std::uint32_t* const cursors = room.take<std::uint32_t>(chunks * buckets);
        run_jobs(job_.parallel_for, chunks, [&](std::size_t chunk) {
            std::uint32_t* const own = cursors + chunk * buckets;
            std::copy_n(job_.bucket_starts, buckets, own);
            if (chunk == 0) return;
            const std::uint32_t* const before = counts + (chunk - 1) * bins.count;
            for (std::size_t bin = 0; bin < bins.count; ++bin) own[bucket_of_bin[bin]] += before[bin];
        });
        for_each_block([&](std::size_t chunk, const std::uint64_t* words, std::size_t count) {
            (count_ < min_uncached ? kernels.scatter : kernels.scatter_uncached)(
                words, count, bins, bucket_of_bin, cursors + chunk * buckets, job_.words);
        });
        return buckets;
    }

    const SortJob& job_;
    std::size_t count_;
    Chunks chunks_;
    KeySummary summary_;
    Packing packing_;
    KeySource source_;
    bool clamps_ = false;
};

}  // namespace

void sort_packed(const SortJob& job) {
    FirstSplit(job).sort();
}

}  // namespace drawq::detail
