// What comes before the fragment stage of a sprite shader whose vertex stage is sprite.vert.

DRAWQ_VARYING(0) vec2 sprite_uv;
DRAWQ_VARYING(1) vec4 sprite_color;
DRAWQ_FLAT(2) vec4 sprite_limits;
DRAWQ_FLAT(3) uint sprite_slot;

// The draw's texture at `uv`, which is kept within the frame.
vec4 sprite_sample(vec2 uv) {
    return drawq_sample(sprite_slot, clamp(uv, sprite_limits.xy, sprite_limits.zw));
}

