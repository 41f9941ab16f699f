// Seventeen samplers in one set.
DRAWQ_TEXTURE_1(samplerCube);

void main() {
    drawq_output(drawq_sample(0u, uv) + texture(drawq_texture_1, vec3(0.0, 1.0, 0.0)));
}
