void main() {
    drawq_output(color);
}
