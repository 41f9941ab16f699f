// The scene of picture_test.c, drawn from C++.
#ifndef DRAWQ_TESTS_C_ORACLE_H
#define DRAWQ_TESTS_C_ORACLE_H

#include <drawq/drawq.h>

#define SCENE_SIDE 128

#ifdef __cplusplus
extern "C" {
#endif

/// `art` is 8 by 8 pixels. It gives the number of calls, or 0 for a failure.
uint64_t draw_scene_from_cpp(drawq_gl_api api, const drawq_color* art, drawq_color* picture);

#ifdef __cplusplus
}
#endif

#endif
