DRAWQ_VARYING(0) vec2 clip;

// It bypasses drawq_output, so that colouring by batch shows the city's batches and not this one.
void main() {
    vec3 color = textureLod(drawq_textures[0], 0.5 + vec2(0.5, -0.5) * clip, 0.0).rgb;
    drawq_color = vec4(color * (1.0 - 0.09 * dot(clip, clip)), 1.0);
}
