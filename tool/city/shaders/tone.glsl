// From linear light to what a screen shows: a filmic curve, then gamma 2.
vec3 tone_mapped(vec3 light) {
    vec3 x = 0.8 * light;
    return sqrt(clamp(x * (2.5 * x + 0.06) / (x * (2.4 * x + 0.65) + 0.16), 0.0, 1.0));
}
