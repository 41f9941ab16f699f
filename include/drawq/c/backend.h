// A back end of your own, which keeps your device and your handles. See backend.hpp and commands.hpp.
#ifndef DRAWQ_C_BACKEND_H
#define DRAWQ_C_BACKEND_H

#include "drawq/c/frame.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Batching falls back where one is missing. Zeros ask the least of a back end.
typedef struct drawq_capabilities {
    uint32_t texture_slots;  ///< 0 means 1.
    uint32_t preferred_texture_slots;
    bool instancing;
    bool multi_draw;
    bool compute;
    int32_t max_texture_size;  ///< 0 means 2,048.
    bool records;
    bool slow_pixels;
    bool kept_data;
    uint32_t color_attachments;  ///< 0 means 1.
    uint32_t max_texture_layers;
    int32_t max_cube_size;
    uint32_t max_anisotropy;  ///< 0 means 1.
    uint32_t vertex_storage_buffers;
    uint32_t fragment_storage_buffers;
    bool indirect;
    bool gpu_times;
    bool lacks_shaders;  ///< It draws only a canvas's plain draws.
} drawq_capabilities;

/// Of any back end.
DRAWQ_API drawq_status drawq_backend_capabilities(const drawq_backend* backend,
                                                  drawq_capabilities* capabilities, drawq_error* error);

/// One picture within a texture.
typedef struct drawq_slice {
    uint32_t layer;
    uint32_t level;
} drawq_slice;

typedef struct drawq_target_desc {
    drawq_texture color;
    drawq_texture depth;
    drawq_texture more_colors[DRAWQ_MAX_COLORS - 1];
    drawq_texture resolves[DRAWQ_MAX_COLORS];  ///< With MSAA, where each colour attachment's average goes.
    drawq_slice slice;
} drawq_target_desc;

/// One range of the bound geometry, laid out as GL's and Vulkan's indexed indirect command.
typedef struct drawq_call {
    uint32_t count;
    uint32_t instance_count;
    uint32_t first;
    int32_t base_vertex;
    uint32_t first_instance;
} drawq_call;

/// One pass, sorted and batched. It is valid during `execute`, and any number of threads may visit it at
/// once.
typedef struct drawq_commands {
    const char* name;  ///< It need not end with a zero.
    size_t name_size;
    drawq_view view;
    drawq_actions actions;
    const void* data;  ///< Instances and quads in drawing order, in the memory that `map` gave.
    size_t data_size;
    size_t chunk_count;
    bool has_callbacks;
    bool is_timed;
    const void* list;  ///< For drawq.
} drawq_commands;

/// Receives the commands in order. A bind comes only when its value changes. Any function may be null: then
/// `multi_draw` becomes several `draw`, `call_back` runs the callback, and the other commands are skipped.
typedef struct drawq_visitor {
    void (*begin_bucket)(void* user, const char* name, size_t name_size);
    void (*bind_pipeline)(void* user, drawq_pipeline_id id, const drawq_pipeline* pipeline, uint32_t slots);
    void (*bind_texture)(void* user, uint32_t unit, const drawq_texture_binding* binding);
    void (*bind_uniforms)(void* user, drawq_material_id id, const drawq_material* material);
    void (*bind_geometry)(void* user, const drawq_geometry_buffers* buffers);
    void (*bind_data)(void* user, size_t offset);
    void (*bind_kept_data)(void* user, drawq_buffer buffer, size_t offset);
    void (*set_scissor)(void* user, const drawq_rect* scissor);
    void (*set_stencil_reference)(void* user, uint8_t reference);
    void (*set_batch_color)(void* user, const drawq_color* color);
    void (*draw)(void* user, const drawq_call* call);
    void (*multi_draw)(void* user, const drawq_call* calls, size_t count);
    void (*draw_indirect)(void* user, drawq_buffer buffer, size_t offset, uint32_t count);
    void (*draw_quads)(void* user, uint32_t first, uint32_t count);
    /// Call `callback->run(callback->user)` before you return.
    void (*call_back)(void* user, const drawq_callback* callback);
    void* user;
} drawq_visitor;

DRAWQ_API drawq_status drawq_visit(const drawq_commands* commands, const drawq_visitor* visitor,
                                   drawq_error* error);
/// A part of the commands that starts with full state, for recording in parallel.
DRAWQ_API drawq_status drawq_visit_chunk(const drawq_commands* commands, size_t chunk,
                                         const drawq_visitor* visitor, drawq_error* error);

/// What your device received for one pass. It goes into the frame's statistics.
typedef struct drawq_call_counts {
    uint64_t draw_calls;
    uint64_t pipeline_changes;
    uint64_t texture_binds;
    uint64_t timer;  ///< If the commands are timed: any number but 0, for `gpu_ms`.
} drawq_call_counts;

/// Only `execute` is required. A function that fails may write a message into `error`.
typedef struct drawq_backend_desc {
    drawq_capabilities capabilities;
    /// `counts` starts as zeros.
    drawq_status (*execute)(void* user, const drawq_commands* commands, drawq_call_counts* counts,
                            drawq_error* error);
    /// Gives `size` bytes, aligned to 16, for the data of the next commands. The default is drawq's own
    /// memory.
    drawq_status (*map)(void* user, size_t size, void** memory, drawq_error* error);
    drawq_hook begin_frame;
    drawq_hook end_frame;
    /// Says what a target draws to, or gives false.
    bool (*textures_of)(void* user, drawq_target target, drawq_target_desc* textures);
    /// With `kept_data`: stores the data of kept draws until `drop_data`.
    drawq_status (*keep_data)(void* user, const void* bytes, size_t size, drawq_buffer* buffer,
                              drawq_error* error);
    void (*drop_data)(void* user, drawq_buffer buffer);
    /// With `gpu_times`: gives false until the GPU has finished the commands that gave `timer`.
    bool (*gpu_ms)(void* user, uint64_t timer, double* milliseconds);
    void* user;
    drawq_allocator allocator;  ///< For the tables.
} drawq_backend_desc;

DRAWQ_API drawq_status drawq_backend_create(const drawq_backend_desc* desc, drawq_backend** backend,
                                            drawq_error* error);

#ifdef __cplusplus
}
#endif

#endif
