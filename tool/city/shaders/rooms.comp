// Switches the lamps in the rooms. `light_rooms` in animation.cpp does the same where there is no compute,
// and both keep to integers so that they agree exactly.
layout(local_size_x = 64) in;

DRAWQ_DISPATCH { uvec4 tick; } job;
DRAWQ_STORAGE(0) Rooms { uvec4 lamps[]; };

uint scrambled(uint x) {
    x = (x ^ x >> 16u) * 0x45D9F3Bu;
    x = (x ^ x >> 16u) * 0x45D9F3Bu;
    return x ^ x >> 16u;
}

void main() {
    uint room = gl_GlobalInvocationID.x;
    uint mood = scrambled(room + 256u * ((job.tick.x + room) / 256u) + 1u);
    lamps[room] = uvec4(mood % 11u == 0u ? 64u + (mood >> 8u) % 192u : 0u, mood >> 24u, 0u, 0u);
}
