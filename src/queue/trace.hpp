// What a frame keeps, when asked, so that it can be explained afterwards.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "drawq/frame.hpp"

namespace drawq::detail {

/// A copy, since the entry may be released when the frame ends.
struct TracedMaterial {
    std::vector<TextureBinding> textures;
    std::vector<std::byte> uniforms;
    std::vector<BufferRange> buffers;
    bool is_mutable = false;  // It shares a call only with itself.
};

struct TracedDraw {
    Key128 key;  // A 64-bit key is in `low`.
    Draw draw;
    std::string label;
    Bounds bounds;            // In a 2D bucket, as the planner saw them; elsewhere the label's.
    std::uint32_t count = 0;  // Instances or quads.
    bool is_callback = false;
};

/// One bucket of one command list. Calls are never shared between buckets.
struct TracedBucket {
    std::string pass;
    std::string name;
    std::uint32_t list = 0;  // Counts the command lists of the frame.
    View view;               // Without its uniforms.
    LayoutView layout;
    bool is_2d = false;
    std::vector<TracedDraw> draws;  // Sorted, before any reordering. Draws with no instances are left out.

    // As in `Plan`, for any kind of bucket. A callback is a batch here, though it is no call.
    std::vector<PlannedBatch> batches;
    std::vector<std::uint32_t> order;

    // For a 2D bucket, what the planner was given, beside the draws' bounds.
    PlanOptions options;
    std::vector<std::uint32_t> states;
    std::vector<std::uint32_t> textures;
    std::vector<std::uint32_t> quads;
};

struct Trace {
    Batching batching = Batching::reorder;
    Capabilities capabilities;
    std::vector<TracedBucket> buckets;  // In the order that they ran.
    // By the bits of their ids.
    std::map<std::uint32_t, Pipeline> pipelines;
    std::map<std::uint32_t, TracedMaterial> materials;
    std::map<std::uint32_t, Geometry> geometries;
};

/// Null unless the frame last began with `FrameOptions::explain`.
const Trace* trace_of(const Frame& frame);

/// What `color_by_batch` paints the frame's batch number `batch`, counted from 0 without callbacks.
Color batch_color(std::uint64_t batch);

}  // namespace drawq::detail
