// The input of the compiler.
#pragma once

#include "base/pool.hpp"
#include "list/recorder_state.hpp"

namespace drawq::detail {

/// Draws that are sorted together, as they were submitted: keys, ids and bytes, none of them checked yet.
///
/// A list is one recorder for each job that fills it. It knows nothing of passes, frames or back ends, and it
/// holds ids without looking them up, so any thread can fill a recorder without a lock. A bucket is a list
/// with a description; advice fills one with edited draws to see what they would cost.
class DrawList {
public:
    explicit DrawList(std::pmr::memory_resource* memory) : memory_(memory), recorders_(memory) {}

    /// Makes it an empty list of `count` recorders that take draws.
    void open(std::size_t count, const RecorderMode& mode) {
        recorders_.give_back_all();
        for (std::size_t i = 0; i < count; ++i) recorders_.take(memory_).open(mode);
    }
    void close() {
        for (const auto& recorder : recorders()) recorder->close();
    }

    [[nodiscard]] std::span<const std::unique_ptr<RecorderState>> recorders() const {
        return recorders_.used();
    }

    /// The first that a recorder has kept, by index.
    [[nodiscard]] Status error() const;
    [[nodiscard]] std::uint64_t culled() const;
    /// For error messages: the label of the first labelled draw that names or binds `texture`, if any.
    [[nodiscard]] std::string_view label_of_draw_with(Texture texture, const TablesState& tables) const;

private:
    std::pmr::memory_resource* memory_;
    Pool<RecorderState> recorders_;
};

}  // namespace drawq::detail
