DRAWQ_VIEW { vec4 size; } view;

// x and y are in pixels from the viewport's top left corner.
void place(vec3 at) {
    drawq_position(vec4(2.0 * at.x / view.size.x - 1.0, 1.0 - 2.0 * at.y / view.size.y, at.z, 1.0));
}
