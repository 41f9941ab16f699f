// A record is a rectangle, then a colour and a slot, then a word that only makes it longer.
void main() {
    int word = 3 * (drawq_vertex() >> 2);
    vec4 area = uintBitsToFloat(drawq_data(word));
    uvec4 rest = drawq_data(word + 1);
    uv = vec2((drawq_vertex() >> 1) & 1, drawq_vertex() & 1);
    color = vec4((uvec4(rest.x) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
    slot = (rest.y >> 8) & 255u;
    // The bytes around the slot must arrive as they were recorded.
    if ((rest.y & 0xFFFF00FFu) != 0xA5A500A5u || drawq_data(word + 2).w != 7u) color = vec4(0.5);
    place(vec3(area.xy + uv * area.zw, 0.5));
}
