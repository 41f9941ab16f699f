#include "gl/web/geometry.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "gl/vertex_input.hpp"

namespace drawq::gl {
namespace {

/// Whether two bytes in a row have all bits set, wherever an index begins.
bool has_restart_bytes(std::span<const std::byte> bytes) {
    const auto are_full = [](std::byte a, std::byte b) { return (a & b) == std::byte{0xFF}; };
    return std::ranges::adjacent_find(bytes, are_full) != bytes.end();
}

std::vector<std::uint16_t> read_shorts(GLuint buffer, std::size_t size) {
    std::vector<std::uint16_t> shorts(size / 2);
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    glGetBufferSubData(GL_COPY_WRITE_BUFFER, 0, static_cast<GLsizeiptr>(2 * shorts.size()), shorts.data());
    glBindBuffer(GL_COPY_WRITE_BUFFER, 0);
    return shorts;
}

template <class Index>
Object make_index_buffer(VertexInput& input, const std::vector<Index>& indices) {
    Object buffer = Object::buffer();
    input.set_indices(buffer.name());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(indices).size_bytes()),
                 indices.data(), GL_STATIC_DRAW);
    return buffer;
}

}  // namespace

GLuint IndexCopy::find(VertexInput& input, GLuint source, std::size_t size, GLenum& type) {
    if (same_.name() == 0) {
        const std::vector<std::uint16_t> shorts = read_shorts(source, size);
        same_ = make_index_buffer(input, shorts);
        may_restart_ = std::ranges::find(shorts, 0xFFFF) != shorts.end();
    }
    if (type != GL_UNSIGNED_SHORT || !may_restart_) return same_.name();
    if (widened_.name() == 0) {
        const std::vector<std::uint16_t> shorts = read_shorts(source, size);
        widened_ = make_index_buffer(input, std::vector<std::uint32_t>(shorts.begin(), shorts.end()));
    }
    type = GL_UNSIGNED_INT;
    return widened_.name();
}

void IndexCopy::update(std::size_t offset, std::span<const std::byte> bytes) {
    if (same_.name() == 0) return;
    glBindBuffer(GL_COPY_WRITE_BUFFER, same_.name());
    glBufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset),
                    static_cast<GLsizeiptr>(bytes.size()), bytes.data());
    glBindBuffer(GL_COPY_WRITE_BUFFER, 0);
    const bool splits_an_index = (offset | bytes.size()) % 2 != 0;
    may_restart_ = may_restart_ || splits_an_index || has_restart_bytes(bytes);
    widened_ = {};
}

Status check_strides(const Pipeline& pipeline) {
    const auto is_read = [](const Attribute& attribute) { return attribute.type != AttributeType::none; };
    for (const VertexFormat* format : {&pipeline.vertex, &pipeline.instance}) {
        if (format->stride <= 255 || std::ranges::none_of(format->attributes, is_read)) continue;
        return {Error::limit_exceeded, "a pipeline has a stride of " + std::to_string(format->stride) +
                                           " bytes, and WebGL allows at most 252"};
    }
    return {};
}

}  // namespace drawq::gl
