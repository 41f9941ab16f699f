// Moving pixels into, between and out of textures, whatever state the caller left.
#pragma once

#include <cstddef>
#include <span>

#include "gl/features.hpp"
#include "gl/resources.hpp"

namespace drawq::gl {

/// Binds a texture to unit 0 for as long as it lives.
class BoundTexture {
public:
    explicit BoundTexture(GLuint texture);
    BoundTexture(const BoundTexture&) = delete;
    BoundTexture& operator=(const BoundTexture&) = delete;
    ~BoundTexture();
};

/// Makes uploads read whole rows, and from no buffer.
void unpack_tight_rows(const Features& features);

/// Its contents are undefined.
TextureObject allocate_texture(const TextureDesc& desc);
/// With no `pixels`, writes zeros, but a depth of 1.
void write_texture(const Features& features, const TextureObject& texture, const Rect& area,
                   std::span<const std::byte> pixels);
/// Makes the smaller levels from the largest, if it has any.
void update_mipmaps(const TextureObject& texture);
void copy_texture(const TextureObject& from, const TextureObject& to);
void read_texture(const Features& features, const TextureObject& texture, Image& image);

/// Makes the framebuffer and leaves it bound. A texture that is not wanted has the name 0.
Object bind_new_framebuffer(const TextureObject& color, const TextureObject& depth);

}  // namespace drawq::gl
