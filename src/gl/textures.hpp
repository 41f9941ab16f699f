// Making textures and writing pixels into them, whatever state the caller left.
#pragma once

#include <cstddef>
#include <span>

#include "gl/features.hpp"
#include "gl/resources.hpp"

namespace drawq::gl {

/// What a texture of this kind is bound to.
constexpr GLenum binding_of(TextureKind kind) {
    return kind == TextureKind::cube    ? GL_TEXTURE_CUBE_MAP
           : kind == TextureKind::array ? GL_TEXTURE_2D_ARRAY
                                        : GL_TEXTURE_2D;
}

/// What names one picture of a texture in GL's calls. Only a cube has a name for each layer.
constexpr GLenum face_of(TextureKind kind, std::uint32_t layer) {
    return kind == TextureKind::cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + layer : binding_of(kind);
}

/// Binds a texture to unit 0 for as long as it lives.
class BoundTexture {
public:
    explicit BoundTexture(const TextureObject& texture);
    BoundTexture(const BoundTexture&) = delete;
    BoundTexture& operator=(const BoundTexture&) = delete;
    ~BoundTexture();

private:
    GLenum binding_;
};

/// Makes uploads read whole rows, and from no buffer.
void unpack_tight_rows(const Features& features);
/// The same for reading pixels back.
void pack_tight_rows(const Features& features);

/// Its contents are undefined. With several samples it is a renderbuffer.
TextureObject allocate_texture(const Features& features, const TextureDesc& desc);
/// Writes every slice of a colour texture with one sample. With no `pixels` it writes zeros.
void fill_texture(const Features& features, const TextureObject& texture, std::span<const std::byte> pixels);
void write_texture(const Features& features, const TextureObject& texture, TextureSlice slice,
                   const Rect& area, std::span<const std::byte> pixels);
/// Makes the smaller levels from the largest, if it has `TextureDesc::mipmaps`.
void update_mipmaps(const TextureObject& texture);

}  // namespace drawq::gl
