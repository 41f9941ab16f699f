// Makes a sprite's record from a quad of a chunk, just as placement.hpp does on the CPU. sprite_record.vert
// comes next, and reads that record in place of the frame's data.

layout(location = 0) in uint chunk_vertex;    // Four times the number of the quad, plus the corner.
layout(location = 1) in uint chunk_instance;  // The slot, then a byte each for the first quad and the end.

DRAWQ_MATERIAL {
    vec4 axes;
    vec4 camera_axes;
    vec4 origins;
    vec4 window;
    uvec4 color;
    uvec4 is_nearest;
} chunk;

uvec4 chunk_record[3];

uvec2 chunk_shorts(uvec4 values) {
    return values.xz | (values.yw << 16);
}

void chunk_transform(inout vec4 x, inout vec4 y, vec4 axes, vec2 origin) {
    vec4 new_x = axes.x * x + axes.z * y + origin.x;
    y = axes.y * x + axes.w * y + origin.y;
    x = new_x;
}

// See place_upright. `texels` is the area's size along the surface's axes.
void chunk_place_upright(vec4 place, vec2 texels) {
    vec4 snapped = ceil(place - 0.5);
    vec4 whole = vec4(min(snapped.xy, snapped.zw), max(snapped.xy, snapped.zw));
    vec2 extent = whole.zw - whole.xy;
    vec4 shift = snapped - place;
    bool is_nearest = chunk.is_nearest.x != 0u;
    vec2 zoom = is_nearest ? min(floor(extent / max(texels, 1.0) + 0.5), 16.0) : vec2(1.0);
    bvec2 is_even = is_nearest ? lessThan(abs(shift.xy - shift.zw), vec2(1.0 / 64.0))
                               : equal(abs(shift.xy) + abs(shift.zw), vec2(0.0));
    bvec2 is_whole = equal(zoom * texels, extent);
    bool is_aligned = ((is_even.x && is_whole.x) || texels.x == 1.0) && ((is_even.y && is_whole.y) || texels.y == 1.0);
    chunk_record[0] = floatBitsToUint(is_aligned ? snapped : place);
    chunk_record[1] = uvec4(chunk_shorts(uvec4(clamp(whole, chunk.window.xyxy, chunk.window.zwzw))), 0u, 0u);
}

#define drawq_vertex() int(chunk_vertex & 3u)
#define drawq_data(word) chunk_record[word]
#define main chunk_draw_record
