DRAWQ_MATERIAL { vec2 at; float layer; float depth; } probe;
DRAWQ_PASS_TEXTURE_1(sampler2DArrayShadow);

void main() {
    drawq_output(vec4(texture(drawq_pass_texture_1, vec4(probe.at, probe.layer, probe.depth)), 0.0, 0.0, 1.0));
}
