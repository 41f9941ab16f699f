// For textures and colours with straight alpha. `sprite_values` is the shape's colour, which a canvas would
// otherwise premultiply.
DRAWQ_MATERIAL { vec4 weighs; } straight;  // Its x is 1 where the blend would multiply colour by alpha.

void main() {
    vec4 corners = vec4(sprite_color.rgb / max(sprite_color.a, 0.00001), sprite_color.a);
    vec4 color = sprite_sample(sprite_uv) * sprite_values * corners;
    drawq_output(vec4(color.rgb * mix(1.0, color.a, straight.weighs.x), color.a));
}
