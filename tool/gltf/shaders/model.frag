vec3 from_srgb(vec3 color) {
    return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), greaterThan(color, vec3(0.04045)));
}

vec3 to_srgb(vec3 color) {
    return mix(color * 12.92, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, greaterThan(color, vec3(0.0031308)));
}

// On the side that is seen. The face gives it where the vertices have none.
vec3 seen_normal() {
    vec3 face = cross(normalize(dFdx(view_position)), normalize(dFdy(view_position)));
    if (dot(view_normal, view_normal) > 1e-12) return normalize(gl_FrontFacing ? view_normal : -view_normal);
    bool is_orthographic = view.clip_from_view[3][3] == 1.0;
    vec3 to_eye = is_orthographic ? vec3(0.0, 0.0, 1.0) : -view_position;
    if (!(dot(face, face) > 0.0)) return normalize(to_eye);
    return normalize(dot(face, to_eye) < 0.0 ? -face : face);
}

// Sky and ground, the main light, and a weak lamp at the camera so that no side is flat.
vec3 light_on(vec3 normal) {
    float upward = dot(normal, view.view_from_world[1].xyz);
    vec3 main_light = view.light_color.rgb * max(dot(normal, view.to_light.xyz), 0.0);
    return 0.24 + 0.1 * upward + 0.6 * main_light + 0.18 * max(normal.z, 0.0);
}

void main() {
    vec4 texel = texture(drawq_textures[0], uvs.xy);
    if (surface.premultiplied > 0.0 && texel.a > 0.0) texel.rgb = min(texel.rgb / texel.a, 1.0);
    vec3 glow = surface.emissive.rgb * from_srgb(texture(drawq_textures[1], uvs.zw).rgb);
    vec3 light = light_on(seen_normal());
    vec3 color = tint.rgb * from_srgb(texel.rgb) * (surface.lit > 0.0 ? light : vec3(1.0)) + glow;
    float alpha = clamp(tint.a * texel.a, 0.0, 1.0);
#ifdef MASKED
    // Interpolation may leave an alpha that equals the cutoff a hair below it.
    if (alpha < surface.alpha_cutoff - 1e-6) discard;
#endif
    if (surface.blended == 0.0) alpha = 1.0;
    drawq_output(vec4(to_srgb(clamp(color, 0.0, 1.0)) * alpha, alpha));
}
