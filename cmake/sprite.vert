// The vertex stage of a sprite shader that takes four drawq::sprite::QuadVertex a quad, and not records.
// Start from it to write an effect that moves vertices.

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texel;
layout(location = 2) in uvec4 edges;
layout(location = 3) in vec4 color;
layout(location = 4) in uint slot;

DRAWQ_VIEW { vec4 pixels_to_clip; } view;  // Scale, then offset.

DRAWQ_VARYING(0) vec2 sprite_uv;
DRAWQ_VARYING(1) vec4 sprite_color;
DRAWQ_FLAT(2) vec4 sprite_limits;
DRAWQ_FLAT(3) uint sprite_slot;

void main() {
    vec2 size = vec2(drawq_texture_size(slot));
    sprite_uv = texel / size;
    sprite_color = vec4(color.rgb * color.a, color.a);
    // Between the centres of the outermost texels, no filter reaches a neighbour in the atlas.
    vec4 centres = (vec4(edges) + vec4(0.5, 0.5, -0.5, -0.5)) / size.xyxy;
    sprite_limits = edges.z == 0u ? vec4(-1e30, -1e30, 1e30, 1e30) : centres;
    sprite_slot = slot;
    drawq_position(vec4(position * view.pixels_to_clip.xy + view.pixels_to_clip.zw, 0.0, 1.0));
}
