// What the two stages of a sprite shader share. Each value costs a software renderer time for every pixel, so
// the canvas's own shaders set SPRITE_SHADING lower and get fewer. For the same reason nothing here reads a
// uniform or gl_FragCoord.

#define SPRITE_COPY 0
#define SPRITE_ALIGNED 1
#define SPRITE_PLAIN 2
#define SPRITE_GENERAL 3
#ifndef SPRITE_SHADING
#define SPRITE_SHADING SPRITE_GENERAL
#endif

DRAWQ_FLAT(0) uint sprite_slot;

#if SPRITE_SHADING >= SPRITE_PLAIN
// The texture coordinate is worked out from a count of steps, rounded down. For an upright sprite a step is a
// pixel. A pixel's coordinate is then the same to the bit whichever part of the sprite is rasterised, so parts
// can be cut away without changing the rest. Other sprites are never cut, and take tiny steps.
DRAWQ_VARYING(1) vec2 sprite_steps;
DRAWQ_FLAT(4) vec4 sprite_stepping;  // What a step adds, and the coordinate at step 0.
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
DRAWQ_VARYING(3) vec2 sprite_in_cut;  // From -1 to 1 across the pixels that may be changed.
#endif

#ifdef DRAWQ_FRAGMENT
#if SPRITE_SHADING >= SPRITE_ALIGNED
bool sprite_keeps_pixel() {
    return max(abs(sprite_in_cut.x), abs(sprite_in_cut.y)) < 1.0;
}
#endif

#if SPRITE_SHADING >= SPRITE_PLAIN
vec2 sprite_uv_of_pixel() {
    return floor(sprite_steps) * sprite_stepping.xy + sprite_stepping.zw;
}
#endif

#if SPRITE_SHADING >= SPRITE_GENERAL
// What the style and the clips ask of every sprite, after its shader has written drawq_color.
void sprite_end() {
    vec4 color = drawq_color;
    drawq_color.rgb = max(color.rgb, min(color.rgb + sprite_finish.rgb * color.a, color.a));
    drawq_color.a = color.a * sprite_finish.a;
    if (!sprite_keeps_pixel()) discard;
}
#endif
#endif
