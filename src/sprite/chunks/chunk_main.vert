// The last part of the vertex stage for chunks. chunk_store.cpp writes the texels that it reads.
#undef main

void main() {
    uint quad = chunk_vertex >> 2;
    ivec2 at = ivec2(((chunk_instance & 15u) * 32u + quad) * 3u, (chunk_instance & 0xFFFFu) >> 4);
    vec4 x = texelFetch(drawq_textures[1], at, 0);
    vec4 y = texelFetch(drawq_textures[1], at + ivec2(1, 0), 0);
    uvec4 rest = uvec4(texelFetch(drawq_textures[1], at + ivec2(2, 0), 0));
    chunk_transform(x, y, chunk.axes, chunk.origins.xy);
    chunk_transform(x, y, chunk.camera_axes, chunk.origins.zw);

    uvec4 edges = rest & 0xFFFFu;
    uvec4 color = ((rest >> 16) * chunk.color + 127u) / 255u;
    uint flags = chunk.is_nearest.x != 0u ? nearest_flag : 0u;
    bool is_upright = vec4(x.xy, y.xz) == vec4(x.zw, y.yw);
    if (is_upright || vec4(y.xy, x.xz) == vec4(y.zw, x.yw)) {
        vec2 texels = vec2(edges.zw) - vec2(edges.xy);
        chunk_place_upright(vec4(x.x, y.x, x.w, y.w), is_upright ? texels : texels.yx);
        if (!is_upright) flags |= on_its_side_flag;
    } else {
        chunk_record[0] = floatBitsToUint(x);
        chunk_record[1] = floatBitsToUint(y);
        flags |= turned_form;
    }
    chunk_record[2] = uvec4(chunk_shorts(edges), color.r | color.g << 8 | color.b << 16 | color.a << 24, flags);
    chunk_draw_record();

    bool is_asked_for = quad >= ((chunk_instance >> 16) & 0xFFu) && quad < (chunk_instance >> 24);
    bool is_in_view = any(greaterThan(x, chunk.window.xxxx)) && any(greaterThan(y, chunk.window.yyyy)) &&
                      any(lessThan(x, chunk.window.zzzz)) && any(lessThan(y, chunk.window.wwww));
    if (!is_asked_for || !is_in_view) drawq_position(vec4(-2.0, -2.0, 0.0, 1.0));
}
