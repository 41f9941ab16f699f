DRAWQ_MATERIAL { vec3 direction; float level; } probe;
DRAWQ_TEXTURE_0(samplerCube);

void main() {
    drawq_output(textureLod(drawq_texture_0, probe.direction, probe.level));
}
