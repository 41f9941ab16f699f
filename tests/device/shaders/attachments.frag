DRAWQ_OUTPUT(1) vec4 second;
DRAWQ_OUTPUT(2) vec4 third;
DRAWQ_OUTPUT(3) vec4 fourth;

// Red becomes green in the second attachment, and blue in the third.
void main() {
    drawq_output(color);
    second = color.brga;
    third = color.gbra;
    fourth = color.aaaa;
}
