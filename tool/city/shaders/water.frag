#define REFLECTION drawq_textures[0]

void main() {
    vec2 swell = texture(NOISE, world.xz / vec2(420.0, 260.0) + 0.004 * view.time).rg - 0.5;
    vec2 ripple = texture(NOISE, world.xz / vec2(110.0, 70.0) - 0.011 * view.time).gr - 0.5;
    vec2 slope = 0.6 * swell + ripple;
    vec4 clip = view.clip_from_world * vec4(world, 1.0);
    // The mirror's picture is upside down, which keeps its winding.
    vec2 uv = 0.5 + 0.5 * clip.xy / clip.w + slope * vec2(5.0, 26.0) / clip.w;
    vec3 reflection = textureLod(REFLECTION, uv, 0.0).rgb;

    vec3 ray = normalize(world - view.eye);
    float grazing = clamp(1.0 + ray.y + 0.25 * slope.y, 0.0, 1.0);
    vec3 body = seen(paint.rgb * diffuse(vec3(0.0, 1.0, 0.0), sunshine(vec3(0.0, 1.0, 0.0))));
    float murk = 1.0 - clarity();
    float share = (0.2 + 0.72 * grazing * grazing) * (1.0 - murk * murk);
    // In linear light, a smaller share of a bright reflection shows as much.
    drawq_output(vec4(mix(body, reflection, share * mix(1.0, sqrt(share), view.is_hdr)), 1.0));
}
