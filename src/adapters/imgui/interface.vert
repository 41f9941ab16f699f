layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;
layout(location = 3) in vec2 in_clip;
layout(location = 4) in uint slot;

DRAWQ_VIEW { vec4 units_to_clip; } view;  // Scale, then offset.

void main() {
    uv_and_clip = vec4(uv, in_clip);
    tint = color;
    texture_slot = slot;
    drawq_position(vec4(position * view.units_to_clip.xy + view.units_to_clip.zw, 0.0, 1.0));
}
