layout(location = 0) in vec3 in_position;

// Texel 0 of the second texture is an offset in pixels, and texel 1 is the colour.
void main() {
    uv = vec2(0.0);
    color = texelFetch(drawq_textures[1], ivec2(1, 0), 0);
    slot = 0u;
    place(in_position + texelFetch(drawq_textures[1], ivec2(0, 0), 0).xyz);
}
