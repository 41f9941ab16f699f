DRAWQ_VIEW { vec2 size; } view;

// A record is one word: the column of a pixel in the top row, and its colour.
void main() {
    uvec4 record = drawq_data(drawq_vertex() >> 2);
    uv = vec2((drawq_vertex() >> 1) & 1, drawq_vertex() & 1);
    vec2 place = (vec2(record.x, 0) + uv) / view.size;
    drawq_position(vec4(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 0.5, 1.0));
    tint = vec4(record.yzw, 1.0);
    slot = 0u;
}
