DRAWQ_VIEW { vec4 size; } view;

layout(location = 0) in vec2 corner;    // For each vertex.
layout(location = 1) in vec2 position;  // For each instance, in pixels from the top left.
DRAWQ_VARYING(0) vec2 uv;

void main() {
    uv = corner;
    vec2 at = (position + 16.0 * corner) / view.size.xy;
    drawq_position(vec4(2.0 * at.x - 1.0, 1.0 - 2.0 * at.y, 0.0, 1.0));
}
