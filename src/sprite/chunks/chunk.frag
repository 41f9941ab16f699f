void main() {
    vec2 uv = clamp(sprite_uv_of_pixel(), sprite_limits.xy, sprite_limits.zw);
    drawq_output(drawq_sample_level0(0u, uv) * sprite_color);
}
