#include "gl/uniform_blocks.hpp"

#include <algorithm>
#include <string>

namespace drawq::gl {

void UniformBlocks::set_material(const Material& material) {
    material_ = material;
    std::fill(bound_sizes_.begin() + binding::material, bound_sizes_.end(), 0);
}

Status UniformBlocks::bind_for(const Program& program) {
    for (GLuint index = 0; index < bound_sizes_.size(); ++index) {
        const std::size_t size = program.block_sizes[index];
        if (size <= bound_sizes_[index]) continue;
        const Result<Location> location = locate(index, size);
        if (!location.ok()) return location.status();
        glBindBufferRange(GL_UNIFORM_BUFFER, index, location->buffer, static_cast<GLintptr>(location->offset),
                          static_cast<GLsizeiptr>(size));
        bound_sizes_[index] = size;
    }
    return {};
}

void UniformBlocks::unbind() {
    for (GLuint index = 0; index < bound_sizes_.size(); ++index)
        glBindBufferBase(GL_UNIFORM_BUFFER, index, 0);
    material_ = {};
    bound_sizes_ = {};
}

Result<Location> UniformBlocks::locate(GLuint index, std::size_t size) {
    if (index == binding::view) return stream_.write(view_, size);
    if (index == binding::material) return stream_.write(material_.uniforms, size);

    const std::size_t number = index - binding::first_range;
    // The device has checked that the shader reads nothing of a range that the material lacks.
    if (number >= material_.buffers.size()) return stream_.write({}, size);
    const BufferRange& range = material_.buffers[number];
    const BufferObject& buffer = resources_.buffers[range.buffer];
    if (range.offset + size > buffer.size) {
        return Status(Error::invalid_argument, "a shader declares " + std::to_string(size) +
                                                   " bytes of buffer range " + std::to_string(number) +
                                                   ", and GL needs the buffer to hold them all");
    }
    return Location{buffer.object.name(), range.offset};
}

}  // namespace drawq::gl
