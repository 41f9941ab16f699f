// The 2D batch planner, for any renderer. See plan.hpp.
#ifndef DRAWQ_C_PLAN_H
#define DRAWQ_C_PLAN_H

#include "drawq/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint8_t drawq_batching;
enum {
    DRAWQ_BATCHING_REORDER,   ///< A 2D draw joins an earlier batch if it passes nothing that it overlaps.
    DRAWQ_BATCHING_ADJACENT,  ///< Only neighbours share a call.
    DRAWQ_BATCHING_NONE,      ///< One call a draw. This defines the picture.
};

/// Why a batch began.
typedef uint8_t drawq_reason;
enum {
    DRAWQ_REASON_FIRST,
    DRAWQ_REASON_UNBATCHED,
    DRAWQ_REASON_STATE,
    DRAWQ_REASON_SLOTS_FULL,
    DRAWQ_REASON_OVERLAP,
    DRAWQ_REASON_CAP,
    DRAWQ_REASON_BARRIER,
};

/// A state that shares a call with nothing, but may be passed and pass others.
#define DRAWQ_STATE_ALONE 0xFFFFFFFEU
/// A state that shares a call with nothing and that nothing crosses.
#define DRAWQ_STATE_BARRIER 0xFFFFFFFFU

/// Each array holds `count` values, in painting order. All but `states` may be null.
typedef struct drawq_plan_input {
    size_t count;
    const uint32_t* states;      ///< Any numbers that are equal where draws can share a call.
    const drawq_bounds* bounds;  ///< Without them nothing is reordered.
    const uint32_t* textures;    ///< Any numbers.
    const uint32_t* quads;       ///< For `max_quads`.
    const drawq_bounds* opaque;  ///< What each draw paints over completely. Zeros are nothing.
} drawq_plan_input;

typedef struct drawq_plan_options {
    drawq_batching batching;
    uint32_t texture_slots;  ///< Up to 16; 0 means 1.
    uint32_t max_quads;      ///< 0 for no cap.
} drawq_plan_options;

typedef struct drawq_planned_batch {
    uint32_t first;  ///< In `order`.
    uint32_t count;
    drawq_reason reason;
} drawq_planned_batch;

/// Its arrays are valid until the planner's next call.
typedef struct drawq_plan {
    const drawq_planned_batch* batches;
    size_t batch_count;
    const uint32_t* order;  ///< Indices of the draws to make.
    size_t order_count;
    const uint8_t* slots;  ///< For each index of a draw, its slot. A batch's slots are numbered by first use.
    const uint32_t* hidden;  ///< Indices of the draws that opaque ones hide.
    size_t hidden_count;
} drawq_plan;

/// Use it from one thread at a time.
typedef struct drawq_planner drawq_planner;

/// `allocator` may be null.
DRAWQ_API drawq_status drawq_planner_create(const drawq_allocator* allocator, drawq_planner** planner,
                                            drawq_error* error);
DRAWQ_API void drawq_planner_destroy(drawq_planner* planner);
DRAWQ_API drawq_status drawq_planner_plan(drawq_planner* planner, const drawq_plan_input* input,
                                          const drawq_plan_options* options, drawq_plan* plan,
                                          drawq_error* error);
DRAWQ_API void drawq_planner_trim(drawq_planner* planner);

#ifdef __cplusplus
}
#endif

#endif
