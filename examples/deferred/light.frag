DRAWQ_PASS_TEXTURE_0(sampler2D);  // Albedo.
DRAWQ_PASS_TEXTURE_1(sampler2D);  // Normals.
DRAWQ_PASS_TEXTURE_2(sampler2D);  // Depth.

void main() {
    ivec2 texel = ivec2(drawq_pixel());
    vec3 albedo = texelFetch(drawq_pass_texture_0, texel, 0).rgb;
    vec3 normal = 2.0 * texelFetch(drawq_pass_texture_1, texel, 0).xyz - 1.0;
    float height = 100.0 * (1.0 - texelFetch(drawq_pass_texture_2, texel, 0).r);
    vec3 to_light = square.xyz - vec3(drawq_pixel(), height);
    float reach = max(1.0 - length(to_light) / square.w, 0.0);
    drawq_output(vec4(albedo * color.rgb * reach * reach * max(dot(normal, normalize(to_light)), 0.0), 1.0));
}
