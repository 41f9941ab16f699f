DRAWQ_RANGE_0 { vec4 value; } first;
DRAWQ_RANGE_1 { vec4 value; } second;

void main() {
    drawq_output(vec4(first.value.rg, second.value.ba));
}
