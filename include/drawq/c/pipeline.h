// A shader and all the fixed state around it. See pipeline.hpp.
#ifndef DRAWQ_C_PIPELINE_H
#define DRAWQ_C_PIPELINE_H

#include "drawq/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint8_t drawq_factor;
enum {
    DRAWQ_FACTOR_ZERO,
    DRAWQ_FACTOR_ONE,
    DRAWQ_FACTOR_SRC_COLOR,
    DRAWQ_FACTOR_ONE_MINUS_SRC_COLOR,
    DRAWQ_FACTOR_DST_COLOR,
    DRAWQ_FACTOR_ONE_MINUS_DST_COLOR,
    DRAWQ_FACTOR_SRC_ALPHA,
    DRAWQ_FACTOR_ONE_MINUS_SRC_ALPHA,
    DRAWQ_FACTOR_DST_ALPHA,
    DRAWQ_FACTOR_ONE_MINUS_DST_ALPHA,
    DRAWQ_FACTOR_SRC_ALPHA_SATURATE,
};

typedef uint8_t drawq_blend_op;
enum {
    DRAWQ_BLEND_OP_ADD,
    DRAWQ_BLEND_OP_SUBTRACT,
    DRAWQ_BLEND_OP_REVERSE_SUBTRACT,
    DRAWQ_BLEND_OP_MIN,
    DRAWQ_BLEND_OP_MAX,
};

/// Give all four factors, or take one from `drawq_blend_of`.
typedef struct drawq_blend {
    drawq_factor src_color;
    drawq_factor dst_color;
    drawq_factor src_alpha;
    drawq_factor dst_alpha;
    drawq_blend_op color_op;
    drawq_blend_op alpha_op;
} drawq_blend;

typedef uint8_t drawq_blend_mode;
enum {
    DRAWQ_BLEND_NONE,
    DRAWQ_BLEND_ALPHA,
    DRAWQ_BLEND_ADDITIVE,
    DRAWQ_BLEND_PREMULTIPLIED,
    DRAWQ_BLEND_MULTIPLY,
    DRAWQ_BLEND_SCREEN,
};
/// A usual blend, which lasts for ever. Null for a number that names none.
DRAWQ_API const drawq_blend* drawq_blend_of(drawq_blend_mode mode);

typedef uint8_t drawq_compare;
enum {
    DRAWQ_COMPARE_NEVER,
    DRAWQ_COMPARE_LESS,
    DRAWQ_COMPARE_EQUAL,
    DRAWQ_COMPARE_LESS_EQUAL,
    DRAWQ_COMPARE_GREATER,
    DRAWQ_COMPARE_NOT_EQUAL,
    DRAWQ_COMPARE_GREATER_EQUAL,
    DRAWQ_COMPARE_ALWAYS,
};

/// Zeros would let nothing pass, so change the one in `drawq_pipeline_default()`.
typedef struct drawq_depth {
    drawq_compare test;
    bool write;
    float bias;
    float slope_bias;
} drawq_depth;

typedef uint8_t drawq_stencil_op;
enum {
    DRAWQ_STENCIL_KEEP,
    DRAWQ_STENCIL_ZERO,
    DRAWQ_STENCIL_REPLACE,
    DRAWQ_STENCIL_INCREMENT,
    DRAWQ_STENCIL_DECREMENT,
    DRAWQ_STENCIL_INVERT,
};

/// Zeros would let nothing pass and mask every bit, so change the one in `drawq_pipeline_default()`.
typedef struct drawq_stencil {
    drawq_compare test;
    drawq_stencil_op pass;
    drawq_stencil_op fail;
    drawq_stencil_op depth_fail;
    uint8_t read_mask;
    uint8_t write_mask;
} drawq_stencil;

typedef uint8_t drawq_topology;
enum {
    DRAWQ_TOPOLOGY_TRIANGLES,
    DRAWQ_TOPOLOGY_TRIANGLE_STRIP,
    DRAWQ_TOPOLOGY_LINES,
    DRAWQ_TOPOLOGY_LINE_STRIP,
    DRAWQ_TOPOLOGY_POINTS,
};

typedef uint8_t drawq_cull_faces;
enum {
    DRAWQ_CULL_NONE,
    DRAWQ_CULL_BACK,
    DRAWQ_CULL_FRONT,
};

typedef uint8_t drawq_winding;
enum {
    DRAWQ_WINDING_COUNTER_CLOCKWISE,
    DRAWQ_WINDING_CLOCKWISE,
};

typedef uint8_t drawq_attribute_type;
enum {
    DRAWQ_ATTRIBUTE_NONE,
    DRAWQ_ATTRIBUTE_FLOAT1,
    DRAWQ_ATTRIBUTE_FLOAT2,
    DRAWQ_ATTRIBUTE_FLOAT3,
    DRAWQ_ATTRIBUTE_FLOAT4,
    DRAWQ_ATTRIBUTE_UNORM8X4,
    DRAWQ_ATTRIBUTE_UNORM16X2,
    DRAWQ_ATTRIBUTE_UNORM16X4,
    DRAWQ_ATTRIBUTE_UINT8X4,
    DRAWQ_ATTRIBUTE_UINT16X2,
    DRAWQ_ATTRIBUTE_UINT16X4,
    DRAWQ_ATTRIBUTE_UINT32,
};

typedef struct drawq_attribute {
    uint8_t location;
    drawq_attribute_type type;
    uint16_t offset;
} drawq_attribute;

typedef struct drawq_vertex_format {
    uint32_t stride;
    drawq_attribute attributes[12];
} drawq_vertex_format;

/// What the bytes that are submitted with a draw are.
typedef uint8_t drawq_feed;
enum {
    DRAWQ_FEED_INSTANCES,
    DRAWQ_FEED_QUADS,
    DRAWQ_FEED_RECORDS,
};

/// Which merges leave the shader's picture as it is.
typedef struct drawq_merges {
    bool adjacent;
    bool multi_draw;
    bool reorder;
} drawq_merges;

/// Start from `drawq_pipeline_default`. Zeros would draw nothing, and are refused.
typedef struct drawq_pipeline {
    drawq_shader shader;
    drawq_feed feed;
    drawq_topology topology;
    drawq_vertex_format vertex;
    drawq_vertex_format instance;
    drawq_blend blend;
    drawq_depth depth;
    drawq_stencil stencil;
    drawq_cull_faces cull;
    drawq_winding front;
    uint8_t color_mask;
    drawq_merges merges;
    uint8_t texture_slots;
    uint16_t slot_offset;
    bool reads_target;
} drawq_pipeline;

/// It writes all channels, with no blending, test, culling or merging.
DRAWQ_API drawq_pipeline drawq_pipeline_default(void);

#ifdef __cplusplus
}
#endif

#endif
