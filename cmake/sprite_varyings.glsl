// What the two stages of a sprite shader share. Each value costs a software renderer time for every triangle,
// so the canvas's own shaders set SPRITE_SHADING lower and get fewer.

#define SPRITE_COPY 0
#define SPRITE_ALIGNED 1
#define SPRITE_PLAIN 2
#define SPRITE_GENERAL 3
#ifndef SPRITE_SHADING
#define SPRITE_SHADING SPRITE_GENERAL
#endif

DRAWQ_FLAT(0) uint sprite_slot;

#if SPRITE_SHADING >= SPRITE_PLAIN
// A pixel's texture coordinate is worked out from its position, and not interpolated. It is then the same
// whichever part of the sprite is rasterised, so that parts can be cut away without changing the rest.
DRAWQ_FLAT(1) vec4 sprite_start;  // A place in pixels, and the coordinate there.
DRAWQ_FLAT(4) vec4 sprite_steps;  // How it changes with x, and with y.
DRAWQ_FLAT(5) vec4 sprite_limits;
#else
DRAWQ_VARYING(1) vec2 sprite_uv;
#endif

#if SPRITE_SHADING >= SPRITE_GENERAL
// Only the difference from the first corner is interpolated, so one colour stays exactly that colour.
DRAWQ_FLAT(2) vec4 sprite_first_color;
DRAWQ_VARYING(9) vec4 sprite_color_change;
DRAWQ_FLAT(6) vec4 sprite_picture;
DRAWQ_FLAT(7) vec4 sprite_finish;  // The added colour, and what alpha is multiplied by.
DRAWQ_FLAT(8) vec4 sprite_values;
#elif SPRITE_SHADING >= SPRITE_ALIGNED
DRAWQ_FLAT(2) vec4 sprite_color;
#endif

#if SPRITE_SHADING >= SPRITE_ALIGNED
DRAWQ_FLAT(3) vec4 sprite_kept;  // The pixels outside these edges are left as they are.
#endif

#ifdef DRAWQ_FRAGMENT
#if SPRITE_SHADING >= SPRITE_ALIGNED
bool sprite_keeps_pixel() {
    return clamp(drawq_pixel(), sprite_kept.xy, sprite_kept.zw) == drawq_pixel();
}
#endif

#if SPRITE_SHADING >= SPRITE_PLAIN
vec2 sprite_uv_of_pixel() {
    vec2 from_start = drawq_pixel() - sprite_start.xy;
    return sprite_start.zw + from_start.x * sprite_steps.xy + from_start.y * sprite_steps.zw;
}
#endif
#endif
