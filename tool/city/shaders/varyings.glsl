DRAWQ_VARYING(0) vec3 world;
DRAWQ_VARYING(1) vec3 normal;
DRAWQ_VARYING(2) vec2 wall;  // Metres along the face from its middle, and up from the object's foot.
DRAWQ_FLAT(3) vec4 paint;    // Linear colour, and how much it glows.
DRAWQ_FLAT(4) uint seed;
