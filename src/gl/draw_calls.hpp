// The choice among GL's draw calls, by what the context has.
#pragma once

#include "gl/features.hpp"
#include "gl/object.hpp"

namespace drawq::gl {

// Without base vertex or base instance these ignore that part of the call, so the attributes must have moved.

inline void draw_indexed(const Features& features, GLenum mode, GLenum type, const Call& call) {
    const void* first = as_pointer(std::size_t{call.first} * (type == GL_UNSIGNED_SHORT ? 2 : 4));
    const auto count = static_cast<GLsizei>(call.count);
    const auto instances = static_cast<GLsizei>(call.instance_count);
    if (features.base_instance) {
        glDrawElementsInstancedBaseVertexBaseInstance(mode, count, type, first, instances, call.base_vertex,
                                                      call.first_instance);
    } else if (features.base_vertex) {
        glDrawElementsInstancedBaseVertex(mode, count, type, first, instances, call.base_vertex);
    } else {
        glDrawElementsInstanced(mode, count, type, first, instances);
    }
}

inline void draw_in_order(const Features& features, GLenum mode, const Call& call) {
    const auto first = static_cast<GLint>(call.first);
    const auto count = static_cast<GLsizei>(call.count);
    const auto instances = static_cast<GLsizei>(call.instance_count);
    if (features.base_instance) {
        glDrawArraysInstancedBaseInstance(mode, first, count, instances, call.first_instance);
    } else {
        glDrawArraysInstanced(mode, first, count, instances);
    }
}

/// Draws the calls that lie in the bound indirect buffer, whose base vertex counts on every context. Gives
/// the number of GL calls that it took.
inline std::size_t draw_from_buffer(const Features& features, GLenum mode, GLenum type, std::size_t offset,
                                    std::size_t count) {
    if (features.capabilities.multi_draw) {
        glMultiDrawElementsIndirect(mode, type, as_pointer(offset), static_cast<GLsizei>(count), 0);
        return 1;
    }
    for (std::size_t index = 0; index < count; ++index)
        glDrawElementsIndirect(mode, type, as_pointer(offset + index * sizeof(Call)));
    return count;
}

}  // namespace drawq::gl
