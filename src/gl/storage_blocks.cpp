#include "gl/storage_blocks.hpp"

#include <string>

namespace drawq::gl {

Status StorageBlocks::bind(GLuint first, std::span<const Buffer> buffers) {
    for (const Buffer handle : buffers) {
        const GLuint index = first++;
        if (index >= features_.storage_bindings || bound_[index] == handle) continue;
        const BufferObject& buffer = resources_.buffers[handle];
        if (buffer.given_size > features_.max_storage_bytes) {
            return {Error::limit_exceeded, "a storage buffer on this device has at most " +
                                               std::to_string(features_.max_storage_bytes) + " bytes"};
        }
        // The range gives the length of an array at the end of the block.
        glBindBufferRange(GL_SHADER_STORAGE_BUFFER, index, buffer.object.name(), 0,
                          static_cast<GLsizeiptr>(buffer.given_size));
        bound_[index] = handle;
    }
    return {};
}

void StorageBlocks::unbind() {
    for (GLuint index = 0; index < bound_.size(); ++index) {
        if (std::exchange(bound_[index], Buffer::none) != Buffer::none)
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, index, 0);
    }
}

}  // namespace drawq::gl
