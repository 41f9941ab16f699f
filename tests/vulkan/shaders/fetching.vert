// Covers the target, and tints it with a texel that this stage reads.
layout(location = 0) in vec2 corner;

void main() {
    drawq_position(vec4(2.0 * corner - 1.0, 0.5, 1.0));
    uv = corner;
    tint = texelFetch(drawq_textures[0], ivec2(0), 0);
    slot = 0u;
}
