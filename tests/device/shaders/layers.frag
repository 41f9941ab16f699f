DRAWQ_MATERIAL { vec2 at; float layer; float level; } probe;
DRAWQ_TEXTURE_1(sampler2DArray);

// The array lies between two plain textures, which tint it.
void main() {
    vec4 tint = textureLod(drawq_textures[0], uv, 0.0) * textureLod(drawq_textures[2], uv, 0.0);
    drawq_output(tint * textureLod(drawq_texture_1, vec3(probe.at, probe.layer), probe.level));
}
