// Materials, geometry, and the tables of a back end, which turn state into ids. See tables.hpp.
#ifndef DRAWQ_C_TABLES_H
#define DRAWQ_C_TABLES_H

#include "drawq/c/pipeline.h"

#ifdef __cplusplus
extern "C" {
#endif

// 0 names nothing.
typedef uint32_t drawq_pipeline_id;
typedef uint32_t drawq_material_id;
typedef uint32_t drawq_geometry_id;

/// Small, dense and from 1 up: the number to put in a sort key.
#define DRAWQ_ID_INDEX(id) ((id) & 0xFFFFFU)

typedef uint8_t drawq_filter;
enum {
    DRAWQ_FILTER_NEAREST,
    DRAWQ_FILTER_LINEAR,
    DRAWQ_FILTER_MIPMAP,  ///< Only for the style of a sprite.
};

typedef uint8_t drawq_mip_filter;
enum {
    DRAWQ_MIP_NONE,
    DRAWQ_MIP_NEAREST,
    DRAWQ_MIP_LINEAR,
};

typedef uint8_t drawq_wrap;
enum {
    DRAWQ_WRAP_CLAMP,
    DRAWQ_WRAP_REPEAT,
    DRAWQ_WRAP_MIRROR,
};

typedef struct drawq_sampler {
    drawq_filter magnify;
    drawq_filter minify;
    drawq_mip_filter mip;
    drawq_wrap wrap_u;
    drawq_wrap wrap_v;
    drawq_compare compare;  ///< Unless `DRAWQ_COMPARE_NEVER`, it is a shadow sampler.
    uint8_t anisotropy;     ///< 0 means 1.
} drawq_sampler;

typedef struct drawq_texture_binding {
    drawq_texture texture;
    drawq_sampler sampler;
    drawq_texture page;  ///< If set, this is bound, and `texture` only names the picture that lies in it.
} drawq_texture_binding;

/// Part of a buffer, bound as a uniform block. The offset is a multiple of 256.
typedef struct drawq_buffer_range {
    drawq_buffer buffer;
    uint32_t offset;
    uint32_t size;
} drawq_buffer_range;

/// What shaders read: for one draw as its material, or for a whole pass.
typedef struct drawq_material {
    const drawq_texture_binding* textures;
    size_t texture_count;
    const void* uniforms;  ///< In std140 layout. Every byte counts: leave no padding unset.
    size_t uniform_size;
    const drawq_buffer_range* buffers;
    size_t buffer_count;
    const drawq_buffer* storage;
    size_t storage_count;
} drawq_material;

typedef struct drawq_geometry_buffers {
    drawq_buffer vertices;
    drawq_buffer indices;  ///< 0 draws the vertices in order.
    bool uint16_indices;   ///< Otherwise they have 32 bits.
} drawq_geometry_buffers;

/// `count` calls that lie in a buffer, each a `drawq_call`. A dispatch may have written them.
typedef struct drawq_indirect {
    drawq_buffer calls;
    uint32_t offset;
    uint32_t count;  ///< 0 means 1.
    drawq_buffer instances;
} drawq_indirect;

typedef struct drawq_geometry {
    drawq_geometry_buffers buffers;
    uint32_t first;  ///< In indices, or in vertices if there are none.
    uint32_t count;
    int32_t base_vertex;
    drawq_indirect indirect;  ///< With `calls`, it takes the place of the range.
} drawq_geometry;

// Equal contents give the same id, and count as one more use of it.
DRAWQ_API drawq_status drawq_add_pipeline(drawq_backend* backend, const drawq_pipeline* pipeline,
                                          drawq_pipeline_id* id, drawq_error* error);
DRAWQ_API drawq_status drawq_add_material(drawq_backend* backend, const drawq_material* material,
                                          drawq_material_id* id, drawq_error* error);
DRAWQ_API drawq_status drawq_add_geometry(drawq_backend* backend, const drawq_geometry* geometry,
                                          drawq_geometry_id* id, drawq_error* error);

/// A material with an identity of its own, which may be updated.
DRAWQ_API drawq_status drawq_add_mutable_material(drawq_backend* backend, const drawq_material* material,
                                                  drawq_material_id* id, drawq_error* error);
DRAWQ_API drawq_status drawq_update_material(drawq_backend* backend, drawq_material_id id,
                                             const drawq_material* material, drawq_error* error);

// Each ends one use.
DRAWQ_API drawq_status drawq_release_pipeline(drawq_backend* backend, drawq_pipeline_id id,
                                              drawq_error* error);
DRAWQ_API drawq_status drawq_release_material(drawq_backend* backend, drawq_material_id id,
                                              drawq_error* error);
DRAWQ_API drawq_status drawq_release_geometry(drawq_backend* backend, drawq_geometry_id id,
                                              drawq_error* error);

// What explanations call things.
DRAWQ_API drawq_status drawq_name_material(drawq_backend* backend, drawq_material_id id, const char* name,
                                           drawq_error* error);
DRAWQ_API drawq_status drawq_name_texture(drawq_backend* backend, drawq_texture texture, const char* name,
                                          drawq_error* error);
DRAWQ_API drawq_status drawq_name_shader(drawq_backend* backend, drawq_shader shader, const char* name,
                                         drawq_error* error);

#ifdef __cplusplus
}
#endif

#endif
