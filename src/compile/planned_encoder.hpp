// Encodes a 2D list: describes its draws to the planner, then writes them in the planned order.
#pragma once

#include "compile/sorted_draws.hpp"
#include "compile/states_2d.hpp"

namespace drawq::detail {

/// Part of a draw's data, on its way to the back end's memory.
struct CopyJob {
    std::span<const std::byte> data;
    std::uint32_t slot;
    std::byte* out;
};

class PlannedEncoder {
public:
    explicit PlannedEncoder(std::pmr::memory_resource* memory);

    Status encode(const SortedDraws& draws, PassWriter& out, FrameStats& stats, EncoderLog* log);

private:
    Status describe(const SortedDraws& draws, const CompileSettings& settings);
    void write_batch(const Plan& plan, const PlannedBatch& planned, std::uint32_t shader_slots,
                     PassWriter& out);
    void keep_in(EncoderLog& log, const Plan& plan, const PlanOptions& options) const;

    States2d states_;
    Planner planner_;
    // One value for each callback, and for each draw that has something to draw.
    std::size_t count_ = 0;
    Scratch<Entry> entries_;
    Scratch<std::uint32_t> state_numbers_;
    Scratch<std::uint32_t> groups_;
    Scratch<std::uint32_t> textures_;
    Scratch<std::uint32_t> units_;
    Scratch<Bounds> bounds_;
    std::pmr::vector<CopyJob> copy_jobs_;
};

}  // namespace drawq::detail
