void main() {
    vec3 n = normalize(normal);
    vec3 ray = normalize(world - view.eye);
    float sun = sunshine(n);
    float grazing = 1.0 - abs(dot(ray, n));
    float frame = max(stripes(wall.x / 3.0, 0.04), stripes(wall.y / 3.0, 0.04));
    vec3 pane = paint.rgb * (mirrored(ray, n, sun) + 0.25 * diffuse(n, sun));
    float alpha = mix(0.36 + 0.55 * grazing * grazing, 1.0, frame);
    drawq_output(alpha * vec4(seen(mix(pane, 0.7 * diffuse(n, sun), frame)), 1.0));
}
