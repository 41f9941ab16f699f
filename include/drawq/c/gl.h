// The device for OpenGL 3.3 and OpenGL ES 3.0. See gl.hpp.
//
// In a library that was built without it, each of these is `DRAWQ_ERROR_MISSING_FEATURE`.
#ifndef DRAWQ_C_GL_H
#define DRAWQ_C_GL_H

#include "drawq/c/device.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint8_t drawq_gl_api;
enum {
    DRAWQ_GL_DESKTOP,
    DRAWQ_GL_ES,
};

/// Makes a context with no window.
DRAWQ_API drawq_status drawq_gl_create(drawq_gl_api api, drawq_backend** device, drawq_error* error);

/// Each question that a pass asks of GL makes a threaded driver wait. With both of these set, it asks none.
typedef struct drawq_gl_options {
    bool skips_error_checks;
    bool leaves_state;  ///< A pass does not put back your framebuffers, switches, viewport and scissor box.
} drawq_gl_options;

/// Uses the context that is current now. It must be current at each use of the device, and at its end.
DRAWQ_API drawq_status drawq_gl_adopt(const drawq_gl_options* options, drawq_backend** device,
                                      drawq_error* error);

// The object stays yours, and must outlive the handle.
DRAWQ_API drawq_status drawq_gl_import_texture(drawq_backend* device, uint32_t name,
                                               const drawq_texture_desc* desc, drawq_texture* texture,
                                               drawq_error* error);
DRAWQ_API drawq_status drawq_gl_import_buffer(drawq_backend* device, uint32_t name, size_t size,
                                              drawq_buffer* buffer, drawq_error* error);
DRAWQ_API drawq_status drawq_gl_import_framebuffer(drawq_backend* device, uint32_t name, drawq_size size,
                                                   drawq_target* target, drawq_error* error);

// The name is valid until the handle is destroyed.
DRAWQ_API drawq_status drawq_gl_texture_name(drawq_backend* device, drawq_texture texture, uint32_t* name,
                                             drawq_error* error);
DRAWQ_API drawq_status drawq_gl_buffer_name(drawq_backend* device, drawq_buffer buffer, uint32_t* name,
                                            drawq_error* error);
DRAWQ_API drawq_status drawq_gl_framebuffer_name(drawq_backend* device, drawq_target target, uint32_t* name,
                                                 drawq_error* error);

#ifdef __cplusplus
}
#endif

#endif
