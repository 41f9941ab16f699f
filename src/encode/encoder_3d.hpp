// Encodes a bucket whose draws keep their sorted order.
#pragma once

#include "encode/gather.hpp"
#include "encode/list_state.hpp"

namespace drawq::detail {

class Encoder3d {
public:
    explicit Encoder3d(std::pmr::memory_resource* memory) : runs_(memory) {}

    /// `starts`, if given, receives the position of each batch's first draw.
    Status encode(const SortedDraws& draws, Batching batching, ListState& list, FrameStats& stats,
                  std::vector<std::uint32_t>* starts);
    void trim() { runs_.trim(); }

private:
    Scratch<Run> runs_;
};

}  // namespace drawq::detail
