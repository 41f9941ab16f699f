// A frame is passes; a pass is a view and an ordered list of buckets; a bucket is recorders.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>

#include "drawq/backend.hpp"
#include "drawq/commands.hpp"
#include "drawq/key.hpp"
#include "drawq/parallel.hpp"
#include "drawq/plan.hpp"
#include "drawq/recorder.hpp"
#include "drawq/sort.hpp"

namespace drawq {

/// A draw as a comparator sees it, valid for that call. A 64-bit key is in `key.low`. For a callback or a key
/// alone, `draw` names nothing.
struct RecordedDraw {
    Key128 key;
    Draw draw;
    std::span<const std::byte> data;
};

enum class Order { by_key, by_comparator, as_submitted };

/// The bucket copies it, but for the layout's fields. Its functions run on the frame's thread.
struct BucketDesc {
    std::string_view name{};
    /// Gives the key's width and payload bits, and its fields for explanations. The default is 64 plain bits.
    LayoutView layout{};
    /// In each order, ties fall by recorder index and then by submission.
    Order order = Order::by_key;
    std::function<bool(const RecordedDraw&, const RecordedDraw&)> less{};
    std::uint32_t recorders = 1;  ///< At most 4,096.
    /// Draws come with bounds and are painted in order, so they may share texture slots and be reordered.
    bool is_2d = false;
    /// Makes a bucket of 64-bit keys alone. When the pass finishes, this loop gets them in order and submits
    /// the draws that they stand for, which are drawn as submitted.
    std::function<void(std::span<const std::uint64_t> keys, Recorder& out)> decode{};
};

/// Belongs to its frame, and is valid until that frame next begins. Any thread may ask it for a recorder.
class Bucket {
public:
    ~Bucket();

    /// Choose the index by job, not by thread: then thread count and timing change nothing.
    [[nodiscard]] Recorder& recorder(std::size_t index = 0);
    [[nodiscard]] std::size_t recorder_count() const;
    [[nodiscard]] const LayoutView& layout() const;
    /// Whether it has a `decode` loop and so takes keys alone.
    [[nodiscard]] bool is_key_only() const;

private:
    friend struct Access;
    struct Impl;
    Bucket();
    std::unique_ptr<Impl> impl_;
};

/// The pass copies it, name and uniforms included. Its hooks run on the frame's thread.
struct PassDesc {
    std::string_view name{};
    View view{};
    Clear clear{};
    bool keep_depth = true;  ///< The store action: false if depth and stencil are not needed afterwards.
    /// For copies, dispatches and waits. They run before the pass is bound and after its last call. If
    /// `begin` fails, the pass does not run, and a pass that fails does not call `end`.
    std::function<Status()> begin{};
    std::function<Status()> end{};
};

/// Belongs to its frame, and is valid until that frame next begins. Use it from the frame's thread, and
/// finish or flush it only when none of its recorders is in use.
class Pass {
public:
    ~Pass();

    /// Buckets are drawn in the order that they were added.
    Bucket& add_bucket(const BucketDesc& desc = {});
    [[nodiscard]] const View& view() const;

    /// Sorts, batches and encodes the pass and hands it to the back end now. Passes run in the order that
    /// they finish. If a recorder kept an error, that is returned and the pass does not run.
    Status finish();
    /// Hands over what is recorded so far and stays open. This gives up exact order: later draws are sorted
    /// only among themselves.
    Status flush();

private:
    friend struct Access;
    struct Impl;
    Pass();
    std::unique_ptr<Impl> impl_;
};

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
};

/// Owns the memory of its passes and reuses it: a frame with no more than an earlier one allocates nothing.
/// Several may be alive and open at once. Use frames of one back end from one thread at a time; only their
/// recorders are for other threads.
class Frame {
public:
    /// `backend` and `memory` must outlive the frame. Recorders on several threads use `memory` at once.
    explicit Frame(Backend& backend, FrameOptions options = {},
                   std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;
    ~Frame();

    /// Opens a new frame. If the last was not ended, its unfinished passes are abandoned, as they are by the
    /// destructor. A failure here is reported by the passes and by `end`.
    void begin();
    Pass& add_pass(const PassDesc& desc);
    /// Finishes the passes that are still open, in the order added, and gives the frame's first error.
    /// Whatever that is, the next frame starts clean.
    Status end();

    /// Changes count from the next `begin`, but a new `parallel_for` at once. Make none from a hook.
    [[nodiscard]] FrameOptions& options();
    /// Of the passes that have run since `begin`.
    [[nodiscard]] const FrameStats& stats() const;
    [[nodiscard]] Backend& backend() const;

    /// Makes room in every recorder that the frame has now for `draws` draws with `bytes` of data in all.
    void reserve(std::size_t draws, std::size_t bytes);
    /// Frees the frame's memory, unless it is open. Its passes, buckets and recorders go too.
    void trim();

private:
    friend struct Access;
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace drawq
