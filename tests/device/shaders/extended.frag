// Without the extension, GLSL 3.30 and ES 3.00 cannot mix integers.
#ifndef VULKAN
#extension GL_EXT_shader_integer_mix : require
#endif

void main() {
    drawq_output(vec4(mix(ivec4(0), ivec4(1), bvec4(false, true, false, true))));
}
