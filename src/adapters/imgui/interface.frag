void main() {
    vec4 color = tint * drawq_sample(texture_slot, uv_and_clip.xy);
    // Zeros leave the target as it is, and cost less than a discard.
    drawq_color = max(abs(uv_and_clip.z), abs(uv_and_clip.w)) < 1.0 ? color : vec4(0.0);
#ifdef INTERFACE_BY_BATCH
    // This would cost a software renderer a twelfth of every frame, so it has a shader of its own.
    drawq_output(drawq_color);
#endif
}
