// Roads run along every multiple of `block` metres.
DRAWQ_MATERIAL {
    float block;
    float crossings;  // 0 on a bridge.
    vec2 unused;
} street;

float band(float x, float half_width) {
    return stripes(x / street.block, half_width / street.block);
}

// The paint on a road whose middle is at `across` = 0.
float markings(float across, float along) {
    float junction = street.crossings * band(along, 10.5);
    float crossing = (junction - street.crossings * band(along, 7.5)) * band(across, 6.2);
    float zebra = crossing * stripes(across / 1.4, 0.25);
    float dashes = (band(across - 3.4, 0.13) + band(across + 3.4, 0.13)) * stripes(along / 8.0, 0.22);
    return zebra + (1.0 - junction) * (band(across, 0.22) + dashes);
}

void main() {
    vec3 n = normalize(normal);
    float road = max(band(world.x, 7.0), street.crossings * band(world.z, 7.0));
    float pavement = max(band(world.x, 11.0), band(world.z, 11.0));
    float lines = markings(world.x, world.z) + street.crossings * markings(world.z, world.x);
    vec3 ground = mix(vec3(0.17, 0.16, 0.15), vec3(0.33, 0.30, 0.28), pavement);
    ground = mix(mix(ground, vec3(0.065, 0.066, 0.075), road), vec3(0.75), lines);
    vec3 color = mix(paint.rgb, ground, step(0.5, n.y));
    drawq_output(vec4(seen(color * diffuse(n, sunshine(n))), 1.0));
}
