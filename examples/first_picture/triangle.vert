layout(location = 0) in vec2 corner;  // For each vertex.
layout(location = 1) in vec2 place;   // For each draw.

void main() {
    drawq_position(vec4(place + corner, 0.0, 1.0));
}
