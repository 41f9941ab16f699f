// Merges runs of draws into batches: instancing, longer runs of quads and multi-draw.
#pragma once

#include "compile/gather.hpp"
#include "compile/pass_writer.hpp"

namespace drawq::detail {

class RunMerger {
public:
    RunMerger(PassWriter& out, EncoderLog* log)
        : out_(out),
          tables_(out.settings.tables),
          context_(out.settings.merge_context(false)),
          merges_(out.settings.options.batching != Batching::none),
          log_(log) {}

    /// Runs must come in order, `max_gather` at most at a time. After the last of `runs` stands one whose position is where that one ends.
    Status add(std::span<const Run> runs);

private:
    /// Where a plain run may begin a batch: twice its number, plus 1 if it cannot join a multi-draw.
    using Mark = std::uint32_t;

    std::size_t add_plain_runs(std::span<const Run> runs);
    std::size_t write_ranges(std::span<const Run> runs, Mark*& marks);
    std::size_t write_batches(std::span<const Run> runs, std::span<const Mark> marks);
    Status add_run(const Run& run, std::uint32_t draw_count);

    PassWriter& out_;
    const TablesState& tables_;
    MergeContext context_;
    bool merges_;
    EncoderLog* log_;
    std::optional<DrawState> last_;  // Of the last draw, unless a callback followed it.
};

}  // namespace drawq::detail
