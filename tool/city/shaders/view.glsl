// ViewUniforms in camera.hpp.
DRAWQ_VIEW {
    mat4 clip_from_world;
    mat4 shadow_from_world;
    mat4 ray_from_clip;
    vec3 eye;
    float time;
    vec3 sun;
    float unused;
} view;
