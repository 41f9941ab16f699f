DRAWQ_MATERIAL { vec2 at; float level; float scale; } probe;

void main() {
    vec4 found = textureLod(drawq_textures[0], probe.at, probe.level);
    drawq_output(vec4(found.rgb * probe.scale, found.a));
}
