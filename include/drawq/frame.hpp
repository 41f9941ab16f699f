// A frame is passes; a pass is a view and an ordered list of buckets; a bucket is recorders.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>

#include "drawq/backend.hpp"
#include "drawq/commands.hpp"
#include "drawq/config.h"
#include "drawq/key.hpp"
#include "drawq/options.hpp"
#include "drawq/recorder.hpp"

namespace drawq {

struct Explanation;

namespace detail {
struct FrameState;
struct Kept;
class PassState;
}  // namespace detail

enum class Order { by_key, by_comparator, as_submitted };

/// What a `DrawSource` handed over in one `submit`.
struct SourceCounts {
    std::uint64_t submitted = 0;  ///< Counts in `FrameStats` in place of the draws in the bucket.
    std::uint64_t hidden = 0;
    std::uint64_t pixels = 0;
    /// Its draws replace the colour of every pixel of the viewport. If its bucket is the first of its pass,
    /// the colour is then not cleared.
    bool covers_viewport = false;
    /// It chose `blend::none` for opaque parts, to save time. Explanations do not advise against that.
    bool drops_blending = false;
    /// Records that only hold more data for the quad before them. `FrameStats::vertices` leaves them out.
    std::uint64_t blank_records = 0;
};

/// A front end that keeps its draws in a compact form of its own, and hands them to a bucket only when they
/// are needed. Both functions run on the frame's thread.
class DRAWQ_API DrawSource {
public:
    virtual ~DrawSource() = default;

    /// Called at each finish or flush of the pass, before the bucket is sorted, even if the pass has failed.
    /// `out` is the bucket's recorder 0. It may add table entries and change resources as a pass hook may.
    virtual SourceCounts submit(Recorder& out) = 0;
    /// Called once, when the pass takes no more draws: it finished, well or not, an exception left it, it was
    /// abandoned, or it was never open. The bucket then lets go of the source.
    virtual void closed() = 0;
};

/// The bucket keeps a copy of it. Only the fields that `layout` points to are not copied, so they must
/// outlive the frame's use of the bucket. Its functions run on the frame's thread.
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
    std::shared_ptr<DrawSource> source{};
};

/// Belongs to its frame, and is valid until that frame next begins. Any thread may ask it for a recorder.
class DRAWQ_API Bucket {
public:
    Bucket(const Bucket&) = delete;
    Bucket& operator=(const Bucket&) = delete;

    /// Choose the index by job, not by thread: then thread count and timing change nothing.
    [[nodiscard]] Recorder& recorder(std::size_t index = 0);
    [[nodiscard]] std::size_t recorder_count() const;
    [[nodiscard]] const LayoutView& layout() const;
    /// Whether it has a `decode` loop and so takes keys alone.
    [[nodiscard]] bool is_key_only() const;

protected:
    Bucket() = default;
    ~Bucket() = default;
};

/// Draws that were sorted, batched and encoded once, by `Pass::keep`, to be drawn in any later pass of the
/// same back end. With `Capabilities::kept_data` their instances and quads stay on the GPU.
///
/// They never change, and copies share them. They keep their pipelines, materials and geometry in the tables.
/// If a texture, buffer or shader of theirs is destroyed, drawing them is `Error::stale_handle`. Let go of
/// them on the frame's thread, at any time, also after the back end has gone.
class KeptDraws {
public:
    /// No draws.
    KeptDraws() = default;

private:
    friend class detail::PassState;
    std::shared_ptr<const detail::Kept> kept_;
};

/// The pass copies it, name and uniforms included. Its hooks run on the frame's thread.
struct PassDesc {
    std::string_view name{};
    View view{};
    Clear clear{};
    bool keep_depth = true;  ///< The store action: false if depth and stencil are not needed afterwards.
    /// For copies, dispatches and waits. They run before the pass is bound and after its last call. If
    /// `begin` fails, the pass does not run. Once it has succeeded, `end` follows even if the pass fails.
    std::function<Status()> begin{};
    std::function<Status()> end{};
    /// For an immediate front end, such as a canvas, whose draws take effect in the order of the user's calls
    /// even among several open passes. It must `declare` its draws, and it is recorded on the frame's thread,
    /// since drawq flushes it whenever that order demands. If its view has no area it draws nothing.
    bool in_call_order = false;
    /// The store actions of the colour attachments. Give up one with MSAA that is resolved, and a tile-based
    /// GPU never writes its samples to memory.
    std::array<bool, max_colors> keep_colors{true, true, true, true};
};

/// Belongs to its frame, and is valid until that frame next begins. Use it from the frame's thread, and
/// finish or flush it only when none of its recorders is in use.
class DRAWQ_API Pass {
public:
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;

    /// Buckets are drawn in the order that they were added.
    Bucket& add_bucket(const BucketDesc& desc = {});
    /// Draws `kept` with this pass's view, in the place of one more bucket.
    void add_kept(const KeptDraws& kept);
    [[nodiscard]] const View& view() const;
    /// The frame's, as they were at `Frame::begin`, but with no `parallel_for`.
    [[nodiscard]] const FrameOptions& options() const;

    /// For a pass with `in_call_order`. Call it before the first draw since the pass was added or last
    /// flushed, with `Texture::none`, and before the first use of each texture since then. It flushes the
    /// other such passes whose draws must come first, and the texture then counts as queued.
    Status declare(Texture sampled = Texture::none);

    /// Sorts, batches and encodes the pass and hands it to the back end now. Passes run in the order that
    /// they finish. If a recorder kept an error, that is returned and the pass does not run.
    Status finish();
    /// Hands over what is recorded so far and stays open. This gives up exact order: later draws are sorted
    /// only among themselves.
    Status flush();
    /// Finishes the pass without drawing it or running its hooks, and gives its draws for `add_kept`. Since
    /// they must suit any view, 2D draws share calls only with their neighbours.
    Result<KeptDraws> keep();

protected:
    Pass() = default;
    ~Pass() = default;
};

/// A frame collects draws in passes, and hands each pass to the back end when it finishes. The draws of each
/// bucket are then sorted by key, merged into batches and written into the back end's memory, and the back
/// end gets the batches as a `CommandList`.
///
/// It owns the memory of its passes and reuses it: a frame with no more than an earlier one allocates
/// nothing. Several may be alive and open at once. Use frames of one back end from one thread at a time; only
/// their recorders are for other threads.
class DRAWQ_API Frame {
public:
    /// `memory` must outlive the frame, and recorders on several threads use it at once. If the back end goes
    /// first, all further use of the frame is `Error::misused_frame`.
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
    friend DRAWQ_API Result<Explanation> explain(const Frame& frame);
    std::unique_ptr<detail::FrameState> state_;
};

}  // namespace drawq
