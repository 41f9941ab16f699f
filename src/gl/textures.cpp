#include "gl/textures.hpp"

#include <algorithm>
#include <initializer_list>
#include <vector>

#include "gl/formats.hpp"
#include "gl/labels.hpp"

namespace drawq::gl {
namespace {

constexpr GLint initial_alignment = 4;

void zero_pixel_store(std::initializer_list<GLenum> parameters) {
    for (const GLenum parameter : parameters) glPixelStorei(parameter, 0);
}

/// Writes to one texture, and makes its mipmaps when it goes.
class Upload {
public:
    Upload(const Features& features, const TextureObject& texture) : bound_(texture), desc_(texture.desc) {
        unpack_tight_rows(features);
        // A row of a format with one or two bytes a pixel may end anywhere.
        glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
        if (desc_.kind == TextureKind::array)
            zero_pixel_store({GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES});
        if (features.block_pixel_store && info_of(desc_.format).is_compressed()) {
            zero_pixel_store({GL_UNPACK_COMPRESSED_BLOCK_SIZE, GL_UNPACK_COMPRESSED_BLOCK_WIDTH,
                              GL_UNPACK_COMPRESSED_BLOCK_HEIGHT, GL_UNPACK_COMPRESSED_BLOCK_DEPTH});
        }
    }
    Upload(const Upload&) = delete;
    Upload& operator=(const Upload&) = delete;
    ~Upload() {
        glPixelStorei(GL_UNPACK_ALIGNMENT, initial_alignment);
        if (desc_.mipmaps) glGenerateMipmap(binding_of(desc_.kind));
    }

    void write(TextureSlice slice, const Rect& area, const void* pixels) const {
        const auto [internal, layout, type] = pixel_format(desc_.format);
        const auto [x, y, width, height] = area;
        const GLenum face = face_of(desc_.kind, slice.layer);
        const auto level = static_cast<GLint>(slice.level);
        const auto layer = static_cast<GLint>(slice.layer);
        const bool is_array = desc_.kind == TextureKind::array;
        // Emscripten hands numbers over in a typed array, and would round their address down to fit it.
        std::vector<std::byte> aligned;
        if (is_webgl && type != GL_UNSIGNED_BYTE && reinterpret_cast<std::uintptr_t>(pixels) % 4 != 0) {
            const auto* const first = static_cast<const std::byte*>(pixels);
            aligned.assign(first, first + static_cast<std::size_t>(bytes_in(desc_.format, {width, height})));
            pixels = aligned.data();
        }
        if (info_of(desc_.format).is_compressed()) {
            const auto bytes = static_cast<GLsizei>(bytes_in(desc_.format, {width, height}));
            is_array ? glCompressedTexSubImage3D(face, level, x, y, layer, width, height, 1, internal, bytes,
                                                 pixels)
                     : glCompressedTexSubImage2D(face, level, x, y, width, height, internal, bytes, pixels);
        } else {
            is_array ? glTexSubImage3D(face, level, x, y, layer, width, height, 1, layout, type, pixels)
                     : glTexSubImage2D(face, level, x, y, width, height, layout, type, pixels);
        }
    }

private:
    BoundTexture bound_;
    const TextureDesc& desc_;
};

/// Blank pixels are written in strips of this many rows, so that a large texture needs no second copy of
/// itself in memory. It is a multiple of the side of every block.
constexpr std::int32_t strip_rows = 72;

/// For the texture that is bound, on a context that cannot allocate all levels in one call.
void allocate_level(const TextureDesc& desc, std::uint32_t number) {
    const auto [internal, layout, type] = pixel_format(desc.format);
    const auto [width, height] = level_size(desc.size, number);
    const auto level = static_cast<GLint>(number);
    const auto bytes = static_cast<GLsizei>(bytes_in(desc.format, {width, height}));
    const bool is_compressed = info_of(desc.format).is_compressed();
    if (desc.kind == TextureKind::array) {
        const auto layers = static_cast<GLsizei>(desc.layers);
        is_compressed ? glCompressedTexImage3D(GL_TEXTURE_2D_ARRAY, level, internal, width, height, layers, 0,
                                               bytes * layers, nullptr)
                      : glTexImage3D(GL_TEXTURE_2D_ARRAY, level, static_cast<GLint>(internal), width, height,
                                     layers, 0, layout, type, nullptr);
        return;
    }
    for (std::uint32_t layer = 0; layer < desc.layer_count(); ++layer) {
        const GLenum face = face_of(desc.kind, layer);
        is_compressed ? glCompressedTexImage2D(face, level, internal, width, height, 0, bytes, nullptr)
                      : glTexImage2D(face, level, static_cast<GLint>(internal), width, height, 0, layout,
                                     type, nullptr);
    }
}

TextureObject allocate_renderbuffer(const Features& features, const TextureDesc& desc) {
    TextureObject texture(Object::renderbuffer(), desc);
    glBindRenderbuffer(GL_RENDERBUFFER, texture.object.name());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, static_cast<GLsizei>(desc.samples),
                                     pixel_format(desc.format).internal, desc.size.width, desc.size.height);
    glBindRenderbuffer(GL_RENDERBUFFER, 0);
    set_label(features, GL_RENDERBUFFER, texture.object.name(), desc.name);
    return texture;
}

}  // namespace

