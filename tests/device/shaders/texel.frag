// Tiles the target with the texture, read in both of the ways that take no gradients.
void main() {
    ivec2 size = drawq_texture_size(slot);
    vec4 fetched = drawq_fetch(slot, ivec2(drawq_pixel()) % size);
    vec4 sampled = drawq_sample_level0(slot, fract(drawq_pixel() / vec2(size)));
    drawq_color = color * vec4(fetched.rg, sampled.ba);
}
