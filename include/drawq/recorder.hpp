// Draws, and the recorders that collect them.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "drawq/commands.hpp"
#include "drawq/config.h"
#include "drawq/handles.hpp"
#include "drawq/key.hpp"
#include "drawq/pixels.hpp"

namespace drawq {

inline constexpr Rect no_scissor{0, 0, 0x7FFF'FFFF, 0x7FFF'FFFF};

/// All the state of one draw. Nothing leaks from the draw before it.
struct Draw {
    PipelineId pipeline{};
    MaterialId material{};      ///< May name nothing.
    GeometryId geometry{};      ///< Names nothing with quads or records.
    Rect scissor = no_scissor;  ///< In pixels of the target; cut to the viewport.
    std::uint8_t stencil_reference = 0;
    bool operator==(const Draw&) const = default;
};

/// A draw as a comparator sees it, valid for that call. A 64-bit key is in `key.low`. For a callback or a key
/// alone, `draw` names nothing.
struct RecordedDraw {
    Key128 key;
    Draw draw;
    std::span<const std::byte> data;
};

namespace detail {

/// The start of each draw in a recorder's memory. Its data follows, so encoding a draw reads one place.
struct Header {
    PipelineId pipeline;
    MaterialId material;
    GeometryId geometry;
    std::uint32_t size;
};

}  // namespace detail

/// Collects draws for one bucket, with no lock. One thread uses a recorder at a time; different recorders
/// may run at once. It belongs to its frame and takes draws until its pass finishes.
///
/// Submitting returns nothing. The recorder keeps its first error, and finishing the pass reports it.
class DRAWQ_API Recorder {
public:
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;

    /// Copies `data`: whole instances or quads, as the pipeline's `feed` says. `bounds` count in a 2D bucket.
    void submit(Packed<std::uint64_t> key, const Draw& draw, std::span<const std::byte> data = {});
    void submit(Packed<std::uint64_t> key, const Draw& draw, std::span<const std::byte> data,
                const Bounds& bounds);
    void submit(Packed<Key128> key, const Draw& draw, std::span<const std::byte> data = {},
                const Bounds& bounds = {});

    /// The same, but `data` is not copied now. It must stay as it is until the pass's next finish or flush
    /// has returned, and is then copied once, into the back end's memory.
    void submit_borrowed(Packed<std::uint64_t> key, const Draw& draw, std::span<const std::byte> data,
                         const Bounds& bounds = {});

    /// Sorts like a draw and runs among the calls. No batch crosses it, and all state is bound anew after it.
    void submit(Packed<std::uint64_t> key, Callback callback);
    void submit(Packed<Key128> key, Callback callback);

    /// For a bucket with a `decode` loop, where the key is the whole draw.
    void submit(Packed<std::uint64_t> key);

    /// Whether the frame will be explained. If not, labels serve only in error messages.
    [[nodiscard]] bool explains() const { return explains_; }
    /// Names the next draw in explanations. A report outlines `bounds`, if given, in place of the draw's.
    void label(std::string_view text, const Bounds& bounds = {});

    /// Adds to the frame's count of draws that were culled instead of submitted.
    void count_culled(std::uint64_t draws);
    /// Keeps an error of the caller's own, so that the pass does not run.
    void fail(Status status);

protected:
    Recorder() = default;
    ~Recorder() = default;

    // The inline path takes unclipped draws with 64-bit keys and data of the size that it saw last.
    alignas(64) std::uint64_t* next_key_ = nullptr;  // Two threads' recorders share no cache line.
    std::uint64_t* key_limit_ = nullptr;
    std::atomic<std::byte*> next_byte_ = nullptr;  // Moving it publishes a draw to the frame's thread.
    std::size_t usual_size_ = 0;
    bool explains_ = false;
};

inline void Recorder::submit(Packed<std::uint64_t> key, const Draw& draw, std::span<const std::byte> data) {
    if (next_key_ == key_limit_ || data.size() != usual_size_ || key.overflow != nullptr ||
        draw.scissor != no_scissor || draw.stencil_reference != 0) [[unlikely]] {
        submit(key, Draw(draw), data, Bounds{});
        return;
    }
    const detail::Header header{draw.pipeline, draw.material, draw.geometry,
                                static_cast<std::uint32_t>(data.size())};
    std::byte* const entry = next_byte_.load(std::memory_order_relaxed);
    std::uint64_t* const slot = next_key_;
    next_key_ = slot + 1;
    *slot = key.key;
    std::memcpy(entry, &header, sizeof header);
    if (!data.empty()) std::memcpy(entry + sizeof header, data.data(), data.size());
    next_byte_.store(entry + sizeof header + data.size(), std::memory_order_release);
}

}  // namespace drawq
