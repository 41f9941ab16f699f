// drawq for C99, and for every language that can call C. Link drawq::c.
//
// Each function calls the C++ function of the like name, whose header says what it does. These headers say
// how the two differ. The rules that hold everywhere are at the top of c/base.h.
#ifndef DRAWQ_DRAWQ_H
#define DRAWQ_DRAWQ_H

#include "drawq/c/backend.h"
#include "drawq/c/base.h"
#include "drawq/c/canvas.h"
#include "drawq/c/cull.h"
#include "drawq/c/device.h"
#include "drawq/c/explain.h"
#include "drawq/c/frame.h"
#include "drawq/c/gl.h"
#include "drawq/c/layout.h"
#include "drawq/c/pipeline.h"
#include "drawq/c/plan.h"
#include "drawq/c/recorder.h"
#include "drawq/c/sort.h"
#include "drawq/c/sprite.h"
#include "drawq/c/tables.h"
#include "drawq/c/vulkan.h"

#endif
