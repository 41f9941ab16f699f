layout(location = 2) in vec3 facing;
layout(location = 3) in vec4 color;  // Alpha says how much of the tint applies.
layout(location = 7) in vec4 tint;   // Alpha is a random number.

void main() {
    world = placed();
    drawq_position(view.clip_from_world * vec4(placed(), 1.0));
    vec3 outward = normalize(posed(vec4(facing, 0.0)) / scale);
    normal = turned(outward);
    vec3 local = scale * position;
    wall = vec2(dot(local.xz, vec2(outward.z, -outward.x)), local.y);
    vec3 tinted = color.rgb * mix(vec3(1.0), tint.rgb, color.a);
    paint = vec4(tinted * tinted, joint_and_glow.y);
    seed = uint(tint.a * 255.0 + 0.5) + 256u * uint(int(floor(4.3 * facing.x + 2.1 * facing.z + 8.01)));
}
