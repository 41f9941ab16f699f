// The counts and times of frames, as a table or as JSON.
#pragma once

#include <array>
#include <span>
#include <string>
#include <utility>

#include "drawq/frame.hpp"

namespace drawq::command {

inline constexpr std::array stage_names{"record", "sort", "batch", "encode", "execute", "wait", "total"};

struct Measurement {
    FrameStats counts;
    std::array<double, stage_names.size()> ms{};
};

[[nodiscard]] std::array<std::pair<const char*, std::uint64_t>, 7> named_counts(const FrameStats& counts);

/// `frame_ms` runs from `Frame::begin` to the return of `Frame::end`; `wait_ms` from there until the device
/// is done.
[[nodiscard]] Measurement measurement_of(const FrameStats& counts, double frame_ms, double wait_ms);

/// The counts of the last frame, with the median of each time. There must be a frame.
[[nodiscard]] Measurement median_of(std::span<const Measurement> frames);

[[nodiscard]] std::string statistics_table(const Measurement& measurement, const std::string& device);
[[nodiscard]] std::string statistics_json(const Measurement& measurement, const std::string& device);

}  // namespace drawq::command
