// A frame is passes; a pass is a view and buckets; a bucket is recorders. See frame.hpp.
#ifndef DRAWQ_C_FRAME_H
#define DRAWQ_C_FRAME_H

#include "drawq/c/layout.h"
#include "drawq/c/plan.h"
#include "drawq/c/recorder.h"
#include "drawq/c/sort.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct drawq_frame_options {
    drawq_batching batching;
    uint32_t texture_slots;  ///< The most textures in one call; 0 for what the device prefers.
    uint32_t max_quads;      ///< 0 for no cap.
    drawq_sort_method sort_method;
    bool reuse_order;
    bool explain;  ///< Keep what `drawq_explain` needs.
    bool color_by_batch;
    bool gpu_times;
    drawq_jobs jobs;
    const drawq_color* batch_colors;  ///< They are not copied, and must last while frames use them.
    size_t batch_color_count;
} drawq_frame_options;

/// It reuses its memory: a frame with no more than an earlier one allocates nothing. Use the frames of one
/// back end from one thread at a time; only their recorders are for other threads.
typedef struct drawq_frame drawq_frame;
// These belong to their frame, and are valid until it next begins.
typedef struct drawq_pass drawq_pass;
typedef struct drawq_bucket drawq_bucket;

/// `options` and `allocator` may be null.
DRAWQ_API drawq_status drawq_frame_create(drawq_backend* backend, const drawq_frame_options* options,
                                          const drawq_allocator* allocator, drawq_frame** frame,
                                          drawq_error* error);
DRAWQ_API void drawq_frame_destroy(drawq_frame* frame);
/// They count from the next begin, but new `jobs` at once.
DRAWQ_API drawq_status drawq_frame_set_options(drawq_frame* frame, const drawq_frame_options* options,
                                               drawq_error* error);

/// A failure of the back end is reported by the passes and by `drawq_frame_end`.
DRAWQ_API drawq_status drawq_frame_begin(drawq_frame* frame, drawq_error* error);
/// Finishes the passes that are still open, and gives the frame's first error.
DRAWQ_API drawq_status drawq_frame_end(drawq_frame* frame, drawq_error* error);
DRAWQ_API drawq_status drawq_frame_reserve(drawq_frame* frame, size_t draws, size_t bytes,
                                           drawq_error* error);
DRAWQ_API drawq_status drawq_frame_trim(drawq_frame* frame, drawq_error* error);

typedef struct drawq_view {
    drawq_target target;
    drawq_size size;        ///< Of the whole target.
    drawq_rect viewport;    ///< Zeros mean all of it.
    drawq_material shared;  ///< What all the draws of the pass read, such as the camera and shadow maps.
} drawq_view;

enum { DRAWQ_MAX_COLORS = 4 };

/// What is neither cleared nor discarded is kept. A tile-based GPU need not load or store what is discarded.
typedef struct drawq_color_actions {
    bool clears;
    float value[4];
    bool discards_before;
    bool discards_after;
} drawq_color_actions;

typedef struct drawq_depth_actions {
    bool clears_depth;
    float depth;
    bool clears_stencil;
    uint8_t stencil;
    bool discards_before;
    bool discards_after;
} drawq_depth_actions;

/// The load and store actions of a pass.
typedef struct drawq_actions {
    drawq_color_actions colors[DRAWQ_MAX_COLORS];
    drawq_depth_actions depth;
} drawq_actions;

/// A function of yours that may fail. It may write a message into `error`, or pass it on to drawq's
/// functions.
typedef drawq_status (*drawq_hook)(void* user, drawq_error* error);

typedef struct drawq_pass_desc {
    const char* name;
    drawq_view view;
    drawq_actions actions;
    drawq_hook
        begin;  ///< For copies and dispatches, before the pass is bound. If it fails, the pass does not run.
    drawq_hook end;
    void* user;
} drawq_pass_desc;

DRAWQ_API drawq_status drawq_frame_add_pass(drawq_frame* frame, const drawq_pass_desc* desc,
                                            drawq_pass** pass, drawq_error* error);
