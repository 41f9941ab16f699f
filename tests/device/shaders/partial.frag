// It declares more than it reads, as a shader does that shares its declarations with others.
DRAWQ_MATERIAL { float first; vec4 tints[8]; mat4 unread; } material;
DRAWQ_RANGE_0 { vec4 ignored; } range;

void main() {
    drawq_color = material.tints[slot];
}
