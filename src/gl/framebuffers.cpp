#include "gl/framebuffers.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "gl/state.hpp"
#include "gl/textures.hpp"

namespace drawq::gl {
namespace {

/// To the framebuffer that is bound. `color` is the attachment's number, unless the texture holds depth.
void attach(const TextureObject& texture, TextureSlice of_target, std::size_t color) {
    const TextureDesc& desc = texture.desc;
    const GLenum point = desc.format == Format::depth           ? GL_DEPTH_ATTACHMENT
                         : desc.format == Format::depth_stencil ? GL_DEPTH_STENCIL_ATTACHMENT
                                                                : color_attachment(color);
    const TextureSlice slice = slice_in(desc, of_target);
    const GLuint name = texture.object.name();
    const auto level = static_cast<GLint>(slice.level);
    if (desc.samples != 1) {
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, name);
    } else if (desc.kind == TextureKind::array) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, point, name, level, static_cast<GLint>(slice.layer));
    } else {
        glFramebufferTexture2D(GL_FRAMEBUFFER, point, face_of(desc.kind, slice.layer), name, level);
    }
}

/// Makes a framebuffer that draws to its first `colors` colour attachments, and leaves it bound.
Object bind_empty_framebuffer(std::size_t colors) {
    Object framebuffer = Object::framebuffer();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    std::array<GLenum, max_colors> buffers{};
    for (std::size_t index = 0; index < colors; ++index) buffers[index] = color_attachment(index);
    // Before GL 4.1, a framebuffer that names a missing buffer is incomplete.
    glDrawBuffers(static_cast<GLsizei>(std::max<std::size_t>(colors, 1)), buffers.data());
    glReadBuffer(buffers[0]);
    return framebuffer;
}

Status check_complete() {
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return {};
    return {Error::missing_feature, "this device cannot draw into those textures"};
}

Status refuse_hidden_srgb(const char* use) {
    return {Error::missing_feature, std::string("on this device an imported sRGB image cannot ") + use +
                                        " unless it is imported as rgba8_srgb"};
}

/// For a target whose framebuffer is bound. GL has one switch for the encoding of all its attachments.
Status choose_encoding(const Features& features, Resources& resources, std::span<const Texture> colors,
                       Framebuffer& framebuffer) {
    const auto is_srgb = [&](Texture color) {
        return info_of(resources.textures[color].desc.format).is_srgb;
    };
    framebuffer.needs_encoding = features.srgb_write_control && std::ranges::any_of(colors, is_srgb);
    if (!colors.empty() && is_srgb(colors[0])) framebuffer.encodes = false;
    for (std::size_t index = 0; index < colors.size(); ++index) {
        if (!resources.textures[colors[index]].hides_srgb) continue;
        if (framebuffer.needs_encoding) return refuse_hidden_srgb("share a target with an sRGB texture");
        // The prelude undoes the encoding of the first output only.
        if (index > 0 && !features.srgb_write_control) return refuse_hidden_srgb("be a later attachment");
    }
    return {};
}

}  // namespace

Object bind_new_framebuffer(const TextureObject& texture, TextureSlice slice) {
    Object framebuffer = bind_empty_framebuffer(info_of(texture.desc.format).is_depth ? 0 : 1);
    attach(texture, slice, 0);
    return framebuffer;
}

Status make_target(const Features& features, Resources& resources, const TargetDesc& desc,
                   TargetObject& target) {
    const SavedFramebuffers saved;
    const std::array all_colors = desc.colors();
    const std::span colors(all_colors.begin(), std::ranges::find(all_colors, Texture::none));
    target.desc = desc;
    target.object = bind_empty_framebuffer(colors.size());
    for (std::size_t index = 0; index < colors.size(); ++index)
        attach(resources.textures[colors[index]], desc.slice, index);
    if (desc.depth != Texture::none) attach(resources.textures[desc.depth], desc.slice, 0);
    if (Status status = check_complete(); !status.ok()) return status;

    Framebuffer& framebuffer = target.framebuffer;
    framebuffer = Framebuffer::query(features, target.object.name());
    framebuffer.needs_multisampling =
        features.desktop && resources.textures[colors.empty() ? desc.depth : desc.color].desc.samples != 1;
    if (Status status = choose_encoding(features, resources, colors, framebuffer); !status.ok())
        return status;

    for (std::size_t index = 0; index < colors.size(); ++index) {
        if (desc.resolves[index] == Texture::none) continue;
        const TextureObject& texture = resources.textures[desc.resolves[index]];
        target.resolves[index] = bind_new_framebuffer(texture, desc.slice);
        if (Status status = check_complete(); !status.ok()) return status;
        if (texture.hides_srgb) return refuse_hidden_srgb("take a resolve");
    }
    return {};
}

void clear_texture(const TextureObject& texture) {
    const SavedFramebuffers saved;
    const ScopedSwitch scissor(GL_SCISSOR_TEST, false);
    const ScopedSwitch discard(GL_RASTERIZER_DISCARD, false);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glStencilMask(0xFF);
    constexpr std::array<GLfloat, 4> zeros{};
    for (std::uint32_t level = 0; level < texture.desc.levels; ++level) {
        for (std::uint32_t layer = 0; layer < texture.desc.layer_count(); ++layer) {
            const Object framebuffer = bind_new_framebuffer(texture, {layer, level});
            info_of(texture.desc.format).is_depth ? glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0)
                                                  : glClearBufferfv(GL_COLOR, 0, zeros.data());
        }
    }
}

void copy_texels(const Features& features, const TextureObject& from, const Rect& area,
                 const TextureObject& to, std::int32_t x, std::int32_t y) {
    const auto [left, top, width, height] = area;
    // It needs complete textures of one class of format, which an imported one may not be.
    if (features.copy_image && from.object.is_owned() && to.object.is_owned()) {
        return glCopyImageSubData(from.object.name(), GL_TEXTURE_2D, 0, left, top, 0, to.object.name(),
                                  GL_TEXTURE_2D, 0, x, y, 0, width, height, 1);
    }
    // ES refuses to copy between the two encodings, and its blit would convert.
    if (!features.desktop && from.hides_srgb != to.hides_srgb) {
        std::vector<Color> pixels(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
        read_texels(features, from, area, pixels.data());
        return write_texture(features, to, {}, {x, y, width, height}, std::as_bytes(std::span(pixels)));
    }
    const SavedFramebuffers saved;
    const Object source = bind_new_framebuffer(from);
    const ScopedSwitch encoding(GL_FRAMEBUFFER_SRGB, false, features.srgb_write_control);
    if (to.desc.format == Format::rgba8) {
        const BoundTexture bound(to);
        return glCopyTexSubImage2D(GL_TEXTURE_2D, 0, x, y, left, top, width, height);
    }
    // ES does not define that call for every format that it can draw to.
    const Object destination = bind_new_framebuffer(to);
    const ScopedSwitch scissor(GL_SCISSOR_TEST, false);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source.name());
    glBlitFramebuffer(left, top, left + width, top + height, x, y, x + width, y + height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

void read_texels(const Features& features, const TextureObject& texture, const Rect& area, Color* pixels) {
    const SavedFramebuffers saved;
    const Object source = bind_new_framebuffer(texture);
    const ScopedSwitch decoding(GL_FRAMEBUFFER_SRGB, false, features.desktop);
    pack_tight_rows(features);
    glReadPixels(area.x, area.y, area.width, area.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

}  // namespace drawq::gl
