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
    float is_hdr;
} view;
