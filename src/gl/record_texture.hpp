// The texture through which vertex shaders read the records of a list.
#pragma once

#include <cstddef>

#include "gl/features.hpp"
#include "gl/object.hpp"

namespace drawq::gl {

/// Where the context has buffer textures, this is a view of the stream's buffer and nothing is copied.
/// Elsewhere it is a 2D texture, which GL fills from that buffer in order with the draws, so that the CPU
/// waits for nothing.
class RecordTexture {
public:
    explicit RecordTexture(const Features& features) : features_(features) {}

    /// Binds the `size` bytes at `data` to `record_unit`, and leaves that unit active. Gives the number of
    /// the 16-byte word at which the shader finds them.
    Result<std::size_t> bind(const Location& data, std::size_t size);
    void unbind() const;

private:
    [[nodiscard]] GLenum target() const {
        return features_.buffer_textures ? GL_TEXTURE_BUFFER : GL_TEXTURE_2D;
    }
    [[nodiscard]] Status fill(const Location& data, std::size_t words) const;

    const Features& features_;
    Object texture_ = Object::texture();
};

}  // namespace drawq::gl