/// Hands the pass to the back end now. Passes run in the order that they finish.
DRAWQ_API drawq_status drawq_pass_finish(drawq_pass* pass, drawq_error* error);
/// Hands over what is recorded so far, and stays open.
DRAWQ_API drawq_status drawq_pass_flush(drawq_pass* pass, drawq_error* error);

typedef uint8_t drawq_order;
enum {
    DRAWQ_ORDER_BY_KEY,
    DRAWQ_ORDER_BY_COMPARATOR,
    DRAWQ_ORDER_AS_SUBMITTED,
};

/// A draw as a comparator sees it. A 64-bit key is in `key.low`.
typedef struct drawq_recorded_draw {
    drawq_key128 key;
    drawq_draw draw;
    const void* data;
    size_t size;
} drawq_recorded_draw;

typedef struct drawq_bucket_desc {
    const char* name;
    /// Null means 64 plain bits. It is not copied, and must last until the frame next begins or is destroyed.
    const drawq_layout* layout;
    drawq_order order;
    uint32_t recorders;  ///< Up to 4,096; 0 means 1.
    bool is_2d;          ///< Draws come with bounds and are painted in order, so they may be reordered.
    bool (*less)(void* user, const drawq_recorded_draw* a, const drawq_recorded_draw* b);
    /// Makes a bucket of keys alone. It gets them in order, and submits the draws that they stand for.
    void (*decode)(void* user, const uint64_t* keys, size_t count, drawq_recorder* out);
    void* user;
} drawq_bucket_desc;

/// Buckets are drawn in the order that they were added. `desc` may be null.
DRAWQ_API drawq_status drawq_pass_add_bucket(drawq_pass* pass, const drawq_bucket_desc* desc,
                                             drawq_bucket** bucket, drawq_error* error);
/// Any thread may ask. An index past the last makes the pass fail, and a null bucket gives null.
DRAWQ_API drawq_recorder* drawq_bucket_recorder(drawq_bucket* bucket, size_t index);

/// Draws that were sorted, batched and encoded once, for any later pass of the same back end.
typedef struct drawq_kept drawq_kept;

/// Finishes the pass without drawing it.
DRAWQ_API drawq_status drawq_pass_keep(drawq_pass* pass, drawq_kept** kept, drawq_error* error);
/// Draws them with this pass's view, in the place of one more bucket.
DRAWQ_API drawq_status drawq_pass_add_kept(drawq_pass* pass, const drawq_kept* kept, drawq_error* error);
/// On the frame's thread, at any time.
DRAWQ_API void drawq_kept_destroy(drawq_kept* kept);

/// Of the passes that have run since the frame began. See options.hpp.
typedef struct drawq_stats {
    uint64_t submitted;
    uint64_t culled;
    uint64_t batches;
    uint64_t draw_calls;
    uint64_t vertices;
    uint64_t pipeline_changes;
    uint64_t texture_binds;
    uint64_t data_bytes;
    uint64_t hidden;
    uint64_t shaded_pixels;
    uint64_t view_pixels;
    uint64_t copies;
    double sort_ms;
    double batch_ms;
    double encode_ms;
    double execute_ms;
    uint64_t gpu_pass_count;  ///< With `gpu_times`, the passes of the latest frame that the GPU has finished.
    uint64_t gpu_frames_ago;
} drawq_stats;

/// Zeros for a null frame.
DRAWQ_API drawq_stats drawq_frame_stats(const drawq_frame* frame);

typedef struct drawq_pass_time {
    const char* name;  ///< It need not end with a zero, and is valid until the frame next ends.
    size_t name_size;
    double gpu_ms;
} drawq_pass_time;

/// `index` is below `gpu_pass_count`.
DRAWQ_API drawq_status drawq_frame_gpu_time(const drawq_frame* frame, size_t index, drawq_pass_time* time,
                                            drawq_error* error);

#ifdef __cplusplus
}
#endif

#endif
