void main() {
    drawq_position(view.clip_from_world * vec4(placed(), 1.0));
}
