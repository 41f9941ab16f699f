#define LATTICE drawq_textures[0]

DRAWQ_MATERIAL {
    vec2 bay;  // Metres that one copy of the texture covers.
    vec2 unused;
} lattice;

void main() {
    vec3 n = normalize(normal);
    n = faceforward(n, world - view.eye, n);
    drawq_output(vec4(seen(paint.rgb * diffuse(n, sunshine(n))), 1.0));
    // Last, since the shadow's gradients would be undefined after it.
    if (textureLod(LATTICE, wall / lattice.bay, 0.0).a < 0.5) discard;
}
