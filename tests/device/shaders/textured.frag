void main() {
    drawq_output(drawq_sample(slot, uv) * color);
}
