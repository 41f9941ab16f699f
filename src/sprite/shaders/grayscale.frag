void main() {
    vec4 color = sprite_sample(sprite_uv) * sprite_color;
    float luma = dot(color.rgb, vec3(0.2126, 0.7152, 0.0722));  // The weights of ITU-R BT.709.
    drawq_output(vec4(vec3(luma), color.a));
}
