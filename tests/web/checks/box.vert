DRAWQ_VIEW { vec4 eye; } view;

layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 place;
layout(location = 2) in float number;

DRAWQ_FLAT(0) float box;

// The eye looks along z with a field of 90 degrees, and the near plane is 1 away.
void main() {
    vec3 seen = place + corner - view.eye.xyz;
    box = number;
    drawq_position(vec4(seen.xy, seen.z - 1.0, seen.z));
}
