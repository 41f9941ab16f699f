// What every shader may use, on GL, ES and Vulkan alike. docs/backends.md describes it.
//
// Before this come a #version line and one of DRAWQ_VERTEX, DRAWQ_FRAGMENT and DRAWQ_COMPUTE. GL also
// defines DRAWQ_TEXTURE_SLOTS, DRAWQ_DECLARED_SLOTS and what its context offers, and glslang defines VULKAN.

#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DArray;
precision highp samplerCube;
precision highp sampler2DShadow;
precision highp sampler2DArrayShadow;
precision highp samplerCubeShadow;
#ifdef DRAWQ_COMPUTE
precision highp image2D;
#endif
#endif

#ifdef VULKAN
#define DRAWQ_LOCATION(n) layout(location = n)
#define DRAWQ_UNIFORMS(s, b) layout(std140, set = s, binding = b) uniform
#else
#define DRAWQ_LOCATION(n)
#define DRAWQ_UNIFORMS(s, b) layout(std140) uniform
#endif

// DRAWQ_TEXTURE_1(samplerCube); declares drawq_texture_1, texture 1 of the material or the dispatch. GL finds a
// sampler by its name, and ES may not paste tokens, so each number has a macro of its own.
#define DRAWQ_TEXTURE_0(type) DRAWQ_SAMPLER(0) type drawq_texture_0
#define DRAWQ_TEXTURE_1(type) DRAWQ_SAMPLER(1) type drawq_texture_1
#define DRAWQ_TEXTURE_2(type) DRAWQ_SAMPLER(2) type drawq_texture_2
#define DRAWQ_TEXTURE_3(type) DRAWQ_SAMPLER(3) type drawq_texture_3
#define DRAWQ_TEXTURE_4(type) DRAWQ_SAMPLER(4) type drawq_texture_4
#define DRAWQ_TEXTURE_5(type) DRAWQ_SAMPLER(5) type drawq_texture_5
#define DRAWQ_TEXTURE_6(type) DRAWQ_SAMPLER(6) type drawq_texture_6
#define DRAWQ_TEXTURE_7(type) DRAWQ_SAMPLER(7) type drawq_texture_7
#define DRAWQ_TEXTURE_8(type) DRAWQ_SAMPLER(8) type drawq_texture_8
#define DRAWQ_TEXTURE_9(type) DRAWQ_SAMPLER(9) type drawq_texture_9
#define DRAWQ_TEXTURE_10(type) DRAWQ_SAMPLER(10) type drawq_texture_10
#define DRAWQ_TEXTURE_11(type) DRAWQ_SAMPLER(11) type drawq_texture_11
#define DRAWQ_TEXTURE_12(type) DRAWQ_SAMPLER(12) type drawq_texture_12
#define DRAWQ_TEXTURE_13(type) DRAWQ_SAMPLER(13) type drawq_texture_13
#define DRAWQ_TEXTURE_14(type) DRAWQ_SAMPLER(14) type drawq_texture_14
#define DRAWQ_TEXTURE_15(type) DRAWQ_SAMPLER(15) type drawq_texture_15

#ifdef DRAWQ_COMPUTE

// DRAWQ_DISPATCH { uint count; } job;    DRAWQ_STORAGE(0) Sums { uint sums[]; };
#define DRAWQ_DISPATCH DRAWQ_UNIFORMS(0, 4) DrawqDispatch
#define DRAWQ_STORAGE(n) layout(std430, binding = n) buffer

// DRAWQ_IMAGE(0, rgba16f) writeonly image2D result;
#ifdef VULKAN
#define DRAWQ_SAMPLER(n) layout(set = 0, binding = 16 + n) uniform
#define DRAWQ_IMAGE(n, format) layout(format, set = 0, binding = 8 + n) uniform
#else
#define DRAWQ_SAMPLER(n) uniform
#define DRAWQ_IMAGE(n, format) layout(format, binding = n) uniform
#endif

#else

// DRAWQ_VIEW { mat4 camera; } view;
#define DRAWQ_VIEW DRAWQ_UNIFORMS(0, 0) DrawqView
#define DRAWQ_MATERIAL DRAWQ_UNIFORMS(0, 1) DrawqMaterial
#define DRAWQ_RANGE_0 DRAWQ_UNIFORMS(2, 0) DrawqRange0
#define DRAWQ_RANGE_1 DRAWQ_UNIFORMS(2, 1) DrawqRange1
#define DRAWQ_PASS_RANGE_0 DRAWQ_UNIFORMS(0, 2) DrawqPassRange0
#define DRAWQ_PASS_RANGE_1 DRAWQ_UNIFORMS(0, 3) DrawqPassRange1

