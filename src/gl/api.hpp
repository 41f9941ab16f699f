// GL's functions and constants. The other files of this folder take them from here.
#pragma once

#ifdef DRAWQ_WEBGL

#include "gl/web/api.hpp"

#else

#include <epoxy/gl.h>

namespace drawq::gl {

/// Code that only a browser needs is in the folder `web`, which is compiled only if this is true. So call it
/// from an `if constexpr`.
inline constexpr bool is_webgl = false;

// These are about the current context.
inline bool is_desktop_gl() {
    return epoxy_is_desktop_gl();
}
/// 33 for 3.3.
inline int gl_version() {
    return epoxy_gl_version();
}
inline bool has_extension(const char* name) {
    return epoxy_has_gl_extension(name);
}
/// What `glGetString` takes for the name of the GPU.
inline GLenum renderer_parameter() {
    return GL_RENDERER;
}

}  // namespace drawq::gl

#endif
