// Why each call of a frame exists, and what would remove it. See explain.hpp.
#ifndef DRAWQ_C_EXPLAIN_H
#define DRAWQ_C_EXPLAIN_H

#include "drawq/c/frame.h"

#ifdef __cplusplus
extern "C" {
#endif

/// It refers to nothing, so it may outlive its frame.
typedef struct drawq_explanation drawq_explanation;

/// Call it between the end of a frame that has the option `explain` and its next begin.
DRAWQ_API drawq_status drawq_explain(const drawq_frame* frame, drawq_explanation** explanation,
                                     drawq_error* error);

typedef struct drawq_names {
    const char* const* names;
    size_t count;
} drawq_names;

/// What an explanation calls the numbers of a `drawq_plan_input`.
typedef struct drawq_plan_names {
    drawq_names states;
    drawq_names textures;
    drawq_names draws;
} drawq_plan_names;

/// For users of the planner alone. `options` and `names` may be null.
DRAWQ_API drawq_status drawq_explain_plan(const drawq_plan_input* input, const drawq_plan_options* options,
                                          const drawq_plan_names* names, drawq_explanation** explanation,
                                          drawq_error* error);
DRAWQ_API void drawq_explanation_destroy(drawq_explanation* explanation);

// A summary for a terminal, and everything as JSON. The text lasts as long as the explanation.
DRAWQ_API drawq_status drawq_explanation_text(drawq_explanation* explanation, const char** text,
                                              drawq_error* error);
DRAWQ_API drawq_status drawq_explanation_json(drawq_explanation* explanation, const char** json,
                                              drawq_error* error);

#ifdef __cplusplus
}
#endif

#endif
