// Facade in state.cpp.
DRAWQ_MATERIAL {
    vec3 glass;
    float gloss;
    vec2 bay;   // Metres from one window to the next.
    vec2 pane;  // The part of that which is glass.
} facade;
// Rooms in animation.hpp.
DRAWQ_RANGE_0 { uvec4 lamps[256]; } rooms;

void main() {
    vec3 n = normalize(normal);
    float sun = sunshine(n);
    vec3 light = diffuse(n, sun);
    vec2 grid = wall / facade.bay;
    float upright = step(n.y, 0.5);
    float column = stripes(grid.x + 0.5, 0.5 * facade.pane.x);
    float window = upright * column * stripes(grid.y + 0.5, 0.5 * facade.pane.y);

    uvec2 cell = uvec2(grid + 512.0);
    uint room = (cell.x * 7919u + cell.y * 104729u + seed * 31337u) * 2654435761u;
    room = (room ^ room >> 15u) * 2246822519u;
    vec2 lamp = vec2(rooms.lamps[room >> 24u].xy) / 255.0;
    vec3 glow = lamp.x * mix(vec3(1.9, 0.7, 0.13), vec3(1.7, 1.05, 0.4), lamp.y);

    // No pane is quite flat, so each mirrors a little more or less.
    float gloss = facade.gloss * (0.8 + 0.4 * float(room >> 16u & 255u) / 255.0);
    vec3 sky = mirrored(normalize(world - view.eye), n, sun) * (0.3 + 0.7 * smoothstep(0.0, 190.0, world.y));
    float direct = sun * max(dot(n, view.sun), 0.0);
    vec3 sheen = (0.02 + 0.15 * gloss * (facade.glass + facade.glass.g)) * direct * sunlight;
    vec3 pane = facade.glass * gloss * sky + sheen + glow * (1.0 - 0.7 * direct);
    vec3 masonry = mix(0.3 * paint.rgb + 0.07, paint.rgb, upright) * light;
    drawq_output(vec4(seen(mix(masonry, pane, window)), 1.0));
}
