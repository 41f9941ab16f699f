// Colours are linear light, and may exceed 1.
DRAWQ_PASS_TEXTURE_1(sampler2D);
#define NOISE drawq_pass_texture_1

const vec3 sunlight = vec3(5.4, 2.85, 1.15);

vec3 haze_color(vec3 ray) {
    float toward = max(0.5 + 0.5 * dot(ray, view.sun), 0.0);  // Rounding could take pow below 0.
    float near = toward * toward * toward;
    return mix(vec3(0.46, 0.36, 0.44), vec3(2.5, 1.05, 0.30), near) + vec3(1.0, 0.7, 0.35) * pow(near, 8.0);
}

vec3 sky_color(vec3 ray) {
    float height = max(ray.y, 0.0);
    vec3 low = mix(haze_color(ray), vec3(0.26, 0.42, 0.66), 1.0 - exp(-9.0 * height));
    return mix(low, vec3(0.05, 0.17, 0.46), smoothstep(0.03, 0.36, height));
}

// An HDR target takes light as it is. With MSAA a shader also runs for centres that lie outside its triangle,
// where the light can be anything, so it is kept within bounds.
vec3 stored(vec3 light) {
    return mix(tone_mapped(clamp(light, 0.0, 48.0)), clamp(light, 0.0, 48.0), view.is_hdr);
}
