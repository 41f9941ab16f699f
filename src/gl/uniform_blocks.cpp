#include "gl/uniform_blocks.hpp"

#include <algorithm>
#include <string>

namespace drawq::gl {

void UniformBlocks::set_material(const Material& material) {
    material_ = material;
    std::fill(bound_sizes_.begin() + binding::material, bound_sizes_.begin() + binding::dispatch, 0);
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
    for (GLuint index = 0; index < bound_sizes_.size(); ++index) {
        if (index < binding::dispatch || bound_sizes_[index] != 0)
            glBindBufferBase(GL_UNIFORM_BUFFER, index, 0);
    }
    material_ = {};
    bound_sizes_ = {};
}

Result<Location> UniformBlocks::locate(GLuint index, std::size_t size) {
    if (index == binding::view) return stream_.write(view_.uniforms, size);
    if (index == binding::material) return stream_.write(material_.uniforms, size);

    const bool is_of_view = index >= binding::first_pass_range;
    const std::span<const BufferRange> ranges = is_of_view ? view_.buffers : material_.buffers;
    const std::size_t number = index - (is_of_view ? binding::first_pass_range : binding::first_range);
    // The device has checked that the shader reads nothing of a range that is missing.
    if (number >= ranges.size()) return stream_.write({}, size);
    const BufferRange& range = ranges[number];
    const BufferObject& buffer = resources_.buffers[range.buffer];
    if (range.offset + size > buffer.size) {
        return Status(Error::invalid_argument,
                      "a shader declares " + std::to_string(size) +
                          (is_of_view ? " bytes of the view's buffer range " : " bytes of buffer range ") +
                          std::to_string(number) + ", and GL needs the buffer to hold them all");
    }
    return Location{buffer.object.name(), range.offset};
}

}  // namespace drawq::gl
