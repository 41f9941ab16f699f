layout(local_size_x = 2) in;

DRAWQ_DISPATCH { float factor; } job;
DRAWQ_STORAGE(0) Source { float source[]; };
DRAWQ_STORAGE(1) Scaled { float scaled[]; };

void main() {
    scaled[gl_GlobalInvocationID.x] = source[gl_GlobalInvocationID.x] * job.factor;
}
