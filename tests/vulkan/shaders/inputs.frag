// The sum of one input of each kind that the plain layout lacks.
DRAWQ_TEXTURE_0(sampler2DArray);
DRAWQ_PASS_TEXTURE_0(sampler2D);
DRAWQ_PASS_RANGE_0 { uint from_range; };
DRAWQ_STORAGE(0) Own { uint from_material; };
DRAWQ_PASS_STORAGE_0 Shared { uint from_view; };

void main() {
    vec4 sampled = texture(drawq_texture_0, vec3(uv, 1.0)) + texture(drawq_pass_texture_0, uv);
    drawq_output(sampled + unpackUnorm4x8(from_range + from_material + from_view));
}
