// How a frame is compiled, and what it cost.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "drawq/parallel.hpp"
#include "drawq/plan.hpp"
#include "drawq/sort.hpp"

namespace drawq {

/// None of these changes the picture, apart from `color_by_batch`. More `texture_slots` than the device
/// prefers take another variant of the shader, which a driver may round differently.
struct FrameOptions {
    Batching batching = Batching::reorder;
    std::uint32_t texture_slots = 0;  ///< The most textures in one call; 0 for what the device prefers.
    std::uint32_t max_quads = 0;      ///< Flush a 2D bucket after this many quads; 0 for no cap.
    SortMethod sort_method = SortMethod::automatic;
    bool reuse_order = false;  ///< See `SortOptions`. Buckets are matched from frame to frame by position.
    bool explain = false;      ///< Keep what `explain` needs.
    bool color_by_batch = false;
    ParallelFor parallel_for{};
    /// Unless empty, `color_by_batch` takes these colours in turn. They must last until the frame has ended.
    std::span<const Color> batch_colors{};
    bool gpu_times = false;  ///< Fill `FrameStats::gpu_passes`. It needs `Capabilities::gpu_times`.
};

struct PassTime {
    std::string_view name;
    double gpu_ms = 0;  ///< NaN if the GPU lost the time, as it may when its clock changes.
};

struct FrameStats {
    std::uint64_t submitted = 0;  ///< Draws, but neither culled ones nor callbacks.
    std::uint64_t culled = 0;
    std::uint64_t batches = 0;
    std::uint64_t draw_calls = 0;  ///< Calls that the driver got.
    std::uint64_t vertices = 0;    ///< 6 a quad.
    std::uint64_t pipeline_changes = 0;
    std::uint64_t texture_binds = 0;
    // Time on the frame's thread.
    double sort_ms = 0;
    double batch_ms = 0;
    double encode_ms = 0;
    double execute_ms = 0;

    std::uint64_t data_bytes = 0;  ///< Instances and quads that were written through `Backend::map`.
    // These four count only passes with a `DrawSource`, such as a canvas's.
    std::uint64_t hidden = 0;         ///< Draws that were left out because they would not have shown.
    std::uint64_t shaded_pixels = 0;  ///< The area of the draws that were made.
    std::uint64_t view_pixels = 0;    ///< The area of those passes' viewports.
    /// Rectangles that a software renderer copied instead of shading them. Each is a call to the driver
    /// beside `draw_calls`, and its area counts in `shaded_pixels`.
    std::uint64_t copies = 0;

    /// With `FrameOptions::gpu_times`, `Frame::end` gives the passes of the latest frame that the GPU has
    /// finished, in the order that they were added. That is seldom this frame, since nothing waits for it. It
    /// is valid until the frame next ends.
    std::span<const PassTime> gpu_passes{};
    std::uint64_t gpu_frames_ago = 0;  ///< 0 if `gpu_passes` is of this frame.

    /// How often a pixel was shaded or copied, on average.
    [[nodiscard]] double overdraw() const {
        return view_pixels == 0 ? 0 : static_cast<double>(shaded_pixels) / static_cast<double>(view_pixels);
    }
};

}  // namespace drawq
