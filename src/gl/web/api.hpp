// What gl/api.hpp gives under Emscripten, where WebGL 2 passes for OpenGL ES 3.0.
#pragma once

// The second header adds the constants of every other version, which the back end names wherever it is built.
// clang-format off
#include <GLES3/gl3.h>
#include <GL/gl.h>
#include <GLES2/gl2ext.h>
// clang-format on

#include <cstdlib>

// WebGL has these beyond ES 3.0.
extern "C" {
// NOLINTBEGIN(readability-identifier-naming): the names are GL's
void glClipControlEXT(GLenum origin, GLenum depth);
void glGetBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, void* data);
}

namespace drawq::gl {

inline constexpr auto glClipControl = glClipControlEXT;

/// Stands in for a function that WebGL lacks. `Features` keeps the back end from calling any.
template <class Value = void>
struct Absent {
    template <class... Arguments>
    [[noreturn]] Value operator()(const Arguments&... /*arguments*/) const {
        std::abort();
    }
};

inline constexpr Absent<GLenum> glGetGraphicsResetStatus;
inline constexpr Absent<void*> glMapBufferRange;
inline constexpr Absent<GLboolean> glUnmapBuffer;
inline constexpr Absent<> glBindImageTexture, glBindVertexBuffer, glBufferStorage, glClearTexSubImage,
    glCopyImageSubData, glDepthRange, glDispatchCompute, glDrawArraysInstancedBaseInstance,
    glDrawElementsIndirect, glDrawElementsInstancedBaseVertex, glDrawElementsInstancedBaseVertexBaseInstance,
    glGetProgramInterfaceiv, glGetProgramResourceName, glGetProgramResourceiv, glGetQueryObjectui64v,
    glGetTexLevelParameteriv, glMemoryBarrier, glMultiDrawElementsIndirect, glObjectLabel, glObjectLabelKHR,
    glPolygonMode, glPopDebugGroup, glPopDebugGroupKHR, glProvokingVertex, glPushDebugGroup,
    glPushDebugGroupKHR, glQueryCounter, glTexBuffer, glVertexAttribBinding, glVertexAttribFormat,
    glVertexAttribIFormat, glVertexBindingDivisor;
// NOLINTEND(readability-identifier-naming)

inline constexpr bool is_webgl = true;

inline bool is_desktop_gl() {
    return false;
}
/// 30 for WebGL 2, and 20 for WebGL 1.
int gl_version();
/// Takes the name that the extension has in ES, and enables WebGL's counterpart if there is one.
bool has_extension(const char* name);
GLenum renderer_parameter();

}  // namespace drawq::gl
