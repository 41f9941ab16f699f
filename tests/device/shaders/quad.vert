layout(location = 0) in vec3 in_position;
layout(location = 1) in vec2 in_uv;
layout(location = 2) in vec4 in_color;
layout(location = 3) in uint in_slot;

void main() {
    uv = in_uv;
    color = in_color;
    slot = in_slot;
    place(in_position);
}
