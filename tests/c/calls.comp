layout(local_size_x = 1) in;
DRAWQ_DISPATCH { uvec4 counts; } given;
DRAWQ_STORAGE(0) Calls { uint words[]; };

void main() {
    words[0] = given.counts.x;
    words[1] = given.counts.y;
}
