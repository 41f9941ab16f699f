// The canvas's own shaders, each of which does no more than some sprites need. Where two of them can draw a
// sprite, they give it the same pixels.

void main() {
#if SPRITE_SHADING >= SPRITE_PLAIN
    vec2 sprite_uv = clamp(sprite_uv_of_pixel(), sprite_limits.xy, sprite_limits.zw);
#endif
    drawq_color = drawq_sample_level0(sprite_slot, sprite_uv);
#if SPRITE_SHADING >= SPRITE_GENERAL
    drawq_color *= sprite_first_color + sprite_color_change;
    sprite_end();
#elif SPRITE_SHADING >= SPRITE_ALIGNED
    // Only a hull reaches past its cut, and it is blended so that zeros change nothing.
    drawq_color *= sprite_keeps_pixel() ? sprite_color : vec4(0.0);
#endif
}
