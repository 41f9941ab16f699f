DRAWQ_PASS_TEXTURE_0(sampler2DArrayShadow);
#define SHADOW_MAP drawq_pass_texture_0

// How much of the sun reaches this point. Past the last cascade it goes by height alone.
float sunshine(vec3 n) {
    float away = (view.clip_from_world * vec4(world, 1.0)).w;
    int cascade = int(away > view.cascade_ends.x) + int(away > view.cascade_ends.y);
    // Lifting the point by about a texel keeps a surface from shading itself.
    vec3 lifted = world + view.shadow_texels[cascade] * (1.1 * n + 0.6 * view.sun);
    vec3 clip = (view.shadow_from_world[cascade] * vec4(lifted, 1.0)).xyz;
    float lit = texture(SHADOW_MAP, vec4(0.5 + vec2(0.5, -0.5) * clip.xy, float(cascade), min(clip.z, 1.0)));
    float beyond = max(smoothstep(0.85, 1.0, away / view.cascade_ends.z),
                       smoothstep(0.99, 1.0, max(abs(clip.x), abs(clip.y))));
    return mix(lit, smoothstep(0.0, 24.0, world.y), beyond);
}

vec3 diffuse(vec3 n, float sun) {
    vec3 sky = mix(vec3(0.20, 0.17, 0.19), vec3(0.26, 0.35, 0.56), 0.5 + 0.5 * n.y);
    // Less of the sky is seen from the foot of a wall.
    float open = mix(0.5 + 0.5 * smoothstep(4.0, 34.0, world.y), 0.9, abs(n.y));
    return sky * open + sunlight * sun * max(dot(n, view.sun), 0.0);
}

vec3 mirrored(vec3 ray, vec3 n, float sun) {
    vec3 bounced = reflect(ray, n);
    float glint = pow(max(dot(bounced, view.sun), 0.0), 24.0);
    return sky_color(vec3(bounced.x, abs(bounced.y), bounced.z)) + sunlight * sun * glint;
}

// How much light gets through the haze, which thickens with distance and lies low.
float clarity() {
    float lift = 1.0 + max(abs(view.eye.y) - 200.0, 0.0) / 900.0;
    float thickness = distance(world, view.eye) / (3200.0 * lift) * (0.65 + 0.35 * exp(-world.y / 90.0));
    return exp(-1.35 * thickness * thickness);
}

vec3 seen(vec3 light) {
    return stored(mix(haze_color(normalize(world - view.eye)), light, clarity()));
}

// How much of this pixel lies within `half_width` of a whole number. It tends to the mean when far away.
float stripes(float x, float half_width) {
    float blur = max(fwidth(x), 0.0001);
    float inside = (half_width - abs(fract(x + 0.5) - 0.5)) / blur + 0.5;
    float sharp = clamp(inside, 0.0, min(2.0 * half_width / blur, 1.0));
    return mix(sharp, 2.0 * half_width, smoothstep(0.3, 0.8, blur));
}
