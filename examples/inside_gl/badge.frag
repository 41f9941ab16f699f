DRAWQ_VARYING(0) vec2 uv;

void main() {
    drawq_output(drawq_sample(0u, uv));
}
