DRAWQ_VARYING(0) vec2 clip;

// The height of a range of hills, as a slope from the eye. It joins up behind the camera.
float ridge(vec3 ray, float radius, float height) {
    vec2 around = normalize(ray.xz + 0.00001) * radius;
    return height * (textureLod(NOISE, around, 0.0).b - 0.22);
}

void main() {
    vec3 ray = normalize((view.ray_from_clip * vec4(clip, 0.0, 1.0)).xyz);
    vec3 haze = haze_color(ray);
    vec3 color = sky_color(ray) + 8.0 * sunlight * smoothstep(0.9996, 0.9998, dot(ray, view.sun));

    vec2 overhead = ray.xz / (abs(ray.y) + 0.09) * vec2(0.1, 0.13) + 0.0015 * view.time;
    float cloud = textureLod(NOISE, overhead, 0.0).b;
    float sunward = textureLod(NOISE, overhead + 0.012 * view.sun.xz, 0.0).b;
    float lit = smoothstep(-0.05, 0.06, cloud - sunward);
    vec3 lining = mix(vec3(0.42, 0.31, 0.40), vec3(0.95, 0.42, 0.2) + 0.7 * haze, lit);
    color = mix(color, lining, 0.9 * smoothstep(0.46, 0.64, cloud) * smoothstep(0.015, 0.09, ray.y));

    vec3 hills = haze * mix(vec3(1.0), vec3(0.60, 0.66, 0.84), smoothstep(-0.004, 0.03, ray.y));
    color = mix(color, mix(color, hills, 0.55), smoothstep(0.0, 0.0006, ridge(ray, 0.37, 0.11) - ray.y));
    color = mix(color, hills, smoothstep(0.0, 0.0006, ridge(ray, 0.61, 0.06) - ray.y));
    drawq_output(vec4(stored(color), 1.0));
}
