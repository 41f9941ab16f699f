// Why each call of a frame exists, and what would remove it. It works with any back end.
//
// An explanation is plain data that owns its text and refers to nothing, so it may outlive the frame and go
// to any thread. Its strings hold the user's names as they were given; `to_text` and `to_json` escape them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "drawq/config.h"
#include "drawq/frame.hpp"

namespace drawq {

/// What keeps a batch from the one before it. Later releases may add names at the end.
enum class Cause : std::uint8_t {
    pass,       ///< It is the first of its pass, or the first after a flush.
    bucket,     ///< It is the first of its bucket.
    callback,   ///< It follows a callback.
    cap,        ///< `max_quads` were queued.
    unbatched,  ///< Batching is off, or the pipeline or the device allows no merge.
    pipeline,   ///< The shader, or fixed state other than blending and the stencil test.
    blend,
    texture,   ///< A texture or its sampler, where there is only one slot.
    uniforms,  ///< Their bytes, a buffer range, or the identity of a mutable material.
    clip,      ///< The scissor or the stencil test.
    geometry,
    slots_full,  ///< The batch before has no slot left for the texture.
};

[[nodiscard]] DRAWQ_API std::string_view name(Cause cause);

/// Both values, in words. The wording is for people and may change.
struct Difference {
    Cause cause = Cause::pass;
    std::string before;
    std::string after;
};

struct ExplainedDraw {
    std::string label;             ///< From `Recorder::label`; empty if it had none.
    std::optional<Bounds> bounds;  ///< Cut to the viewport. The label's, or else those of a 2D draw.
    std::uint32_t count = 0;       ///< Instances or quads.
    std::uint32_t batch = 0;       ///< In `Explanation::batches`.
};

/// The draw that kept a batch's first draw out of an earlier batch, by lying between them and overlapping it.
struct Blocker {
    std::uint32_t draw = 0;        ///< In `Explanation::draws`.
    std::uint32_t would_join = 0;  ///< In `Explanation::batches`.
};

struct ExplainedBatch {
    std::uint32_t bucket = 0;  ///< In `Explanation::buckets`.
    std::uint32_t first = 0;   ///< In `Explanation::draws`.
    std::uint32_t count = 0;
    std::string key;                      ///< Of its first draw, decoded by the bucket's layout.
    std::vector<Difference> differences;  ///< Never empty. The first is why the batch began.
    std::optional<Blocker> blocker;
    Color color;                          ///< What `FrameOptions::color_by_batch` paints it.
    std::vector<std::string> textures{};  ///< The names of those that its draws use, by first use.
};

struct ExplainedBucket {
    std::string pass;  ///< The name of its pass.
    std::string name;
    Target target = Target::none;
    bool is_2d = false;
    std::uint32_t calls = 0;
};

/// A change, and the calls that the whole frame takes when it is planned again with it.
struct Advice {
    std::string text{};  ///< For people. The wording may change.
    std::uint64_t calls = 0;

    bool reorder = false;             ///< Set `FrameOptions::batching` to `Batching::reorder`.
    bool lift_cap = false;            ///< Set `FrameOptions::max_quads` to 0.
    std::uint32_t texture_slots = 0;  ///< Unless 0, set `FrameOptions::texture_slots` to this.
    std::vector<Texture> atlas{};     ///< Replace these by one texture in the 2D buckets.
    std::optional<Blend> blend{};     ///< Use this throughout the 2D buckets.
    /// Put pipeline, material and geometry first in the keys of the 3D buckets whose draws are all opaque.
    bool sort_by_state = false;
    bool instance_uniforms = false;  ///< Move the uniform bytes of the 3D materials into instance data.
    bool split_draws = false;        ///< Submit the parts of 2D draws of 16 quads or more one by one.
};

struct Explanation {
    std::vector<ExplainedBucket> buckets;  ///< In the order that they ran.
    std::vector<ExplainedBatch> batches;   ///< In the order that they ran. Each is one call.
    std::vector<ExplainedDraw> draws;      ///< In the order that they ran.
    std::vector<Advice> advice;            ///< One change each, the greatest saving first.
    std::optional<Advice> together;        ///< Several changes, if they save more than any one does.
    /// If every bucket is 2D: no order that keeps the picture takes fewer calls with these texture slots.
    std::optional<std::uint64_t> lower_bound;
    /// The bits by which a `Device` knows its own handles. They differ from run to run, so the text and the
    /// JSON leave them out.
    std::uint64_t handle_mark = 0;
    /// The advice to split draws. Where their quads lie is not known, so its count is the best case, in which
    /// none of them is in the way of another draw.
    std::optional<Advice> at_best{};
};

/// Call it between `Frame::end` and the next `begin`, on the frame's thread, while the buckets' layouts are
/// alive. Unless the frame began with `FrameOptions::explain`, it gives `Error::misused_frame`.
DRAWQ_API Result<Explanation> explain(const Frame& frame);

/// What an explanation calls the numbers of a `PlanInput`. A number past the end of a span has no name.
struct PlanNames {
    std::span<const std::string_view> states{};
    std::span<const std::string_view> textures{};
    std::span<const std::string_view> draws{};
};

/// The same for users of the planner alone. A state appears as a shader and a barrier as a callback, and
/// texture `n` is `Texture{n + 1}` in `Advice::atlas`.
DRAWQ_API Result<Explanation> explain(const PlanInput& input, const PlanOptions& options = {},
                                      const PlanNames& names = {});

/// A short summary that is safe to print on a terminal: the advice, then the causes, each ranked.
[[nodiscard]] DRAWQ_API std::string to_text(const Explanation& explanation);
/// Everything. It holds no `<`, so it may stand within an HTML script element as it is.
[[nodiscard]] DRAWQ_API std::string to_json(const Explanation& explanation);

}  // namespace drawq
