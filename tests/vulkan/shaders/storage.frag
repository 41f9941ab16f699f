// A storage block where drawq binds the material's uniform block.
layout(std430, set = 0, binding = 1) readonly buffer Tints { vec4 tints[]; };

void main() {
    drawq_output(tints[slot]);
}
