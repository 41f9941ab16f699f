layout(local_size_x = 1) in;

DRAWQ_TEXTURE_0(sampler2D);
DRAWQ_IMAGE(0, rgba8) writeonly image2D swizzled;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    imageStore(swizzled, at, textureLod(drawq_texture_0, (vec2(at) + 0.5) / 2.0, 0.0).brga);
}
