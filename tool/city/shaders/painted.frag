void main() {
    vec3 n = normalize(normal);
    drawq_output(vec4(seen(paint.rgb * (diffuse(n, sunshine(n)) + paint.a)), 1.0));
}
