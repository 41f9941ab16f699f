DRAWQ_STORAGE(1) Own { float own[]; };
DRAWQ_PASS_STORAGE_0 Everyones { float everyones[]; };

void main() {
    drawq_output(vec4(own[1], everyones[everyones.length() - 1], 0.0, 1.0));
}
