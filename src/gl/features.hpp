// What a context can do, and its limits. Everything that differs between versions is decided here.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "drawq/backend.hpp"
#include "gl/api.hpp"

namespace drawq::gl {

/// A capability of `glEnable`, and the value that it has when a pass starts.
struct Switch {
    GLenum name = 0;
    std::optional<bool> on;  ///< With none it stays as it is, unless the pass needs it on.
};

/// The most bytes that one buffer of the stream holds, and so the most data of one list.
inline constexpr std::size_t largest_block_size = std::size_t{1} << 30;

/// A material's storage buffers, or a dispatch's, are bound from 0, and the view's from here.
inline constexpr GLuint first_pass_storage = max_storage_buffers;
inline constexpr GLuint storage_binding_count = 2 * max_storage_buffers;

struct Features {
    /// What KHR_debug allows. A text must be shorter than its limit.
    struct Debug {
        bool has_suffix = false;  ///< The names of its functions end in KHR.
        std::size_t label_limit = 0;
        std::size_t group_limit = 0;
        GLint max_depth = 0;
    };

    /// Of the current context. One that is too old is `Error::missing_feature`.
    static Result<Features> query();

    std::string name;
    Capabilities capabilities;
    std::array<FormatSupport, format_count> formats{};
    bool desktop = false;

    bool base_vertex = false;
    bool base_instance = false;
    bool persistent_mapping = false;
    bool vertex_bindings = false;  ///< A vertex format can be set apart from its buffer.
    bool invalidation = false;
    bool copy_image = false;
    /// Copying or filling a part of a texture costs less than drawing a quad there, however small it is.
    bool quick_copies = false;
    bool clip_control = false;
    bool turns_fill_rule =
        false;  ///< Clip control's upper left origin is known to turn the fill rule over too.
    bool srgb_write_control = false;
    bool srgb_decode_control = false;
    bool reset_status = false;
    bool texture_queries = false;
    bool texture_storage = false;    ///< All levels of a texture can be allocated at once.
    bool block_pixel_store = false;  ///< The pixel store has state for compressed blocks.
    bool query_buffers = false;
    std::optional<Debug> debug;
    bool buffer_textures = false;  ///< One of them can span the largest block of the stream.

    std::size_t uniform_alignment = 256;
    std::uint64_t max_index = 0xFFFF'FFFF;
    float subpixel_step = 0;  ///< In pixels: the grid to which vertices are rounded.
    Size max_viewport{};
    std::size_t max_storage_bytes = 0;
    GLuint storage_bindings = 0;  ///< At most `storage_binding_count`.
    GLint timestamp_bits = 0;     ///< At most 64.

    /// All that can change a picture on this context; at most 64.
    std::vector<Switch> switches;
};

}  // namespace drawq::gl
