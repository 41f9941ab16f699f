layout(local_size_x = 1) in;

DRAWQ_IMAGE(0, r32f) readonly image2D larger;
DRAWQ_IMAGE(1, r32f) writeonly image2D smaller;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    vec4 most = vec4(0.0);
    for (int i = 0; i < 4; ++i) most = max(most, imageLoad(larger, 2 * at + ivec2(i & 1, i >> 1)));
    imageStore(smaller, at, most);
}
