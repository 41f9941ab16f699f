// Keys that go up or down but for a few. Those *strays* are lifted out, sorted, and merged with the keys that
// were kept.
#include <algorithm>
#include <array>
#include <atomic>
#include <numeric>

#include "sort/chunks.hpp"

namespace drawq::detail {
namespace {

/// The job's scratch memory, divided up, and the two steps that any stretch of its keys goes through.
class StraySort {
public:
    StraySort(const SortJob& given, Slope trend) : job(given), trend_(trend) {
        Room room(job.spare);
        kept_indices_ = room.take<std::uint32_t>(job.keys.count);
        strays = room.take<std::uint32_t>(max_strays);
        words = room.take<std::uint64_t>(max_strays);
        spare_ = room.take<std::uint64_t>(max_strays);
    }

    /// Lists the strays among `keys`, which start at index `first`, in `lifted`. `kept` gets the others, in
    /// sorted order. This may write to the last `kept.count` places of the same stretch of the job's order.
    bool lift(std::size_t first, Keys keys, SortedRun& kept, std::uint32_t* lifted) const {
        kept = {job.words + first, kept_indices_ + first, 0};
        if (!job.kernels.lift_strays(keys, first, trend_, kept, lifted, max_strays)) return false;
        if (trend_ == Slope::up) return true;
        const std::span turned(job.order + first + (keys.count - kept.count), kept.count);
        job.kernels.order_descending({kept.keys, kept.count, ~0ULL}, 0, turned.data());
        for (std::uint32_t& place : turned) place = kept.indices[place];
        std::ranges::copy(turned, kept.indices);
        std::reverse(kept.keys, kept.keys + kept.count);
        return true;
    }

    /// Sorts `lifted` and merges them with `kept`. Calls that run at once give different `strays_before`.
    void merge(const SortedRun& kept, std::span<std::uint32_t> lifted, std::size_t strays_before,
               std::uint32_t* order) const {
        sort_indices(job.source(),
                     {words + strays_before, spare_ + strays_before, lifted.data(), lifted.size()});
        job.kernels.merge_strays(job.keys, kept, lifted, order);
    }

    const SortJob& job;
    std::size_t max_strays = job.keys.count / 6;  // About where lifting them costs as much as a full sort.
    // Room for `max_strays` of each. Only `merge` uses `words`.
    std::uint32_t* strays;
    std::uint64_t* words;

private:
    Slope trend_;
    std::uint32_t* kept_indices_;
    std::uint64_t* spare_;
};

/// Each chunk's strays are lifted by a job of its own, which leaves a *piece* of kept keys. Once the pieces
/// are in order among themselves, each stray belongs with one of them, and each piece is merged by a job.
class SharedStraySort {
public:
    SharedStraySort(const SortJob& job, Slope trend)
        : steps_(job, trend), job_(job), chunks_(job), trend_(trend) {}

    bool sort() {
        if (!lift() || !mend_seams()) return false;
        std::uint32_t before = 0;
        for (Piece& piece : pieces()) {
            piece.strays_before = std::exchange(before, before + piece.lifted_count);
            if (piece.kept.count != 0) shares_[share_count_++] = piece.kept;
        }
        run_jobs(job_.parallel_for, chunks_.count(), [&](std::size_t i) { deal(pieces_[i]); });
        run_jobs(job_.parallel_for, share_count_, [&](std::size_t i) { merge(i); });
        return true;
    }

private:
    using Place = std::pair<std::uint64_t, std::uint32_t>;  // A key and its index.

    struct Piece {
        SortedRun kept;
        std::uint32_t* lifted;  // In the chunk's stretch of the order.
        std::uint32_t lifted_count;
        std::uint32_t strays_before;  // Those of the pieces before it.
        /// Where its strays for each share start among its own, once they are dealt.
        std::array<std::uint32_t, Chunks::most + 1> starts;
    };

    static Place place_at(const SortedRun& run, std::size_t i) { return {run.keys[i], run.indices[i]}; }

    std::span<Piece> pieces() { return {pieces_.data(), chunks_.count()}; }

