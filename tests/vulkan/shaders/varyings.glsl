DRAWQ_VARYING(0) vec2 uv;
DRAWQ_FLAT(1) vec4 tint;
DRAWQ_FLAT(2) uint slot;
