// Immediate 2D drawing: what is drawn later lies on top. See sprite/canvas.hpp.
//
// The pass keeps the first error of a draw, and reports it when it finishes. So the statuses of the functions
// that take no `drawq_error` may be ignored: they tell only of bad arguments and a lack of memory. A
// `transform` or a `style` may always be null.
#ifndef DRAWQ_C_CANVAS_H
#define DRAWQ_C_CANVAS_H

#include "drawq/c/sprite.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The handles that a canvas puts in its draws on a back end of your own.
typedef struct drawq_canvas_handles {
    drawq_shader plain;
    drawq_shader grayscale;
    drawq_texture white;
} drawq_canvas_handles;

typedef struct drawq_canvas_options {
    /// Required on a back end of your own, which then gets four `drawq_quad_vertex` a quad.
    const drawq_canvas_handles* handles;
    const bool* slow_pixels;    ///< Null leaves it to the device.
    size_t baked_bytes;         ///< 0 means 32 MiB.
    drawq_allocator allocator;  ///< Its `user` must also outlive the frames that the canvas draws in.
} drawq_canvas_options;

/// Keep it from frame to frame, and use it from the frame's thread.
typedef struct drawq_canvas drawq_canvas;

DRAWQ_API drawq_status drawq_canvas_create(drawq_backend* backend, const drawq_canvas_options* options,
                                           drawq_canvas** canvas, drawq_error* error);
DRAWQ_API void drawq_canvas_destroy(drawq_canvas* canvas);
/// For the end of loading: does what the first frame on `target` would otherwise do.
DRAWQ_API drawq_status drawq_canvas_prepare(drawq_canvas* canvas, drawq_target target, drawq_error* error);
DRAWQ_API drawq_status drawq_canvas_trim(drawq_canvas* canvas, drawq_error* error);
/// Draws with the luminance of each pixel, for as long as the canvas lives.
DRAWQ_API drawq_status drawq_canvas_grayscale(const drawq_canvas* canvas, drawq_effect* effect,
                                              drawq_error* error);

typedef struct drawq_surface {
    const char* name;
    drawq_target target;
    drawq_size size;
    bool clears;
    drawq_color clear;
    float pixel_ratio;  ///< 0 means 1.
    bool snap;
} drawq_surface;

/// Adds a pass to an open frame, and starts on it with no camera and no clip. `pass` may be null.
DRAWQ_API drawq_status drawq_canvas_begin(drawq_canvas* canvas, drawq_frame* frame,
                                          const drawq_surface* surface, drawq_pass** pass,
                                          drawq_error* error);
/// What the clips leave of the current surface, in its units.
DRAWQ_API drawq_status drawq_canvas_visible(const drawq_canvas* canvas, drawq_bounds* visible,
                                            drawq_error* error);

DRAWQ_API drawq_status drawq_canvas_set_camera(drawq_canvas* canvas, const drawq_transform* camera);
/// A box that stays upright costs nothing. Any other needs a target with stencil.
DRAWQ_API drawq_status drawq_canvas_push_clip(drawq_canvas* canvas, const drawq_box* box,
                                              const drawq_transform* transform);
DRAWQ_API drawq_status drawq_canvas_pop_clip(drawq_canvas* canvas);
/// Draws on another surface until the pop, which runs that pass.
DRAWQ_API drawq_status drawq_canvas_push_surface(drawq_canvas* canvas, const drawq_surface* surface);
DRAWQ_API drawq_status drawq_canvas_pop_surface(drawq_canvas* canvas);

DRAWQ_API drawq_status drawq_canvas_draw(drawq_canvas* canvas, const drawq_sprite* sprite,
                                         const drawq_transform* transform, const drawq_style* style);
/// The same picture as a call for each, several times as fast.
DRAWQ_API drawq_status drawq_canvas_draw_crowd(drawq_canvas* canvas, const drawq_sprite* sprites,
                                               size_t sprite_count, const drawq_crowd* crowd,
                                               const drawq_style* style);
DRAWQ_API drawq_status drawq_canvas_fill(drawq_canvas* canvas, const drawq_box* box,
                                         const drawq_transform* transform, const drawq_style* style);
/// Three `indices` a triangle or, with none, three `vertices`.
DRAWQ_API drawq_status drawq_canvas_draw_triangles(drawq_canvas* canvas, const drawq_sprite* sprite,
                                                   const drawq_vertex* vertices, size_t vertex_count,
                                                   const uint32_t* indices, size_t index_count,
                                                   const drawq_transform* transform,
                                                   const drawq_style* style);
DRAWQ_API drawq_status drawq_canvas_draw_text(drawq_canvas* canvas, const drawq_font* font, const char* text,
                                              const drawq_transform* transform, const drawq_style* style);
DRAWQ_API drawq_status drawq_canvas_fill_figure(drawq_canvas* canvas, const drawq_figure* figure,
                                                const drawq_transform* transform, const drawq_style* style);
DRAWQ_API drawq_status drawq_canvas_stroke(drawq_canvas* canvas, const drawq_figure* figure, float width,
                                           const drawq_transform* transform, const drawq_style* style);
/// Stretches a sprite over a box, but for its corners.
DRAWQ_API drawq_status drawq_canvas_draw_panel(drawq_canvas* canvas, const drawq_sprite* sprite,
                                               const drawq_borders* borders, const drawq_box* box,
                                               const drawq_transform* transform, const drawq_style* style);
DRAWQ_API drawq_status drawq_canvas_draw_repeated(drawq_canvas* canvas, const drawq_sprite* sprite,
                                                  const drawq_box* box, const drawq_transform* transform,
                                                  const drawq_style* style);
DRAWQ_API drawq_status drawq_canvas_call_back(drawq_canvas* canvas, drawq_callback callback);

/// Calls `draw` once for each job, through the frame's `jobs`, with a canvas that is valid for that call.
/// What a later job draws lies on top.
DRAWQ_API drawq_status drawq_canvas_draw_in_parallel(drawq_canvas* canvas, size_t jobs,
                                                     void (*draw)(void* user, drawq_canvas* canvas,
                                                                  size_t job),
                                                     void* user);

#ifdef __cplusplus
}
#endif

#endif