    bool lift() {
        std::atomic<std::size_t> lifted = 0;
        std::atomic<bool> has_failed = false;
        chunks_.for_each([&](std::size_t chunk, std::size_t first, Keys keys) {
            Piece& piece = pieces_[trend_ == Slope::up ? chunk : chunks_.count() - 1 - chunk];
            piece.lifted = job_.order + first;
            const bool fits = !has_failed && steps_.lift(first, keys, piece.kept, piece.lifted);
            piece.lifted_count = static_cast<std::uint32_t>(keys.count - piece.kept.count);
            lifted += piece.lifted_count;
            if (!fits || lifted > steps_.max_strays) has_failed = true;
        });
        stray_count_ = lifted;
        return !has_failed;
    }

    // Where a piece starts below the end of those before it, both keys go, just as within a piece.
    bool mend_seams() {
        for (std::size_t next = 1; next < chunks_.count(); ++next) {
            Piece& right = pieces_[next];
            for (std::size_t before = next; before != 0 && right.kept.count != 0;) {
                Piece& left = pieces_[before - 1];
                if (left.kept.count == 0) {
                    --before;
                    continue;
                }
                if (place_at(left.kept, left.kept.count - 1) < place_at(right.kept, 0)) break;
                stray_count_ += 2;
                if (stray_count_ > steps_.max_strays) return false;
                left.lifted[left.lifted_count++] = left.kept.indices[--left.kept.count];
                right.lifted[right.lifted_count++] = right.kept.indices[0];
                right.kept = {right.kept.keys + 1, right.kept.indices + 1, right.kept.count - 1};
            }
        }
        return true;
    }

    // A counting sort by share, from the order into the room for strays.
    void deal(Piece& piece) const {
        const std::span lifted(piece.lifted, piece.lifted_count);
        std::uint64_t* const share_of = steps_.words + piece.strays_before;
        for (std::size_t i = 0; i < lifted.size(); ++i) share_of[i] = job_.keys[lifted[i]];
        std::array<Place, Chunks::most> firsts;
        for (std::size_t share = 0; share < share_count_; ++share)
            firsts[share] = place_at(shares_[share], 0);
        std::array<std::uint32_t, Chunks::most + 1> starts{};
        for (std::size_t i = 0; i < lifted.size(); ++i) {
            const std::uint64_t key = share_of[i];
            std::size_t share = 0;
            for (std::size_t next = 1; next < share_count_; ++next)
                share += firsts[next].first < key ? 1U : 0U;
            while (share + 1 < share_count_ && firsts[share + 1].first == key &&
                   firsts[share + 1].second < lifted[i])
                ++share;
            share_of[i] = share;
            ++starts[share + 1];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        piece.starts = starts;
        std::uint32_t* const dealt = steps_.strays + piece.strays_before;
        for (std::size_t i = 0; i < lifted.size(); ++i)
            dealt[starts[static_cast<std::size_t>(share_of[i])]++] = lifted[i];
    }

    void merge(std::size_t share) {
        std::size_t strays_before = 0;
        for (const Piece& piece : pieces()) strays_before += piece.starts[share];
        std::uint32_t* order = job_.order + strays_before;
        for (const SortedRun& before : std::span(shares_).first(share)) order += before.count;
        std::uint32_t* const strays = order + shares_[share].count;
        std::uint32_t* end = strays;
        for (const Piece& piece : pieces()) {
            const std::uint32_t* const dealt = steps_.strays + piece.strays_before;
            end = std::copy(dealt + piece.starts[share], dealt + piece.starts[share + 1], end);
        }
        steps_.merge(shares_[share], {strays, end}, strays_before, order);
    }

    StraySort steps_;
    const SortJob& job_;
    Chunks chunks_;
    Slope trend_;
    std::array<Piece, Chunks::most> pieces_{};  // From the least keys to the greatest.
    std::size_t stray_count_ = 0;
    /// The kept keys of the pieces that still have any. With its strays, each is one *share* of the order.
    std::array<SortedRun, Chunks::most> shares_{};
    std::size_t share_count_ = 0;
};

}  // namespace

bool sort_if_few_strays(const SortJob& job, Slope trend) {
    if (Chunks(job).count() > 1) return SharedStraySort(job, trend).sort();
    const StraySort steps(job, trend);
    SortedRun kept{};
    if (!steps.lift(0, job.keys, kept, steps.strays)) return false;
    steps.merge(kept, {steps.strays, job.keys.count - kept.count}, 0, job.order);
    return true;
}

}  // namespace drawq::detail
