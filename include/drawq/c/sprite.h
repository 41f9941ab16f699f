// What a canvas draws, and how. See the headers in sprite/.
//
// The functions here and in canvas.h exist only in a library with `DRAWQ_PART_SPRITE`.
#ifndef DRAWQ_C_SPRITE_H
#define DRAWQ_C_SPRITE_H

#include "drawq/c/device.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct drawq_vec2 {
    float x;
    float y;
} drawq_vec2;

typedef struct drawq_box {
    float x;
    float y;
    float width;
    float height;
} drawq_box;

/// Takes the point p to `origin + p.x * x_axis + p.y * y_axis`. A null pointer to one changes nothing, but
/// zeros flatten everything.
typedef struct drawq_transform {
    drawq_vec2 x_axis;
    drawq_vec2 y_axis;
    drawq_vec2 origin;
} drawq_transform;

/// Scales, then turns clockwise, then moves.
DRAWQ_API drawq_transform drawq_place(float x, float y, float degrees, float scale_x, float scale_y);
/// `inner` first, then `outer`.
DRAWQ_API drawq_transform drawq_combine(const drawq_transform* outer, const drawq_transform* inner);
/// Fails for one that flattens the plane or is not finite.
DRAWQ_API drawq_status drawq_invert(const drawq_transform* transform, drawq_transform* inverse,
                                    drawq_error* error);
/// A camera that shows `center` in the middle of a picture of `size`.
DRAWQ_API drawq_transform drawq_look_at(drawq_vec2 center, drawq_size size, float zoom, float degrees);

/// One picture in an atlas. `area` alone is a picture that is neither trimmed nor rotated.
typedef struct drawq_atlas_frame {
    drawq_rect area;
    bool rotated;
    drawq_size untrimmed;
    drawq_vec2 offset;
    drawq_vec2 pivot;  ///< The point that is drawn at the origin, as a fraction of the size.
} drawq_atlas_frame;

/// Texture 0 is plain white.
typedef struct drawq_sprite {
    drawq_texture texture;
    drawq_atlas_frame frame;
} drawq_sprite;

/// Premultiplies a picture that has straight alpha, and makes a texture of it, which is yours to destroy.
DRAWQ_API drawq_status drawq_create_sprite(drawq_backend* device, drawq_size size, const drawq_color* pixels,
                                           const char* name, drawq_sprite* sprite, drawq_error* error);

typedef struct drawq_flip {
    bool x;
    bool y;
    bool diagonal;
} drawq_flip;

/// A shader from `drawq_add_sprite_shader`, and its values.
typedef struct drawq_effect {
    drawq_shader shader;
    const void* uniforms;
    size_t uniform_size;
    const drawq_texture_binding* textures;  ///< For units 1 and up.
    size_t texture_count;
    bool moves_vertices;
    bool reads_target;
} drawq_effect;

/// Always give its `color`, since zeros are clear. A null pointer to a style draws in white.
typedef struct drawq_style {
    drawq_color color;  ///< Multiplies the content.
    drawq_color added;  ///< Is added to each pixel, weighed by its own alpha.
    drawq_filter filter;
    drawq_wrap wrap;
    drawq_flip flip;
    const drawq_blend* blend;  ///< Null means `DRAWQ_BLEND_ALPHA`.
    const drawq_effect* effect;
    const char* label;  ///< What explanations call the draw.
    float values[4];    ///< For the effect, as `sprite_values`.
} drawq_style;

/// Many sprites in flat arrays of `count` values. All but `positions` may be null.
typedef struct drawq_crowd {
    size_t count;
    const drawq_vec2* positions;
    const float* rotations;  ///< Degrees clockwise.
    const float* scales;
    const drawq_color* colors;
    const uint32_t* frames;  ///< Which of the sprites each one shows.
} drawq_crowd;

/// A corner of a triangle. Give it a colour: zeros are clear.
typedef struct drawq_vertex {
    drawq_vec2 position;
    drawq_vec2 texel;
    drawq_color color;
} drawq_vertex;

/// What a back end of your own receives from a canvas, four to a quad.
typedef struct drawq_quad_vertex {
    drawq_vec2 position;
    drawq_vec2 texel;
    uint16_t edges[4];
    drawq_color color;
    uint32_t slot;
} drawq_quad_vertex;

/// The edges of a nine-slice picture that do not stretch.
typedef struct drawq_borders {
    float left;
    float top;
    float right;
    float bottom;
} drawq_borders;

typedef uint8_t drawq_figure_kind;
enum {
    DRAWQ_FIGURE_POLYLINE,     ///< Through `points`.
    DRAWQ_FIGURE_POLYGON,      ///< Through `points`, and closed. One that is filled must be convex.
    DRAWQ_FIGURE_CIRCLE,       ///< `center` and `radius`.
    DRAWQ_FIGURE_ROUNDED_BOX,  ///< `box` and `radius`.
};

typedef struct drawq_figure {
    drawq_figure_kind kind;
    const drawq_vec2* points;
    size_t point_count;
    drawq_vec2 center;
    drawq_box box;
    float radius;
} drawq_figure;

typedef struct drawq_glyph {
    uint32_t code;
    drawq_rect area;    ///< In its page.
    drawq_vec2 offset;  ///< From the pen, which is at the top of the line.
    float advance;
    uint32_t page;
} drawq_glyph;

typedef struct drawq_kerning {
    uint32_t first;
    uint32_t second;
    float amount;
} drawq_kerning;

typedef uint8_t drawq_distance_field;
enum {
    DRAWQ_DISTANCE_FIELD_NONE,
    DRAWQ_DISTANCE_FIELD_SINGLE,
    DRAWQ_DISTANCE_FIELD_MULTI,
};

typedef struct drawq_font_desc {
    float line_height;
    float base;
    const drawq_glyph* glyphs;  ///< In ascending order of `code`.
    size_t glyph_count;
    const drawq_kerning* kerning;  ///< In ascending order of `first`, then `second`.
    size_t kerning_count;
    const drawq_texture* pages;  ///< The font does not own them.
    size_t page_count;
    drawq_distance_field field;
    float distance_range;
} drawq_font_desc;

/// A bitmap font.
typedef struct drawq_font drawq_font;

DRAWQ_API drawq_status drawq_font_create(const drawq_font_desc* desc, drawq_font** font, drawq_error* error);
DRAWQ_API void drawq_font_destroy(drawq_font* font);
/// The advance of the widest line, and the height of all lines.
DRAWQ_API drawq_status drawq_measure_text(const drawq_font* font, const char* text, drawq_vec2* size,
                                          drawq_error* error);

#ifdef __cplusplus
}
#endif

#endif
