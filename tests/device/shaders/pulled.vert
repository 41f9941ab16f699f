layout(location = 0) in vec2 in_position;
DRAWQ_STORAGE(0) Places { vec2 places[]; };

void main() {
    uv = vec2(0.0);
    color = vec4(1.0);
    slot = 0u;
    place(vec3(in_position + places[drawq_instance()], 0.5));
}
