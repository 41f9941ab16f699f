#include "gl/surface.hpp"

namespace drawq::gl {
namespace {

/// 0 where nothing is attached, since GL then refuses every other question.
GLint attachment_value(GLenum attachment, GLenum parameter) {
    GLint type = GL_NONE;
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment,
                                          GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &type);
    GLint value = 0;
    if (type != GL_NONE)
        glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, parameter, &value);
    return value;
}

}  // namespace

Framebuffer Framebuffer::query(const Features& features, GLuint name) {
    const GLenum stencil = name == 0 ? GL_STENCIL : GL_STENCIL_ATTACHMENT;
    return {name, attachment_value(stencil, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0,
            !features.srgb_write_control && has_srgb_color(name)};
}

// Only ES lacks write control, and it calls a window's colour buffer GL_BACK.
bool has_srgb_color(GLuint framebuffer) {
    const GLenum color = framebuffer == 0 ? GL_BACK : GL_COLOR_ATTACHMENT0;
    return attachment_value(color, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
}

}  // namespace drawq::gl
