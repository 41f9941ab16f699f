// Turns the timers of command lists into the times of passes.
#pragma once

#include <string>
#include <vector>

#include "drawq/backend.hpp"
#include "drawq/options.hpp"

namespace drawq::detail {

/// The GPU finishes a frame some frames after it was recorded. Until then the frame's timers wait here, with
/// the names of their passes. A pass that was flushed has several.
class GpuTimes {
public:
    explicit GpuTimes(std::pmr::memory_resource* memory)
        : waiting_(memory), waiting_names_(memory), passes_(memory), pass_names_(memory) {}

    void start_frame() { ++frame_; }
    void add(std::uint64_t timer, std::size_t pass, std::string_view name);
    /// Asks for the timers that wait, and puts the latest whole frame into `stats`.
    void collect(Backend& backend, FrameStats& stats);

private:
    struct Waiting {
        std::uint64_t timer;
        std::uint64_t frame;
        std::size_t pass;
        std::size_t name_size;
        std::size_t name_start = 0;  // Set when its frame is published.
        std::optional<double> ms{};
    };

    /// Takes the first `count` timers, which are one frame, off the queue.
    void publish(std::size_t count);

    std::uint64_t frame_ = 0;
    std::pmr::vector<Waiting> waiting_;  // Oldest first.
    std::pmr::string waiting_names_;     // Theirs, end to end.
    std::uint64_t published_frame_ = 0;
    std::pmr::vector<PassTime> passes_;
    std::pmr::string pass_names_;
};

}  // namespace drawq::detail
