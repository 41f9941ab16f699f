DRAWQ_MATERIAL { vec4 tint; } material;

void main() {
    drawq_output(material.tint);
}
