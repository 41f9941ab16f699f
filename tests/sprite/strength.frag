// A flash whose colour and strength are the sprite's own. Blue shows where in its picture the pixel lies.
void main() {
    vec4 texel = sprite_sample(sprite_uv) * sprite_color;
    drawq_output(vec4(mix(texel.rg, sprite_values.rg, sprite_values.a), sprite_uv.x, texel.a));
}
