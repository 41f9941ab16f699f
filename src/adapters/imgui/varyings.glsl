DRAWQ_VARYING(0) vec4 uv_and_clip;  // The second half runs from -1 to 1 across the clip.
DRAWQ_VARYING(1) vec4 tint;
DRAWQ_FLAT(2) uint texture_slot;
