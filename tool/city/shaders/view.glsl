// ViewUniforms in camera.hpp.
DRAWQ_VIEW {
    mat4 clip_from_world;
    mat4 ray_from_clip;
    mat4 shadow_from_world[3];
    vec4 cascade_ends;
    vec4 shadow_texels;
    vec3 eye;
    float time;
    vec3 sun;
    // 1 or 0. Mix by it: Mesa 22.3's lavapipe may compile, and leak, a shader that branches on it in every frame.
    float is_hdr;
} view;
