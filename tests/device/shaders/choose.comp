layout(local_size_x = 1) in;

DRAWQ_DISPATCH { uint wanted; } job;
DRAWQ_STORAGE(0) Calls { uint calls[]; };
DRAWQ_STORAGE(1) Instances { uint instances[]; };

// Writes a green unit square for each bit that is set, and a call for them after four bytes of padding.
void main() {
    uint count = 0u;
    for (uint bit = 0u; bit < 4u; ++bit) {
        if ((job.wanted >> bit & 1u) == 0u) continue;
        instances[3u * count] = floatBitsToUint(float(bit));
        instances[3u * count + 1u] = 0u;
        instances[3u * count + 2u] = 0xFF00FF00u;
        ++count;
    }
    calls[1] = 6u;
    calls[2] = count;
}
