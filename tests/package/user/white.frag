void main() {
    drawq_output(vec4(sprite_sample(sprite_uv).a));
}
