void main() {
    drawq_output(sprite_sample(sprite_uv) * sprite_color);
}
