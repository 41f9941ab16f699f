DRAWQ_VIEW { vec4 size; } view;

layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 in_square;  // The centre and the height above the floor, and half the side, in pixels.
layout(location = 2) in vec4 in_color;

void main() {
    within = corner;
    square = in_square;
    color = in_color;
    vec2 at = (in_square.xy + in_square.w * corner) / view.size.xy;
    drawq_position(vec4(2.0 * at.x - 1.0, 1.0 - 2.0 * at.y, 0.5, 1.0));
}
