DRAWQ_MATERIAL { vec4 color; } material;

void main() {
    drawq_output(material.color);
}
