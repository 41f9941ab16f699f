// Vertex in meshes.hpp and Instance in town.hpp. Depth passes feed only these attributes.
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 joint_and_glow;
layout(location = 4) in vec3 origin;
layout(location = 5) in vec3 scale;
layout(location = 6) in vec2 heading;

vec3 posed(vec4 point) {
#ifdef RIGGED
    return (poses.joints[int(joint_and_glow.x)] * point).xyz;
#else
    return point.xyz;
#endif
}

vec3 turned(vec3 v) {
    return vec3(heading.x * v.x + heading.y * v.z, v.y, heading.x * v.z - heading.y * v.x);
}

vec3 placed() {
    return origin + turned(scale * posed(vec4(position, 1.0)));
}
