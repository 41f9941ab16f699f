// Merges runs of draws into batches: instancing, longer runs of quads and multi-draw.
#pragma once

#include "compile/gather.hpp"
#include "compile/pass_writer.hpp"

namespace drawq::detail {

class RunMerger {
public:
    RunMerger(const SortedDraws& draws, PassWriter& out, EncoderLog* log)
        : draws_(draws),
          out_(out),
          tables_(out.settings.tables),
          context_(out.settings.merge_context(false)),
          merges_(out.settings.options.batching != Batching::none),
          log_(log) {}

    /// Runs must come in order, `max_gather` at most at a time. After the last of `runs` stands one whose
    /// position is where that one ends.
    Status add(std::span<const Run> runs);

private:
    /// A plain run that may begin a batch.
    struct Mark {
        const Run* run;
        bool is_of_family;  // If so, its geometry can be the next range of a multi-draw.
    };

    std::size_t add_plain_runs(std::span<const Run> runs);
    /// The family whose ranges can follow one of `geometry` in a multi-draw, or 0.
    [[nodiscard]] std::uint64_t family_to_join(const StoredGeometry& geometry) const;
    std::size_t write_ranges(std::span<const Run> runs, Mark*& marks);
    std::size_t write_batches(std::span<const Run> runs, std::span<const Mark> marks);
    Status add_run(const Run& run, std::uint32_t draw_count);
    [[nodiscard]] Entry entry_of(const Run& run) const { return draws_.entry(draws_.index_at(run.position)); }

    const SortedDraws& draws_;
    PassWriter& out_;
    const TablesState& tables_;
    MergeContext context_;
    bool merges_;
    EncoderLog* log_;
    std::optional<DrawState> last_;  // Of the last draw, unless a callback followed it.
};

}  // namespace drawq::detail
