layout(location = 0) in vec2 in_position;
layout(location = 15) in uvec4 in_value;

void main() {
    uv = vec2(0.0);
    color = vec4(in_value % 251u) / 255.0;
    slot = 0u;
    place(vec3(in_position, 0.5));
}
