DRAWQ_MATERIAL { vec4 green; } material;

DRAWQ_FLAT(0) float box;

void main() {
    drawq_output(vec4(box / 255.0, material.green.x / 255.0, 0.0, 1.0));
}