// DRAWQ_STORAGE(0) Bones { mat4 bones[]; };    DRAWQ_PASS_STORAGE_0 Lights { vec4 lights[]; };
#ifdef VULKAN
#define DRAWQ_SAMPLER(n) layout(set = 1, binding = 1 + n) uniform
#define DRAWQ_PASS_SAMPLER(n) layout(set = 0, binding = 16 + n) uniform
#define DRAWQ_STORAGE(n) layout(std430, set = 2, binding = 2 + n) readonly buffer
#define DRAWQ_PASS_STORAGE_AT(n, unit) layout(std430, set = 0, binding = 8 + n) readonly buffer
#else
#define DRAWQ_SAMPLER(n) uniform
#define DRAWQ_PASS_SAMPLER(n) uniform
#define DRAWQ_STORAGE(n) layout(std430, binding = n) readonly buffer
#define DRAWQ_PASS_STORAGE_AT(n, unit) DRAWQ_STORAGE(unit)
#endif
#define DRAWQ_PASS_STORAGE_0 DRAWQ_PASS_STORAGE_AT(0, 4)
#define DRAWQ_PASS_STORAGE_1 DRAWQ_PASS_STORAGE_AT(1, 5)
#define DRAWQ_PASS_STORAGE_2 DRAWQ_PASS_STORAGE_AT(2, 6)
#define DRAWQ_PASS_STORAGE_3 DRAWQ_PASS_STORAGE_AT(3, 7)

// DRAWQ_PASS_TEXTURE_0(sampler2DArrayShadow); declares drawq_pass_texture_0, the view's texture 0.
#define DRAWQ_PASS_TEXTURE_0(type) DRAWQ_PASS_SAMPLER(0) type drawq_pass_texture_0
#define DRAWQ_PASS_TEXTURE_1(type) DRAWQ_PASS_SAMPLER(1) type drawq_pass_texture_1
#define DRAWQ_PASS_TEXTURE_2(type) DRAWQ_PASS_SAMPLER(2) type drawq_pass_texture_2
#define DRAWQ_PASS_TEXTURE_3(type) DRAWQ_PASS_SAMPLER(3) type drawq_pass_texture_3
#define DRAWQ_PASS_TEXTURE_4(type) DRAWQ_PASS_SAMPLER(4) type drawq_pass_texture_4
#define DRAWQ_PASS_TEXTURE_5(type) DRAWQ_PASS_SAMPLER(5) type drawq_pass_texture_5
#define DRAWQ_PASS_TEXTURE_6(type) DRAWQ_PASS_SAMPLER(6) type drawq_pass_texture_6
#define DRAWQ_PASS_TEXTURE_7(type) DRAWQ_PASS_SAMPLER(7) type drawq_pass_texture_7

// DRAWQ_VARYING(0) vec2 uv;    DRAWQ_FLAT(1) uint slot;    The same lines go in both stages.
#ifdef DRAWQ_VERTEX
#define DRAWQ_VARYING(n) DRAWQ_LOCATION(n) out
#define DRAWQ_FLAT(n) DRAWQ_LOCATION(n) flat out
#else
#define DRAWQ_VARYING(n) DRAWQ_LOCATION(n) in
#define DRAWQ_FLAT(n) DRAWQ_LOCATION(n) flat in
#endif

// Index it with constants only. On GL the array ends at the highest index in the source, so a variant
// mentions no slot that it does not have. Vulkan drops them when it specialises.
#ifdef VULKAN
layout(set = 1, binding = 0) uniform sampler2D drawq_textures[16];
layout(constant_id = 0) const int DRAWQ_TEXTURE_SLOTS = 1;
#define DRAWQ_MOST_SLOTS 16
#else
uniform sampler2D drawq_textures[DRAWQ_DECLARED_SLOTS];
#define DRAWQ_MOST_SLOTS DRAWQ_TEXTURE_SLOTS
#endif

