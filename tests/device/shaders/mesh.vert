layout(location = 0) in vec2 in_position;
layout(location = 1) in vec2 in_offset;
layout(location = 2) in vec4 in_color;

void main() {
    uv = vec2(0.0);
    color = in_color;
    slot = 0u;
    place(vec3(in_position + in_offset, 0.5));
}
