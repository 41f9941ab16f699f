DRAWQ_VARYING(0) vec2 within;  // From -1 to 1 across the square.
DRAWQ_FLAT(1) vec4 square;
DRAWQ_FLAT(2) vec4 color;
