// What a back end receives: one pass, sorted and batched, read through a visitor.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "drawq/config.h"
#include "drawq/handles.hpp"
#include "drawq/parallel.hpp"
#include "drawq/pipeline.hpp"
#include "drawq/pixels.hpp"
#include "drawq/tables.hpp"

namespace drawq {

/// Your own work among the calls of a pass. It may not finish passes, or make, change or read resources.
/// It runs on the thread that visits the list, which on a `Device` is the frame's. The frame may keep it, and
/// what it captured, after it has ended.
using Callback = std::function<void()>;

inline constexpr std::size_t max_colors = 4;
inline constexpr std::size_t max_pass_textures = 8;

/// Where a pass draws, and the values that all its draws share. The pass copies what the spans hold, and the
/// textures and buffers count as queued for as long as it is open.
struct View {
    Target target = Target::none;
    Size size{};                                 ///< Of the whole target.
    Rect viewport{};                             ///< Within the target. The default means all of it.
    std::span<const std::byte> uniforms{};       ///< The camera, say, in std140 layout.
    std::span<const TextureBinding> textures{};  ///< Shadow maps, say; at most `max_pass_textures`.
    std::span<const BufferRange> buffers{};      ///< Uniform blocks; at most `max_buffer_ranges`.
    std::span<const Buffer> storage{};           ///< Read only; at most `max_storage_buffers`.
};

/// The load actions, which hold within the viewport. What is set is cleared. Of the rest, what is discarded
/// starts undefined, which saves a tile-based GPU from loading it, and all else is kept.
struct Clear {
    /// Of attachment 0, as a shader would write it: premultiplied.
    std::optional<std::array<float, 4>> color{};
    std::optional<float> depth{};
    std::optional<std::uint8_t> stencil{};
    std::array<std::optional<std::array<float, 4>>, max_colors - 1> more_colors{};
    std::array<bool, max_colors> discard_colors{};
    bool discard_depth = false;  ///< And stencil.

    [[nodiscard]] constexpr const std::optional<std::array<float, 4>>& color_of(
        std::size_t attachment) const {
        return attachment == 0 ? color : more_colors[attachment - 1];
    }
    [[nodiscard]] constexpr bool clears_any() const {
        return color || depth || stencil || more_colors[0] || more_colors[1] || more_colors[2];
    }
};

/// One range of the bound geometry, laid out as GL's and Vulkan's indexed indirect command.
struct Call {
    std::uint32_t count = 0;
    std::uint32_t instance_count = 0;
    std::uint32_t first = 0;
    std::int32_t base_vertex = 0;
    std::uint32_t first_instance = 0;  ///< Counted from the last `bind_data`.
    bool operator==(const Call&) const = default;
};

/// Receives the commands in order. A bind comes only when its value changes and holds across every other
/// bind. Nothing is bound at the start of a visit or after a callback, and references last only until the
/// next callback or the end of the visit.
class DRAWQ_API CommandVisitor {
public:
    virtual ~CommandVisitor() = default;

    /// The commands that follow are those of this bucket, whose name may be empty. It changes no binding.
    virtual void begin_bucket(std::string_view /*name*/) {}
    /// The shader should choose among `slots` textures. The number is rounded up to a power of two. It
    /// follows from the bucket's draws and never from the batching mode, so that every mode runs the same
    /// program.
    virtual void bind_pipeline(PipelineId id, const Pipeline& pipeline, std::uint32_t slots) = 0;
    virtual void bind_texture(std::uint32_t unit, const TextureBinding& texture) = 0;
    /// The material's uniforms, buffer ranges and storage buffers, if it has any.
    virtual void bind_uniforms(MaterialId /*id*/, const Material& /*material*/) {}
    virtual void bind_geometry(const GeometryBuffers& /*buffers*/) {}
    /// Where instance 0, or quad 0, lies in `CommandList::data()`. A multiple of 4, and of 16 for records.
    virtual void bind_data(std::size_t offset) = 0;
    /// Takes the place of `bind_data` where the data lies in a buffer: one from `Backend::keep_data`, or
    /// `Indirect::instances`. Comes only with `Capabilities::kept_data` or `indirect`.
    virtual void bind_kept_data(Buffer /*buffer*/, std::size_t /*offset*/) {}
    /// Never negative, and always within the viewport. It may be empty.
    virtual void set_scissor(const Rect& scissor) = 0;
    virtual void set_stencil_reference(std::uint8_t /*reference*/) {}
    /// Comes only with `FrameOptions::color_by_batch`.
    virtual void set_batch_color(Color /*color*/) {}

    virtual void draw(const Call& call) = 0;
    /// Comes only with `Capabilities::multi_draw`, for two or more ranges of indexed geometry.
    virtual void multi_draw(std::span<const Call> calls) {
        for (const Call& call : calls) draw(call);
    }
    /// Draws the `count` calls that lie in `buffer` from `offset` on. Comes only with
    /// `Capabilities::indirect`.
    virtual void draw_indirect(Buffer /*buffer*/, std::size_t /*offset*/, std::uint32_t /*count*/) {}
    /// For `Feed::quads` and `Feed::records`.
    virtual void draw_quads(std::uint32_t first, std::uint32_t count) = 0;
    /// The callback may change any state of the device.
    virtual void call_back(const Callback& callback) { callback(); }
};

/// Valid during `Backend::execute`. Any number of threads may visit it at once.
class DRAWQ_API CommandList {
public:
    CommandList(const CommandList&) = delete;
    CommandList& operator=(const CommandList&) = delete;

    /// The name of its pass, which may be empty.
    [[nodiscard]] std::string_view name() const;
    /// Its viewport is never empty.
    [[nodiscard]] const View& view() const;
    [[nodiscard]] const Clear& clear() const;
    /// The store actions: false for what is not needed after this list, once it has been resolved.
    [[nodiscard]] bool keeps_depth() const;
    [[nodiscard]] bool keeps_color(std::size_t attachment) const;
    /// Whether the frame wants `CallCounts::timer`. Only with `Capabilities::gpu_times`.
    [[nodiscard]] bool is_timed() const;
    /// Instances and quads in drawing order, in the memory that `Backend::map` gave.
    [[nodiscard]] std::span<const std::byte> data() const;
    /// The frame's hook, for back ends that record chunks in parallel. It may be empty.
    [[nodiscard]] const ParallelFor& parallel_for() const;
    [[nodiscard]] bool has_callbacks() const;

    void visit(CommandVisitor& visitor) const;

    /// The same commands cut into chunks that each start with full state. The cuts do not depend on threads.
    [[nodiscard]] std::size_t chunk_count() const;
    void visit_chunk(std::size_t chunk, CommandVisitor& visitor) const;

protected:
    CommandList() = default;
    ~CommandList() = default;
};

}  // namespace drawq
