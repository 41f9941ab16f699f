// The framebuffer that a list draws into, and how drawq's conventions map onto it.
#pragma once

#include <array>

#include "gl/features.hpp"

namespace drawq::gl {

constexpr GLenum color_attachment(std::size_t index) {
    return GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(index);
}

struct Framebuffer {
    /// Asks GL about the complete framebuffer that is bound for drawing, whose name this is.
    static Framebuffer query(const Features& features, GLuint name);

    GLuint name = 0;
    bool has_stencil = false;
    /// It is an sRGB image that is to store what is written, on a context that cannot be kept from encoding.
    bool encodes = false;
    // The switches that a target of the device's own textures needs on.
    bool needs_encoding = false;
    bool needs_multisampling = false;
    /// Where each output of a shader goes, by the name that discards it, or `GL_NONE`.
    std::array<GLenum, max_colors> colors{};
};

/// Of the framebuffer that is bound for drawing.
bool is_srgb_attachment(GLenum attachment);

/// In a texture GL's row 0 is the picture's top row, so the shader negates y. In a window it is the bottom
/// row. There the shader negates y too where clip control can turn the picture back, because GL may then
/// decide pixel centres on an edge as it does in a texture.
struct Surface {
    Framebuffer framebuffer;
    bool is_window = false;
    std::int32_t height = 0;

    [[nodiscard]] bool negates_y(const Features& features) const {
        return !is_window || features.clip_control;
    }
    [[nodiscard]] Rect to_gl(Rect rect) const {
        if (is_window) rect.y = height - rect.y - rect.height;
        return rect;
    }
};

}  // namespace drawq::gl
