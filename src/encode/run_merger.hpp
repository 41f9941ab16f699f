// Merges runs of draws into batches: instancing, longer runs of quads and multi-draw.
#pragma once

#include "encode/draw_rules.hpp"
#include "encode/gather.hpp"

namespace drawq::detail {

class RunMerger {
public:
    /// `starts`, if given, receives the position of each batch's first draw.
    RunMerger(const SortedDraws& draws, Batching batching, ListState& list,
              std::vector<std::uint32_t>* starts)
        : draws_(draws), batching_(batching), list_(list), starts_(starts) {}

    /// Runs must come in order. After the last of `runs` stands one whose position is where that one ends.
    Status add(std::span<const Run> runs);

private:
    const Run* add_plain_runs(const Run* run, const Run* last);
    Status add_run(const Run& run, std::uint32_t draw_count);
    void add_call(const Run& run, std::uint32_t clip, std::uint32_t position, std::uint32_t units);

    const SortedDraws& draws_;
    Batching batching_;
    ListState& list_;
    std::vector<std::uint32_t>* starts_;

    // Of the last run that was checked, and of the batch that it went to.
    Header header_{};
    std::uint32_t unit_size_ = 0;
    bool is_quads_ = false;
    bool extends_ = false;
    bool multi_draws_ = false;
    bool batch_is_open_ = false;
    GeometryId last_geometry_{};  // Of the open batch's last call.
};

}  // namespace drawq::detail
