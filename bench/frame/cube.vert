layout(location = 0) in vec3 corner;
layout(location = 1) in vec4 row_x;
layout(location = 2) in vec4 row_y;
layout(location = 3) in vec4 row_z;
DRAWQ_VARYING(0) vec3 shade;

void main() {
    vec4 point = vec4(corner, 1.0);
    shade = corner;
    drawq_position(vec4(dot(row_x, point), dot(row_y, point), dot(row_z, point), 1.0));
}