#define DRAWQ_CASE(f, n) case n: if (n < DRAWQ_TEXTURE_SLOTS) return f(drawq_textures[n]); break;
#define DRAWQ_CASES(f, a, b, c, d) DRAWQ_CASE(f, a) DRAWQ_CASE(f, b) DRAWQ_CASE(f, c) DRAWQ_CASE(f, d)
#define DRAWQ_TO_4(f) DRAWQ_CASE(f, 1) DRAWQ_CASE(f, 2) DRAWQ_CASE(f, 3)
#define DRAWQ_TO_8(f) DRAWQ_TO_4(f) DRAWQ_CASES(f, 4, 5, 6, 7)
#define DRAWQ_TO_16(f) DRAWQ_TO_8(f) DRAWQ_CASES(f, 8, 9, 10, 11) DRAWQ_CASES(f, 12, 13, 14, 15)
#if DRAWQ_MOST_SLOTS > 8
#define DRAWQ_LATER_SLOTS(f) switch (int(slot)) { DRAWQ_TO_16(f) }
#elif DRAWQ_MOST_SLOTS > 4
#define DRAWQ_LATER_SLOTS(f) switch (int(slot)) { DRAWQ_TO_8(f) }
#elif DRAWQ_MOST_SLOTS > 2
#define DRAWQ_LATER_SLOTS(f) switch (int(slot)) { DRAWQ_TO_4(f) }
#elif DRAWQ_MOST_SLOTS > 1
#define DRAWQ_LATER_SLOTS(f) switch (int(slot)) { DRAWQ_CASE(f, 1) }
#else
#define DRAWQ_LATER_SLOTS(f)
#endif

// In texels.
ivec2 drawq_texture_size(uint slot) {
#define DRAWQ_SIZE_OF(sampled) textureSize(sampled, 0)
    DRAWQ_LATER_SLOTS(DRAWQ_SIZE_OF)
    return DRAWQ_SIZE_OF(drawq_textures[0]);
}

#endif

#ifdef DRAWQ_VERTEX

// A depth pre-pass and the pass after it must agree to the bit.
invariant gl_Position;

#ifndef VULKAN
uniform float drawq_y_sign;  // -1 where GL is to put the picture's top row first.
uniform vec2 drawq_tie;      // Half the viewport's height, and the rasteriser's step in a window or else 0.
#endif

// `clip` has y up and depth from 0 to 1. Points are one pixel wide.
void drawq_position(vec4 clip) {
#ifdef DRAWQ_MOVES_TIES
    // GL draws a window upside down, so a level edge through pixel centres may fill the row below it and not
    // its own. A vertex at the height of a centre therefore moves up by the smallest step.
    float from_centre = fract((clip.y / clip.w + 1.0) * drawq_tie.x) - 0.5;
    if (abs(from_centre) < 0.5 * drawq_tie.y) clip.y += (drawq_tie.y - from_centre) / drawq_tie.x * clip.w;
#endif
#if defined(VULKAN)
    gl_Position = vec4(clip.x, -clip.y, clip.z, clip.w);
#elif defined(DRAWQ_CLIP_CONTROL)
    gl_Position = vec4(clip.x, drawq_y_sign * clip.y, clip.z, clip.w);
#else
    gl_Position = vec4(clip.x, drawq_y_sign * clip.y, 2.0 * clip.z - clip.w, clip.w);
#endif
    gl_PointSize = 1.0;
}

// Counts from 0 in an indirect call whose first_instance is 0. The APIs differ on any other.
#ifdef VULKAN
int drawq_instance() { return gl_InstanceIndex; }
#else
int drawq_instance() { return gl_InstanceID; }
#endif

// For Feed::records. drawq_vertex() is four times the number of the quad's record plus its corner, and
// drawq_data(n) is the n-th 16 bytes of the records.
#ifdef VULKAN
layout(std430, set = 3, binding = 0) readonly buffer DrawqData { uvec4 drawq_words[]; };
layout(push_constant) uniform DrawqDataPush { layout(offset = 16) int drawq_first_word; };
int drawq_vertex() { return gl_VertexIndex; }
uvec4 drawq_data(int word) { return drawq_words[drawq_first_word + word]; }
#else
uniform int drawq_first_word;
int drawq_vertex() { return gl_VertexID; }
#ifdef DRAWQ_BUFFER_TEXTURE
uniform highp usamplerBuffer drawq_words;
uvec4 drawq_data(int word) { return texelFetch(drawq_words, drawq_first_word + word); }
#else
uniform highp usampler2D drawq_words;  // 2,048 words wide.
uvec4 drawq_data(int word) {
    int at = drawq_first_word + word;
    return texelFetch(drawq_words, ivec2(at & 2047, at >> 11), 0);
}
#endif
#endif

#endif

#ifdef DRAWQ_FRAGMENT

layout(location = 0) out vec4 drawq_color;
// DRAWQ_OUTPUT(1) vec4 normal;    For the colour attachments after the first.
#define DRAWQ_OUTPUT(n) layout(location = n) out

