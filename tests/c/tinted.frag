DRAWQ_MATERIAL { vec4 color; } material;
DRAWQ_PASS_TEXTURE_0(sampler2DArray);
DRAWQ_STORAGE(0) Second { vec4 second_color; };
DRAWQ_OUTPUT(1) vec4 second;

void main() {
    drawq_output(material.color * texture(drawq_pass_texture_0, vec3(0.5, 0.5, 1.0)));
    second = second_color;
}
