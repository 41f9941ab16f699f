DRAWQ_OUTPUT(1) vec4 second;

void main() {
    drawq_output(tint);
    second = tint.bgra;
}
