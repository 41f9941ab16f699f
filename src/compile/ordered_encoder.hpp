// Encodes a list whose draws keep their sorted order, as those of every bucket do that is not 2D.
#pragma once

#include "compile/gather.hpp"
#include "compile/pass_writer.hpp"

namespace drawq::detail {

class OrderedEncoder {
public:
    explicit OrderedEncoder(std::pmr::memory_resource* memory) : runs_(memory) {}

    Status encode(const SortedDraws& draws, PassWriter& out, FrameStats& stats, EncoderLog* log);

private:
    Scratch<Run> runs_;
};

}  // namespace drawq::detail