// The batch's colour has straight alpha from 0 to 1, and is all zeros unless the frame is coloured by batch.
//
// Shaders work on values as they are stored. Where the API cannot be kept from converting those of an sRGB
// image, the prelude converts them back: DRAWQ_DECODING is 1 for such a target, or 2 if the output is
// premultiplied, and DRAWQ_SRGB_UNITS has a bit for each such texture.
#if defined(VULKAN)
layout(push_constant) uniform DrawqPush { vec4 drawq_batch_color; layout(offset = 20) uint drawq_srgb_units; };
layout(constant_id = 1) const int DRAWQ_DECODING = 0;
layout(constant_id = 2) const bool DRAWQ_HAS_SRGB_UNITS = false;
#define DRAWQ_SRGB_UNITS drawq_srgb_units
#elif defined(DRAWQ_UNDOES_SRGB)
uniform vec4 drawq_batch_color;
uniform ivec2 drawq_srgb;
#define DRAWQ_DECODING drawq_srgb.x
#define DRAWQ_HAS_SRGB_UNITS true
#define DRAWQ_SRGB_UNITS uint(drawq_srgb.y)
#else
uniform vec4 drawq_batch_color;
#endif

// What is stored in a unit's texture, given what GLSL's own functions sampled from it.
vec4 drawq_as_stored(uint unit, vec4 color) {
#ifdef DRAWQ_SRGB_UNITS
    if (DRAWQ_HAS_SRGB_UNITS) {
        if (((DRAWQ_SRGB_UNITS >> unit) & 1u) != 0u) {
            vec3 curved = 1.055 * pow(color.rgb, vec3(1.0 / 2.4)) - 0.055;
            color.rgb = mix(curved, 12.92 * color.rgb, lessThanEqual(color.rgb, vec3(0.0031308)));
        }
    }
#endif
    return color;
}

#ifdef DRAWQ_SRGB_UNITS
vec3 drawq_decode(vec3 color) {
    return mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, lessThanEqual(color, vec3(0.04045)));
}

// The user's main becomes drawq_main, so that this also holds for shaders that write drawq_color themselves.
void drawq_main();
void main() {
    drawq_main();
    if (DRAWQ_DECODING == 1) drawq_color.rgb = drawq_decode(clamp(drawq_color.rgb, 0.0, 1.0));
    if (DRAWQ_DECODING == 2) {
        // What exceeds alpha is light that is added.
        vec4 color = clamp(drawq_color, 0.0, 1.0);
        vec3 covering = min(color.rgb, color.a);
        drawq_color.rgb = drawq_decode(covering / max(color.a, 1e-6)) * color.a + drawq_decode(color.rgb - covering);
    }
}
#define main drawq_main
#endif

// The fragment's centre, in pixels from the target's top left.
#ifdef VULKAN
vec2 drawq_pixel() { return gl_FragCoord.xy; }
#else
uniform vec2 drawq_rows;  // The scale and the offset that turn GL's y into the picture's.
vec2 drawq_pixel() { return vec2(gl_FragCoord.x, gl_FragCoord.y * drawq_rows.x + drawq_rows.y); }
#endif

// Call it in uniform control flow. The gradients come first because they are undefined within the switch.
vec4 drawq_sample(uint slot, vec2 uv) {
    vec2 dx = dFdx(uv);
    vec2 dy = dFdy(uv);
#define DRAWQ_SAMPLE_OF(sampled) drawq_as_stored(slot, textureGrad(sampled, uv, dx, dy))
    DRAWQ_LATER_SLOTS(DRAWQ_SAMPLE_OF)
    return DRAWQ_SAMPLE_OF(drawq_textures[0]);
}

// Samples the largest level. It takes no gradients, so it costs less and may stand in any control flow.
vec4 drawq_sample_level0(uint slot, vec2 uv) {
#define DRAWQ_LEVEL0_OF(sampled) drawq_as_stored(slot, textureLod(sampled, uv, 0.0))
    DRAWQ_LATER_SLOTS(DRAWQ_LEVEL0_OF)
    return DRAWQ_LEVEL0_OF(drawq_textures[0]);
}

// One texel of the largest level, with no filter and no wrap. It must lie within the texture.
#if defined(VULKAN) || defined(DRAWQ_FETCHES)
vec4 drawq_fetch(uint slot, ivec2 texel) {
#define DRAWQ_TEXEL_OF(sampled) drawq_as_stored(slot, texelFetch(sampled, texel, 0))
    DRAWQ_LATER_SLOTS(DRAWQ_TEXEL_OF)
    return DRAWQ_TEXEL_OF(drawq_textures[0]);
}
#endif

// `color` is premultiplied. A quarter of it shows through the batch's colour, to keep shapes readable.
void drawq_output(vec4 color) {
    if (drawq_batch_color.a > 0.0) color.rgb = mix(color.rgb, drawq_batch_color.rgb * color.a, 0.75);
    drawq_color = color;
}

#endif
