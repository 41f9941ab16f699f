layout(location = 0) in vec3 position;
DRAWQ_VARYING(0) vec2 clip;

void main() {
    clip = position.xy;
    drawq_position(vec4(position.xy, 0.999999, 1.0));
}
