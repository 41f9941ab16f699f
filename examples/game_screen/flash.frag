DRAWQ_MATERIAL { vec4 color; } flash;  // Its alpha is the strength.

void main() {
    vec4 texel = sprite_sample(sprite_uv) * sprite_color;
    drawq_output(vec4(mix(texel.rgb, flash.color.rgb * texel.a, flash.color.a), texel.a));
}
