#define SCENE drawq_textures[0]

DRAWQ_VARYING(0) vec2 clip;

// The scene, blurred by four samples of one of its smaller levels.
vec3 blurred(vec2 uv, float level) {
    vec2 reach = 0.7 * exp2(level) / vec2(textureSize(SCENE, 0));
    vec3 sum = textureLod(SCENE, uv + reach * vec2(1.0, 0.4), level).rgb;
    sum += textureLod(SCENE, uv + reach * vec2(-0.4, 1.0), level).rgb;
    sum += textureLod(SCENE, uv - reach * vec2(1.0, 0.4), level).rgb;
    sum += textureLod(SCENE, uv - reach * vec2(-0.4, 1.0), level).rgb;
    return 0.25 * sum;
}

// It bypasses drawq_output, so that colouring by batch shows the city's batches and not this one.
void main() {
    vec2 uv = 0.5 + vec2(0.5, -0.5) * clip;
    vec3 color = textureLod(SCENE, uv, 0.0).rgb;
    // Bright light spills over what is near it, as it does in a lens.
    vec3 glare = max(blurred(uv, 1.0) - 0.9, 0.0) + max(blurred(uv, 3.0) - 0.5, 0.0);
    color = mix(color, tone_mapped(color + 0.12 * glare), view.is_hdr);
    drawq_color = vec4(color * (1.0 - 0.09 * dot(clip, clip)), 1.0);
}
