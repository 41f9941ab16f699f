// What drawq needs of a renderer. Derive from this to keep your own device and handles.
#pragma once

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
};

/// Either may be `none`. Both have the same size and must outlive the target, or drawing to it is an error.
struct TargetDesc {
    Texture color = Texture::none;
    Texture depth = Texture::none;
};

/// What the driver received for one command list.
struct CallCounts {
    std::uint64_t draw_calls = 0;
    std::uint64_t pipeline_changes = 0;
    std::uint64_t texture_binds = 0;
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
