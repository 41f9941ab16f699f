// GL's names for drawq's formats, and what a context can do with each.
#pragma once

#include <array>

#include "drawq/texture.hpp"
#include "gl/version.hpp"

namespace drawq::gl {

struct PixelFormat {
    GLenum internal = GL_NONE;
    // These describe the pixels that are uploaded, unless they are compressed.
    GLenum layout = GL_NONE;
    GLenum type = GL_NONE;
};

const PixelFormat& pixel_format(Format format);

/// Of the current context. `has_images` says that it has compute shaders.
std::array<FormatSupport, format_count> query_formats(const Version& version, bool has_images);

}  // namespace drawq::gl
