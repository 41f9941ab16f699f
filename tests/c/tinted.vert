// "Größe" is here so that the embedded text holds more than ASCII.
layout(location = 0) in vec2 corner;

void main() {
    drawq_position(vec4(corner, 0.0, 1.0));
}
