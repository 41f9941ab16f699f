DRAWQ_MATERIAL { vec4 glow; mat4 unused[3]; vec4 late_glow; } material;

void main() {
    drawq_output(drawq_sample(slot, uv) * tint + material.glow + material.late_glow);
}
