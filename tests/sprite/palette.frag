void main() {
    int entry = int(sprite_sample(sprite_uv).r * 255.0 + 0.5);
    drawq_output(texelFetch(drawq_textures[1], ivec2(entry, 0), 0));
}
