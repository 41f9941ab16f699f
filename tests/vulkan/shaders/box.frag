DRAWQ_MATERIAL { vec4 glows[14]; } material;

void main() {
    drawq_output(drawq_sample(slot, uv) * tint + material.glows[0] + material.glows[13]);
}
