#include "gl/record_texture.hpp"

#include <cstdint>
#include <string>

#include "gl/textures.hpp"

namespace drawq::gl {
namespace {

constexpr std::size_t word_bytes = 16;
/// As in the prelude. Every context has textures this wide.
constexpr std::size_t words_in_row = 2048;

GLenum record_target(const Features& features) {
    return features.buffer_textures ? GL_TEXTURE_BUFFER : GL_TEXTURE_2D;
}

/// Fills the 2D texture that is bound. With no buffer, the offset of `data` is an address.
Status copy_to_rows(const Features& features, const Location& data, std::size_t words) {
    const auto most_rows = static_cast<std::size_t>(features.capabilities.max_texture_size);
    if (words > most_rows * words_in_row) {
        return {Error::limit_exceeded, "on this device a pass with records has at most " +
                                           std::to_string(most_rows * words_in_row * word_bytes) +
                                           " bytes of data; flush it in parts"};
    }
    const auto width = static_cast<GLsizei>(words_in_row);
    const auto rows = static_cast<GLsizei>(words / words_in_row);
    const auto rest = static_cast<GLsizei>(words % words_in_row);
    // An integer texture reads as zeros unless both its filters are nearest.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    unpack_tight_rows(features);
    // A new image lets the driver keep the old one for draws that have yet to run.
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, width, rows + (rest > 0 ? 1 : 0), 0, GL_RGBA_INTEGER,
                 GL_UNSIGNED_INT, nullptr);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, data.buffer);
    const auto copy = [&](GLint row, GLsizei columns, GLsizei height) {
        if (columns == 0 || height == 0) return;
        const std::size_t offset = data.offset + static_cast<std::size_t>(row) * words_in_row * word_bytes;
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, row, columns, height, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                        as_pointer(offset));
    };
    copy(0, width, rows);
    copy(rows, rest, 1);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    return {};
}

}  // namespace

Result<std::size_t> RecordTexture::bind(const Features& features, const Location& data, std::size_t size,
                                        const std::byte* memory) {
    if (texture_.name() == 0) texture_ = Object::texture();
    glActiveTexture(GL_TEXTURE0 + record_unit);
    glBindTexture(record_target(features), texture_.name());
    if (features.buffer_textures) {
        if (std::exchange(is_stale_, false)) glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, data.buffer);
        return data.offset / word_bytes;
    }
    glBindSampler(record_unit, 0);
    if (is_stale_) {
        const Location source =
            is_webgl && memory != nullptr ? Location{0, reinterpret_cast<std::uintptr_t>(memory)} : data;
        if (Status status = copy_to_rows(features, source, size / word_bytes); !status.ok()) return status;
        is_stale_ = false;
    }
    return std::size_t{0};
}

void RecordTexture::unbind(const Features& features) {
    glActiveTexture(GL_TEXTURE0 + record_unit);
    glBindTexture(record_target(features), 0);
}

}  // namespace drawq::gl
