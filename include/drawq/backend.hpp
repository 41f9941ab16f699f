// What drawq needs of a renderer. Derive from this to keep your own device and handles.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

#include "drawq/commands.hpp"
#include "drawq/config.h"
#include "drawq/status.hpp"
#include "drawq/tables.hpp"
#include "drawq/texture.hpp"

namespace drawq {

/// Batching falls back where one is missing. The defaults ask the least of a back end.
struct Capabilities {
    std::uint32_t texture_slots = 1;            ///< The most textures in one call, up to `max_textures`.
    std::uint32_t preferred_texture_slots = 0;  ///< The most that are worth using unasked; 0 for all.
    bool instancing = false;
    bool multi_draw = false;
    bool compute = false;
    std::int32_t max_texture_size = 2048;
    bool records = false;      ///< It draws pipelines with `Feed::records`.
    bool slow_pixels = false;  ///< It is a software renderer, on which each shaded pixel costs CPU time.
    bool kept_data = false;    ///< It has `Backend::keep_data` and `CommandVisitor::bind_kept_data`.
    std::uint32_t color_attachments = 1;   ///< The most in one target, up to `max_colors`.
    std::uint32_t max_texture_layers = 0;  ///< 0 if it has no array textures.
    std::int32_t max_cube_size = 0;        ///< 0 if it has no cube textures.
    std::uint32_t max_anisotropy = 1;
    // How many storage buffers, of a material and its view together, each stage of a draw can read.
    std::uint32_t vertex_storage_buffers = 0;
    std::uint32_t fragment_storage_buffers = 0;
    bool indirect = false;   ///< It has `CommandVisitor::draw_indirect`.
    bool gpu_times = false;  ///< It has `Backend::gpu_ms`.
    bool shaders = true;     ///< If not, as on SDL's renderer, it draws only a canvas's plain draws.
};

/// The textures that a pass draws to. It needs a colour or a depth. All have the same size and number of
/// samples, and must outlive the target, or drawing to it is an error.
struct TargetDesc {
    Texture color = Texture::none;
    Texture depth = Texture::none;
    std::array<Texture, max_colors - 1> more_colors{};  ///< Attachments 1 and up, with no gaps.
    /// With MSAA: for each colour attachment, `none` or a texture of its format that has one sample. At the
    /// end of each pass it gets the average of the samples, within the viewport.
    std::array<Texture, max_colors> resolves{};
    /// The layer counts for the arrays and cubes among the textures, and the level for those that have
    /// several `levels`. So a cube's face can share a target with a plain depth texture.
    TextureSlice slice{};
    bool operator==(const TargetDesc&) const = default;

    [[nodiscard]] constexpr std::array<Texture, max_colors> colors() const {
        return {color, more_colors[0], more_colors[1], more_colors[2]};
    }
    /// All of them, with `none` in the places that are not used.
    [[nodiscard]] constexpr std::array<Texture, 2 * max_colors + 1> textures() const {
        return {color,       more_colors[0], more_colors[1], more_colors[2], depth,
                resolves[0], resolves[1],    resolves[2],    resolves[3]};
    }
};

/// What the driver received for one command list.
struct CallCounts {
    std::uint64_t draw_calls = 0;
    std::uint64_t pipeline_changes = 0;
    std::uint64_t texture_binds = 0;
    std::uint64_t timer = 0;  ///< If `CommandList::is_timed`: any number but 0, for `Backend::gpu_ms`.
};

/// A back end holds the tables that its draws' ids refer to, and executes command lists. It is all that a
/// frame needs, and the core never looks inside its handles. For handles that drawq makes and checks, write a
/// `Driver` instead: see driver.hpp.
///
/// Frames call a back end from the thread that finishes their passes.
class DRAWQ_API Backend {
public:
    /// `memory` holds the tables and must outlive the back end.
    explicit Backend(std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    virtual ~Backend();

    [[nodiscard]] Tables& tables() { return tables_; }
    [[nodiscard]] const Tables& tables() const { return tables_; }

    [[nodiscard]] virtual Capabilities capabilities() const { return {}; }

    /// Gives the memory, aligned to 16 bytes, that the next list's instances and quads are written to.
    /// drawq never reads it back, so it may be a mapped buffer. The default is heap memory.
    virtual Result<std::span<std::byte>> map(std::size_t size);
    virtual Result<CallCounts> execute(const CommandList& list) = 0;

    /// Called by `Frame::begin` and `Frame::end`, in pairs unless the first fails. Several frames may be open
    /// at once; lists always come in the order that they are to be drawn.
    virtual Status begin_frame() { return {}; }
    virtual Status end_frame() { return {}; }

    /// What a target draws to, from which drawq tells that one pass samples another's work. With no answer it
    /// flushes canvases more often to be safe, and cannot report passes that run out of turn.
    [[nodiscard]] virtual std::optional<TargetDesc> textures_of(Target /*target*/) const { return {}; }

    /// With `Capabilities::kept_data`: stores the instances and quads of `KeptDraws` until `drop_data`. The
    /// GPU may still be reading them then.
    virtual Result<Buffer> keep_data(std::span<const std::byte> bytes);
    virtual void drop_data(Buffer /*buffer*/) {}

    /// With `Capabilities::gpu_times`: how long the GPU took for the list that gave `timer`. It never waits:
    /// it gives nothing until the GPU has finished the list, and NaN if the time was lost. Some timers are
    /// never asked for, so keep them in a ring.
    virtual std::optional<double> gpu_ms(std::uint64_t /*timer*/) { return {}; }

    /// Keeps an error that has no pass to report it, for the next `Frame::end` to give. The first one stays.
    void report(Status status);

    /// Expires when the back end starts to be destroyed. What may outlive the back end asks it first.
    [[nodiscard]] std::weak_ptr<const void> lifetime() const { return lifetime_; }

protected:
    /// For the start of a destructor. `~Backend` does it otherwise.
    void end_lifetime() { lifetime_.reset(); }

private:
    friend class Frame;
    Status reported_;
    std::shared_ptr<const void> lifetime_;
    Tables tables_;
    std::pmr::vector<std::byte> heap_data_;
};

}  // namespace drawq
