DRAWQ_PASS_RANGE_0 { vec4 value; } first;
DRAWQ_PASS_RANGE_1 { vec4 value; } second;
DRAWQ_PASS_TEXTURE_0(sampler2D);

void main() {
    float shared_blue = texture(drawq_pass_texture_0, uv).b;
    drawq_output(vec4(first.value.r, second.value.g, shared_blue, drawq_sample(slot, uv).a));
}
