// Poses in animation.hpp.
#define RIGGED
DRAWQ_RANGE_0 { mat4 joints[32]; } poses;
