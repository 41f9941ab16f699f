// What drawq needs of a renderer. Derive from this to keep your own device and handles.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "drawq/commands.hpp"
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
};

/// What the driver received for one command list.
struct CallCounts {
    std::uint64_t draw_calls = 0;
    std::uint64_t pipeline_changes = 0;
    std::uint64_t texture_binds = 0;
};

/// Frames call a back end from the thread that finishes their passes. It must outlive them.
class Backend {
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

private:
    Tables tables_;
    std::pmr::vector<std::byte> heap_data_;
};

}  // namespace drawq
