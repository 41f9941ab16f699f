// Statuses, memory, jobs and plain values: what all of the C interface shares.
//
// A function that can fail gives a `drawq_status`, and its last argument is a `drawq_error` for the message,
// which may be null. What it makes goes to the argument before that, which is zero after a failure. A null
// pointer that is required, or a number that names no enumerator, is `DRAWQ_ERROR_INVALID_ARGUMENT`.
//
// A struct of zeros means the defaults, unless its comment says otherwise, and so does a null pointer to
// options. An array may be null if its count is 0. Text is UTF-8 and ends with a zero; null is no text.
// Nothing that an argument points to is kept after the call, unless a comment says so. Destroying null does
// nothing.
//
// An enumeration is an integer type of fixed size beside a list of constants, so that bindings need not guess
// its size.
#ifndef DRAWQ_C_BASE_H
#define DRAWQ_C_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "drawq/config.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t drawq_status;
enum {
    DRAWQ_OK,
    DRAWQ_ERROR_INVALID_ARGUMENT,
    DRAWQ_ERROR_LIMIT_EXCEEDED,
    DRAWQ_ERROR_TOO_MANY_KEYS,
    DRAWQ_ERROR_KEY_OVERFLOW,
    DRAWQ_ERROR_STALE_HANDLE,
    DRAWQ_ERROR_MISUSED_RECORDER,
    DRAWQ_ERROR_MISUSED_FRAME,
    DRAWQ_ERROR_RESOURCE_QUEUED,
    DRAWQ_ERROR_NO_DEVICE,
    DRAWQ_ERROR_MISSING_FEATURE,
    DRAWQ_ERROR_DEVICE_LOST,
    DRAWQ_ERROR_OUT_OF_DEVICE_MEMORY,
    DRAWQ_ERROR_SHADER_FAILED,
    DRAWQ_ERROR_UNREADABLE_FILE,
    DRAWQ_ERROR_MALFORMED_FILE,
    DRAWQ_ERROR_UNSUPPORTED_FILE,

    // These two stand for exceptions.
    DRAWQ_ERROR_OUT_OF_MEMORY = 1000,
    DRAWQ_ERROR_EXCEPTION,  ///< A function of yours, written in C++, threw one.
};

/// A call that fails fills it, and one that succeeds leaves it alone.
typedef struct drawq_error {
    drawq_status status;
    char message[2048];  ///< For people. A longer one is cut, and then ends with "...".
} drawq_error;

/// Such as "stale_handle". The text lasts for ever.
DRAWQ_API const char* drawq_status_name(drawq_status status);

/// `DRAWQ_VERSION` as it was when the library was built.
DRAWQ_API uint32_t drawq_version(void);

enum { DRAWQ_PART_SPRITE = 1, DRAWQ_PART_GL = 2, DRAWQ_PART_VULKAN = 4 };
/// The sum of the optional parts that the library was built with.
DRAWQ_API uint32_t drawq_parts(void);

/// Gives an object the memory that grows with its work, as a memory resource does in C++. Handles and other
/// parts of fixed size come from the heap. Give both functions or neither; `user` must outlive the object.
typedef struct drawq_allocator {
    /// Gives null if there is no memory. `alignment` is a power of two, and `size` is never 0. The recorders
    /// and jobs of a frame or canvas call it from their own threads.
    void* (*allocate)(void* user, size_t size, size_t alignment);
    void (*deallocate)(void* user, void* memory, size_t size, size_t alignment);
    void* user;
} drawq_allocator;

typedef void (*drawq_job)(void* context, size_t index);

/// drawq starts no thread, and borrows yours through this hook. Without one, it uses the calling thread.
typedef struct drawq_jobs {
    /// Calls `job(context, 0)` to `job(context, count - 1)`, on any threads and in any order, and returns
    /// when all are done.
    void (*run)(void* user, size_t count, drawq_job job, void* context);
    void* user;
} drawq_jobs;

/// Your own work among the calls of a pass.
typedef struct drawq_callback {
    void (*run)(void* user);
    void* user;
} drawq_callback;

typedef struct drawq_key128 {
    uint64_t high;
    uint64_t low;
} drawq_key128;

typedef struct drawq_size {
    int32_t width;
    int32_t height;
} drawq_size;

/// Whole pixels, from the top left.
typedef struct drawq_rect {
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
} drawq_rect;

/// The edges of what a draw may touch. Zeros are an empty area. Where a pointer to one is null, the draw may
/// touch everything.
typedef struct drawq_bounds {
    float left;
    float top;
    float right;
    float bottom;
} drawq_bounds;

/// Straight alpha, 0 to 255.
typedef struct drawq_color {
    uint8_t r;
    uint8_t g;
    uint8_t b;
    uint8_t a;
} drawq_color;

// A device makes these, or a back end of your own gives them any meaning. 0 names nothing.
typedef uint64_t drawq_texture;
typedef uint64_t drawq_buffer;
typedef uint64_t drawq_shader;
typedef uint64_t drawq_target;  ///< 0 is your own target: the bound framebuffer, or your render pass.

/// Holds the tables and executes passes: a supplied device, or a back end of your own.
typedef struct drawq_backend drawq_backend;
/// Also ends the use of its frames and canvases, which must still be destroyed.
DRAWQ_API void drawq_backend_destroy(drawq_backend* backend);

#ifdef __cplusplus
}
#endif

#endif
