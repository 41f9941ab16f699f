// What a context can do, and its limits. Everything that differs between versions is decided here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "drawq/backend.hpp"
#include "gl/api.hpp"

namespace drawq::gl {

/// A capability of `glEnable`, and the value that it has when a pass starts.
struct Switch {
    GLenum name = 0;
    bool on = false;
};

/// The most bytes that one buffer of the stream holds, and so the most data of one list.
inline constexpr std::size_t largest_block_size = std::size_t{1} << 30;

struct Features {
    /// Of the current context. One that is too old is `Error::missing_feature`.
    static Result<Features> query();

    std::string name;
    Capabilities capabilities;
    bool desktop = false;

    bool base_vertex = false;
    bool base_instance = false;
    bool persistent_mapping = false;
    bool vertex_bindings = false;  ///< A vertex format can be set apart from its buffer.
    bool invalidation = false;
    bool copy_image = false;
    bool clip_control = false;
    bool turns_fill_rule =
        false;  ///< Clip control's upper left origin is known to turn the fill rule over too.
    bool srgb_write_control = false;
    bool srgb_decode_control = false;
    bool reset_status = false;
    bool texture_queries = false;
    bool buffer_textures = false;  ///< One of them can span the largest block of the stream.

    std::size_t uniform_alignment = 256;
    std::uint64_t max_index = 0xFFFF'FFFF;
    float subpixel_step = 0;  ///< In pixels: the grid to which vertices are rounded.
    Size max_viewport{};
    std::size_t max_storage_bytes = 0;

    /// All that can change a picture on this context; at most 64.
    std::vector<Switch> switches;
};

}  // namespace drawq::gl
