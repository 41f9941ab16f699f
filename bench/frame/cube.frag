DRAWQ_VARYING(0) vec3 shade;

void main() {
    drawq_output(vec4(shade, 1.0));
}
