// Draws, and the recorders that collect them. See recorder.hpp.
//
// A recorder keeps its first error, and finishing its pass reports that, so the statuses here may be ignored.
// They tell only of bad arguments and a lack of memory, and `DRAWQ_OK` does not say that a draw is valid.
#ifndef DRAWQ_C_RECORDER_H
#define DRAWQ_C_RECORDER_H

#include "drawq/c/tables.h"

#ifdef __cplusplus
extern "C" {
#endif

/// All the state of one draw.
typedef struct drawq_draw {
    drawq_pipeline_id pipeline;
    drawq_material_id material;
    drawq_geometry_id geometry;
    uint8_t stencil_reference;
    bool has_scissor;
    drawq_rect scissor;
} drawq_draw;

/// It belongs to its frame, and takes draws until its pass finishes. One thread uses it at a time.
typedef struct drawq_recorder drawq_recorder;

/// Copies `data`: whole instances or quads, as the pipeline's `feed` says.
DRAWQ_API drawq_status drawq_submit(drawq_recorder* recorder, uint64_t key, const drawq_draw* draw,
                                    const void* data, size_t size);

/// Any number of draws, of any kind. Each array holds `count` values.
typedef struct drawq_submissions {
    size_t count;
    const uint64_t* keys;
    const drawq_key128* keys128;  ///< In place of `keys`, for a bucket with a 128-bit layout.
    const drawq_draw* draws;
    bool shares_draw;  ///< `draws` is one value, for all of them.
    const void* data;
    size_t data_size;            ///< Of each draw.
    size_t data_stride;          ///< From one draw's data to the next's; 0 means `data_size`.
    const drawq_bounds* bounds;  ///< They count in a 2D bucket, and may be null.
    /// The data is not copied now, and must stay as it is until the pass's next finish or flush has returned.
    /// It needs 64-bit keys.
    bool borrows;
} drawq_submissions;

DRAWQ_API drawq_status drawq_submit_many(drawq_recorder* recorder, const drawq_submissions* submissions);

/// For a bucket with a `decode` loop, where the key is the whole draw.
DRAWQ_API drawq_status drawq_submit_keys(drawq_recorder* recorder, const uint64_t* keys, size_t count);

// A callback sorts like a draw, and runs among the calls. It may not finish passes or touch resources.
DRAWQ_API drawq_status drawq_submit_callback(drawq_recorder* recorder, uint64_t key, drawq_callback callback);
DRAWQ_API drawq_status drawq_submit_callback128(drawq_recorder* recorder, drawq_key128 key,
                                                drawq_callback callback);

/// Names the next draw in explanations. `bounds` may be null.
DRAWQ_API drawq_status drawq_label(drawq_recorder* recorder, const char* text, const drawq_bounds* bounds);
DRAWQ_API drawq_status drawq_count_culled(drawq_recorder* recorder, uint64_t draws);
/// Keeps an error of your own, so that the pass does not run.
DRAWQ_API drawq_status drawq_recorder_fail(drawq_recorder* recorder, drawq_status status,
                                           const char* message);

#ifdef __cplusplus
}
#endif

#endif
