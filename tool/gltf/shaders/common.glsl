// What both stages of a model's shader see. Lighting is done in view space.

DRAWQ_VIEW {
    mat4 view_from_world;
    mat4 clip_from_view;
    vec4 to_light;
    vec4 light_color;
} view;

DRAWQ_MATERIAL {
    vec4 base_color;
    vec4 emissive;
    mat2x4 base_uv_rows;
    mat2x4 emissive_uv_rows;
    float alpha_cutoff;
    float blended;
    float lit;
    float premultiplied;
} surface;

DRAWQ_VARYING(0) vec3 view_position;
DRAWQ_VARYING(1) vec3 view_normal;
DRAWQ_VARYING(2) vec4 uvs;
DRAWQ_VARYING(3) vec4 tint;
