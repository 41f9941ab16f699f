DRAWQ_PASS_TEXTURE_0(sampler2D);

// The target is sRGB, so this writes linear light.
void main() {
    vec3 light = texelFetch(drawq_pass_texture_0, ivec2(drawq_pixel()), 0).rgb;
    drawq_output(vec4(light / (1.0 + light), 1.0));
}
