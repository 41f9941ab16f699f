DRAWQ_OUTPUT(1) vec4 normal;

// A ball seen from above. Depth 1 is the floor, and 0 is 100 pixels over it.
void main() {
    float rise = 1.0 - dot(within, within);
    if (rise <= 0.0) discard;
    drawq_output(color);
    normal = vec4(0.5 + 0.5 * vec3(within, sqrt(rise)), 1.0);
    gl_FragDepth = 1.0 - square.w * sqrt(rise) / 100.0;
}
