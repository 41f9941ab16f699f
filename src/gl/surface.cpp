#include "gl/surface.hpp"

#include "gl/object.hpp"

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
    Framebuffer found{name, attachment_value(stencil, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0};
    // Only ES lacks write control, and it calls a window's colour buffer GL_BACK.
    found.encodes =
        !features.srgb_write_control && is_srgb_attachment(name == 0 ? GL_BACK : GL_COLOR_ATTACHMENT0);
    if (name == 0) {
        found.colors[0] = GL_COLOR;
    } else if (features.invalidation) {
        for (GLenum index = 0; index < max_colors; ++index)
            found.colors[index] = static_cast<GLenum>(integer(GL_DRAW_BUFFER0 + index));
    }
    return found;
}

bool is_srgb_attachment(GLenum attachment) {
    return attachment_value(attachment, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
}

}  // namespace drawq::gl
