DRAWQ_MATERIAL { vec2 at; vec2 footprint; } probe;

void main() {
    vec2 at = probe.at + probe.footprint * (drawq_pixel() - 0.5);
    drawq_output(texture(drawq_textures[0], at));
}
