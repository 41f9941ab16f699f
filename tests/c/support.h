// What the tests of the C interface share. A check that fails ends the program.
#ifndef DRAWQ_TESTS_C_SUPPORT_H
#define DRAWQ_TESTS_C_SUPPORT_H

#include <drawq/drawq.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == DRAWQ_OK)
/// The call must have been given `&last_error`.
#define FAILS(call, name, words)                                                     \
    CHECK((call) == DRAWQ_ERROR_##name && last_error.status == DRAWQ_ERROR_##name && \
          strstr(last_error.message, words))

extern drawq_error last_error;

void check(bool holds, const char* condition, const char* file, int line);
/// The same numbers on every platform.
uint64_t next_random(void);
/// A job hook that runs the last job first, and counts its calls in the `int` at `user`.
void run_backwards(void* user, size_t count, drawq_job job, void* context);

/// An allocator that counts, and refuses the allocation whose number is `refused`, from 1 up.
/// With `stays_full` it refuses all later ones too.
typedef struct test_heap {
    size_t allocations;
    size_t live_bytes;
    size_t refused;
    bool stays_full;
} test_heap;

drawq_allocator allocator_of(test_heap* heap);

/// A back end that takes instances of one `uint32_t`, and lists them as they are drawn.
typedef struct test_log {
    uint32_t drawn[4096];
    size_t count;
    size_t calls;
    drawq_rect scissor;
    uint8_t stencil_reference;
    const unsigned char* data;
    size_t offset;
} test_log;

drawq_backend_desc logging_backend(test_log* log);
drawq_visitor logging_visitor(test_log* log, const drawq_commands* commands);
/// State for that back end, whose shader is `shader`.
drawq_draw logged_draw(drawq_backend* backend, drawq_shader shader);
/// Begins the frame, and adds a pass of 64 by 64 pixels.
drawq_pass* begin_pass(drawq_frame* frame);
drawq_recorder* add_recorder(drawq_pass* pass, const drawq_bucket_desc* desc);

void test_sort(void);
void test_layout(void);
void test_plan(void);
void test_frame(void);
void test_backend(void);
void test_device(void);
void test_memory(void);
void test_canvas(void);

#endif
