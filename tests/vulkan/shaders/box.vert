DRAWQ_VIEW { vec2 size; } view;

layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 box_area;
layout(location = 2) in vec4 box_tint;
layout(location = 3) in uint box_slot;

void main() {
    vec2 place = (box_area.xy + corner * box_area.zw) / view.size;
    drawq_position(vec4(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 0.5, 1.0));
    uv = corner;
    tint = box_tint;
    slot = box_slot;
}
