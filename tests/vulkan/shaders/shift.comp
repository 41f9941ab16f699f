layout(local_size_x = 4) in;

DRAWQ_DISPATCH { vec2 by; } shift;
DRAWQ_STORAGE(0) Corners { vec2 corners[]; };

void main() {
    corners[gl_GlobalInvocationID.x] += shift.by;
}
