// Frustum culling over your arrays, from any thread. See cull.hpp.
#ifndef DRAWQ_C_CULL_H
#define DRAWQ_C_CULL_H

#include "drawq/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct drawq_plane {
    float normal[3];
    float offset;
} drawq_plane;

/// Zeros see everything.
typedef struct drawq_frustum {
    drawq_plane planes[6];
} drawq_frustum;

typedef uint8_t drawq_clip_depth;
enum {
    DRAWQ_CLIP_DEPTH_ZERO_TO_ONE,
    DRAWQ_CLIP_DEPTH_MINUS_ONE_TO_ONE,
};

/// `clip_from_world` is 16 floats, column-major.
DRAWQ_API drawq_status drawq_frustum_from_matrix(const float* clip_from_world, drawq_clip_depth depth,
                                                 drawq_frustum* frustum, drawq_error* error);

typedef struct drawq_spheres {
    size_t count;
    const float* x;
    const float* y;
    const float* z;
    const float* radius;
} drawq_spheres;

typedef struct drawq_cull_view {
    drawq_frustum frustum;
    uint32_t* visible;     ///< Room for an index for each sphere. Any of it may be overwritten.
    size_t visible_count;  ///< The result: this many ascending indices are at the start of `visible`.
} drawq_cull_view;

/// It allocates nothing.
DRAWQ_API drawq_status drawq_cull(const drawq_spheres* spheres, drawq_cull_view* views, size_t view_count,
                                  drawq_error* error);

#ifdef __cplusplus
}
#endif

#endif
