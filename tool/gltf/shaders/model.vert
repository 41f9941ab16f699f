layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec4 in_uvs;
layout(location = 3) in vec4 in_color;
layout(location = 4) in vec4 in_row_0;
layout(location = 5) in vec4 in_row_1;
layout(location = 6) in vec4 in_row_2;

// The inverse transpose is the matrix of cofactors over the determinant, of which only the sign matters here.
void transform(mat3x4 rows, inout vec3 position, inout vec3 normal) {
    position = vec4(position, 1.0) * rows;
    mat3 cofactors = mat3(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz),
                          cross(rows[0].xyz, rows[1].xyz));
    normal = normal * cofactors;
    float largest = max(max(abs(normal.x), abs(normal.y)), max(abs(normal.z), 1e-30));
    normal /= dot(rows[0].xyz, cofactors[0]) < 0.0 ? -largest : largest;
}

#ifdef DEFORMED
layout(location = 7) in uvec4 in_joints;
layout(location = 8) in vec4 in_weights;
layout(location = 9) in uint in_first_delta;
layout(location = 10) in uint in_first_joint;
layout(location = 11) in uint in_first_weight;
layout(location = 12) in uint in_morph_targets;

const uint no_skin = 0xFFFFFFFFu;
const uint data_texture_width = 2048u;

ivec2 texel_of(uint index) {
    return ivec2(index % data_texture_width, index / data_texture_width);
}

vec4 pose(uint index) {
    return texelFetch(drawq_textures[2], texel_of(index), 0);
}

vec3 delta(uint index) {
    return texelFetch(drawq_textures[3], texel_of(in_first_delta + index), 0).xyz;
}

mat3x4 joint_rows(uint joint) {
    uint first = in_first_joint + 3u * joint;
    return mat3x4(pose(first), pose(first + 1u), pose(first + 2u));
}

void deform(inout vec3 position, inout vec3 normal) {
    for (uint target = 0u; target < in_morph_targets; ++target) {
        float weight = pose(in_first_weight + target).x;
        position += weight * delta(2u * target);
        normal += weight * delta(2u * target + 1u);
    }
    if (in_first_joint == no_skin) return;
    vec4 weights = in_weights / dot(in_weights, vec4(1.0));  // Rounding has left their sum a little off.
    transform(weights.x * joint_rows(in_joints.x) + weights.y * joint_rows(in_joints.y) +
              weights.z * joint_rows(in_joints.z) + weights.w * joint_rows(in_joints.w), position, normal);
}
#endif

void main() {
    vec3 position = in_position;
    vec3 normal = in_normal;
#ifdef DEFORMED
    deform(position, normal);
#endif
    transform(mat3x4(in_row_0, in_row_1, in_row_2), position, normal);

    view_position = (view.view_from_world * vec4(position, 1.0)).xyz;
    view_normal = mat3(view.view_from_world) * normal * inversesqrt(max(dot(normal, normal), 1e-12));
    uvs = vec4(vec4(in_uvs.xy, 1.0, 0.0) * surface.base_uv_rows,
               vec4(in_uvs.zw, 1.0, 0.0) * surface.emissive_uv_rows);
    tint = in_color * surface.base_color;
    drawq_position(view.clip_from_view * vec4(view_position, 1.0));
}
