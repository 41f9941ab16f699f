// What comes before the fragment stage of an effect. docs/sprites.md describes it.

vec2 sprite_uv;
vec4 sprite_color;

// The draw's picture at `uv`, which is kept within the frame.
vec4 sprite_sample(vec2 uv) {
    vec2 in_texture = sprite_picture.xy + uv * sprite_picture.zw;
    return drawq_sample_level0(sprite_slot, clamp(in_texture, sprite_limits.xy, sprite_limits.zw));
}

// The prelude may have renamed main for a last step of its own.
#ifdef main
#undef main
#define SPRITE_WHOLE_MAIN drawq_main
#else
#define SPRITE_WHOLE_MAIN main
#endif
#define main sprite_main
