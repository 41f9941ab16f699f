#include "gl/textures.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "gl/state.hpp"

namespace drawq::gl {
namespace {

struct PixelFormat {
    GLint internal;
    GLenum layout;
    GLenum type;
};

const PixelFormat& pixel_format(Format format) {
    static constexpr std::array<PixelFormat, 4> formats{{
        {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
        {GL_RGBA32F, GL_RGBA, GL_FLOAT},
        {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
        {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8},
    }};
    return formats[index_of(format)];
}

/// The names of the state for one direction of transfer.
struct PixelStore {
    GLenum buffer;
    GLenum alignment;
    GLenum swap_bytes;
    std::array<GLenum, 3> spacing;
};

constexpr PixelStore unpacking{GL_PIXEL_UNPACK_BUFFER,
                               GL_UNPACK_ALIGNMENT,
                               GL_UNPACK_SWAP_BYTES,
                               {GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS}};
constexpr PixelStore packing{GL_PIXEL_PACK_BUFFER,
                             GL_PACK_ALIGNMENT,
                             GL_PACK_SWAP_BYTES,
                             {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS}};

void use_tight_rows(const Features& features, const PixelStore& store) {
    glBindBuffer(store.buffer, 0);
    glPixelStorei(store.alignment, 4);
    for (const GLenum parameter : store.spacing) glPixelStorei(parameter, 0);
    if (features.desktop) glPixelStorei(store.swap_bytes, GL_FALSE);
}

void write_rows(Format format, const Rect& area, const void* pixels) {
    glTexSubImage2D(GL_TEXTURE_2D, 0, area.x, area.y, area.width, area.height, pixel_format(format).layout,
                    pixel_format(format).type, pixels);
}

/// Writes zeros, but a depth of 1. It goes in strips, so that a large texture needs no second copy of itself
/// in memory.
void write_blank(Format format, const Rect& area) {
    constexpr std::int32_t strip = 64;
    const std::uint32_t word = format == Format::depth           ? std::bit_cast<std::uint32_t>(1.0F)
                               : format == Format::depth_stencil ? 0xFFFF'FF00
                                                                 : 0;
    const std::vector<std::uint32_t> words(
        static_cast<std::size_t>(bytes_in(format, {area.width, std::min(strip, area.height)}) / 4), word);
    for (std::int32_t row = 0; row < area.height; row += strip) {
        write_rows(format, {area.x, area.y + row, area.width, std::min(strip, area.height - row)},
                   words.data());
    }
}

}  // namespace

BoundTexture::BoundTexture(GLuint texture) {
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, texture);
}

BoundTexture::~BoundTexture() {
    glBindTexture(GL_TEXTURE_2D, 0);
}

void unpack_tight_rows(const Features& features) {
    use_tight_rows(features, unpacking);
}

TextureObject allocate_texture(const TextureDesc& desc) {
    TextureObject texture{Object::texture(), desc.size, desc.format, desc.mipmaps};
    const BoundTexture bound(texture.object.name());
    const PixelFormat& format = pixel_format(desc.format);
    // These make it complete without a sampler too, for callers who take its native name.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    desc.mipmaps ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    if (!desc.mipmaps) glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, format.internal, desc.size.width, desc.size.height, 0, format.layout,
                 format.type, nullptr);
    return texture;
}

void write_texture(const Features& features, const TextureObject& texture, const Rect& area,
                   std::span<const std::byte> pixels) {
    const BoundTexture bound(texture.object.name());
    use_tight_rows(features, unpacking);
    if (pixels.empty()) {
        write_blank(texture.format, area);
    } else {
        write_rows(texture.format, area, pixels.data());
    }
    if (texture.mipmaps) glGenerateMipmap(GL_TEXTURE_2D);
}

void update_mipmaps(const TextureObject& texture) {
    if (!texture.mipmaps) return;
    const BoundTexture bound(texture.object.name());
    glGenerateMipmap(GL_TEXTURE_2D);
}

void copy_texture(const TextureObject& from, const TextureObject& to) {
    const SavedFramebuffers saved;
    const Object source = bind_new_framebuffer(from, {});
    const BoundTexture bound(to.object.name());
    // Unlike a blit, this ignores the scissor.
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, to.size.width, to.size.height);
    if (to.mipmaps) glGenerateMipmap(GL_TEXTURE_2D);
}

void read_texture(const Features& features, const TextureObject& texture, Image& image) {
    const SavedFramebuffers saved;
    const Object source = bind_new_framebuffer(texture, {});
    use_tight_rows(features, packing);
    glReadPixels(0, 0, image.size.width, image.size.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
}

Object bind_new_framebuffer(const TextureObject& color, const TextureObject& depth) {
    Object framebuffer = Object::framebuffer();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    if (color.object.name() != 0) {
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color.object.name(), 0);
    } else {
        // Before GL 4.1, a framebuffer that names a missing buffer is incomplete.
        constexpr GLenum no_buffer = GL_NONE;
        glDrawBuffers(1, &no_buffer);
        glReadBuffer(no_buffer);
    }
    if (depth.object.name() != 0) {
        const GLenum point =
            depth.format == Format::depth ? GL_DEPTH_ATTACHMENT : GL_DEPTH_STENCIL_ATTACHMENT;
        glFramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, depth.object.name(), 0);
    }
    return framebuffer;
}

}  // namespace drawq::gl
