// From draw lists to a draw pass.
#pragma once

#include "compile/ordered_encoder.hpp"
#include "compile/planned_encoder.hpp"

namespace drawq::detail {

/// The compiler has three steps, and each takes values and gives values:
///
/// 1. `SortedDraws` puts the draws of a `DrawList` in order, without moving any.
/// 2. `room_for` says how much memory their data needs, so that the caller can map it.
/// 3. `encode` batches them, appends the batches to a `DrawPass`, and copies the data into that memory.
///
/// It holds only working memory, so one compiler serves all the lists of a frame. It reads the tables and
/// never changes them, and it calls no back end.
struct Compiler {
    explicit Compiler(std::pmr::memory_resource* memory)
        : sorter({}, memory), ordered(memory), planned(memory) {}

    /// The bytes that are needed once `draws` follow `before` bytes of other lists' data.
    static std::uint64_t room_for(const SortedDraws& draws, std::uint64_t before,
                                  const Capabilities& capabilities) {
        const std::size_t paddings = draws.may_misalign() ? draws.size() + 1 : before != 0 ? 1 : 0;
        return before + draws.data_size() + (capabilities.records ? paddings * PassWriter::most_padding : 0);
    }

    /// `log` may be null.
    Status encode(const SortedDraws& draws, bool is_2d, PassWriter& out, FrameStats& stats, EncoderLog* log) {
        if (draws.size() == 0) return {};
        return is_2d ? planned.encode(draws, out, stats, log) : ordered.encode(draws, out, stats, log);
    }

    Sorter sorter;
    OrderedEncoder ordered;
    PlannedEncoder planned;
};

}  // namespace drawq::detail
