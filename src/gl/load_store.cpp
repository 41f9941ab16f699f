#include "gl/load_store.hpp"

#include <algorithm>
#include <array>

#include "compile/commands.hpp"
#include "device/srgb.hpp"
#include "gl/framebuffers.hpp"
#include "gl/textures.hpp"

namespace drawq::gl {
namespace {

void discard(const Features& features, const Surface& surface, const View& view,
             const std::array<bool, max_colors>& colors, bool depth) {
    if (!features.invalidation) return;
    const Framebuffer& framebuffer = surface.framebuffer;
    std::array<GLenum, max_colors + 2> names{};
    std::size_t count = 0;
    for (std::size_t index = 0; index < max_colors; ++index) {
        if (colors[index] && framebuffer.colors[index] != GL_NONE) names[count++] = framebuffer.colors[index];
    }
    if (depth) {
        names[count++] = framebuffer.name == 0 ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
        names[count++] = framebuffer.name == 0 ? GL_STENCIL : GL_STENCIL_ATTACHMENT;
    }
    if (count == 0) return;
    // Drivers may ignore the call for a part even where that is the whole.
    if (view.viewport == Rect{0, 0, view.size.width, view.size.height})
        return glInvalidateFramebuffer(GL_FRAMEBUFFER, static_cast<GLsizei>(count), names.data());
    const Rect area = surface.to_gl(view.viewport);
    glInvalidateSubFramebuffer(GL_FRAMEBUFFER, static_cast<GLsizei>(count), names.data(), area.x, area.y,
                               area.width, area.height);
}

void clear_attachments(const Framebuffer& framebuffer, const Clear& values) {
    for (std::size_t index = 0; index < max_colors; ++index) {
        const auto& given = values.color_of(index);
        if (!given) continue;
        const std::array color = index == 0 && framebuffer.encodes ? detail::decoded(*given) : *given;
        glClearBufferfv(GL_COLOR, static_cast<GLint>(index), color.data());
    }
    const GLfloat depth = std::clamp(values.depth.value_or(0), 0.0F, 1.0F);
    const GLint stencil = values.stencil.value_or(0);
    if (values.depth && values.stencil) {
        glClearBufferfi(GL_DEPTH_STENCIL, 0, depth, stencil);
    } else if (values.depth) {
        glClearBufferfv(GL_DEPTH, 0, &depth);
    } else if (values.stencil) {
        glClearBufferiv(GL_STENCIL, 0, &stencil);
    }
}

void resolve(const TargetObject& target, std::size_t index, const Rect& area) {
    const GLint right = area.x + area.width;
    const GLint bottom = area.y + area.height;
    glScissor(area.x, area.y, area.width, area.height);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.resolves[index].name());
    glReadBuffer(color_attachment(index));
    glBlitFramebuffer(area.x, area.y, right, bottom, area.x, area.y, right, bottom, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    glReadBuffer(GL_COLOR_ATTACHMENT0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.object.name());
}

}  // namespace

void load_attachments(const Features& features, const Surface& surface, const CommandList& list) {
    const Clear& values = list.clear();
    discard(features, surface, list.view(), values.discard_colors, values.discard_depth);
    clear_attachments(surface.framebuffer, values);
}

void make_copies(const Features& features, Resources& resources, const CommandList& list) {
    const TextureObject& target = resources.textures[resources.targets[list.view().target].desc.color];
    for (const auto& [from, color, area, x, y] : detail::commands_of(list).copies) {
        from != Texture::none ? copy_texels(features, resources.textures[from], area, target, x, y)
                              : glClearTexSubImage(target.object.name(), 0, x, y, 0, area.width, area.height,
                                                   1, GL_RGBA, GL_UNSIGNED_BYTE, &color);
    }
}

void store_attachments(const Features& features, const Surface& surface, const TargetObject& target,
                       const CommandList& list) {
    std::array<bool, max_colors> dropped{};
    for (std::size_t index = 0; index < max_colors; ++index) {
        if (target.resolves[index].name() != 0) resolve(target, index, list.view().viewport);
        dropped[index] = !list.keeps_color(index);
    }
    discard(features, surface, list.view(), dropped, !list.keeps_depth());
}

void update_mipmaps(Resources& resources, const CommandList& list) {
    for (const Texture texture : resources.targets[list.view().target].desc.textures()) {
        if (texture != Texture::none) update_mipmaps(resources.textures[texture]);
    }
}

}  // namespace drawq::gl