BoundTexture::BoundTexture(const TextureObject& texture) : binding_(binding_of(texture.desc.kind)) {
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(binding_, texture.object.name());
}

BoundTexture::~BoundTexture() {
    glBindTexture(binding_, 0);
}

void unpack_tight_rows(const Features& features) {
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, initial_alignment);
    zero_pixel_store({GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS});
    if (features.desktop) glPixelStorei(GL_UNPACK_SWAP_BYTES, GL_FALSE);
}

void pack_tight_rows(const Features& features) {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glPixelStorei(GL_PACK_ALIGNMENT, initial_alignment);
    zero_pixel_store({GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS});
    if (features.desktop) glPixelStorei(GL_PACK_SWAP_BYTES, GL_FALSE);
}

TextureObject allocate_texture(const Features& features, const TextureDesc& desc) {
    if (desc.samples != 1) return allocate_renderbuffer(features, desc);
    TextureObject texture(Object::texture(), desc);
    const BoundTexture bound(texture);
    set_label(features, GL_TEXTURE, texture.object.name(), desc.name);
    const GLenum binding = binding_of(desc.kind);
    const auto levels = static_cast<GLsizei>(desc.level_count());
    // These make it complete without a sampler too, for images and for callers who take its native name.
    glTexParameteri(binding, GL_TEXTURE_MIN_FILTER, levels > 1 ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST);
    glTexParameteri(binding, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(binding, GL_TEXTURE_MAX_LEVEL, levels - 1);
    const GLenum internal = pixel_format(desc.format).internal;
    const auto [width, height] = desc.size;
    if (!features.texture_storage) {
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        for (std::uint32_t level = 0; level < desc.level_count(); ++level) allocate_level(desc, level);
    } else if (desc.kind == TextureKind::array) {
        glTexStorage3D(binding, levels, internal, width, height, static_cast<GLsizei>(desc.layers));
    } else {
        glTexStorage2D(binding, levels, internal, width, height);
    }
    return texture;
}

void fill_texture(const Features& features, const TextureObject& texture, std::span<const std::byte> pixels) {
    const TextureDesc& desc = texture.desc;
    const Upload upload(features, texture);
    const Size strip{desc.size.width, pixels.empty() ? std::min(strip_rows, desc.size.height) : 0};
    const std::vector<std::byte> blank(static_cast<std::size_t>(bytes_in(desc.format, strip)));
    for (std::uint32_t level = 0; level < desc.levels; ++level) {
        const auto [width, height] = level_size(desc.size, level);
        for (std::uint32_t layer = 0; layer < desc.layer_count(); ++layer) {
            const TextureSlice slice{layer, level};
            if (!pixels.empty()) {
                upload.write(slice, {0, 0, width, height},
                             &pixels[static_cast<std::size_t>(offset_of(desc, slice))]);
                continue;
            }
            for (std::int32_t row = 0; row < height; row += strip_rows)
                upload.write(slice, {0, row, width, std::min(strip_rows, height - row)}, blank.data());
        }
    }
}

void write_texture(const Features& features, const TextureObject& texture, TextureSlice slice,
                   const Rect& area, std::span<const std::byte> pixels) {
    Upload(features, texture).write(slice, area, pixels.data());
}

void update_mipmaps(const TextureObject& texture) {
    if (!texture.desc.mipmaps) return;
    const BoundTexture bound(texture);
    glGenerateMipmap(binding_of(texture.desc.kind));
}

}  // namespace drawq::gl
