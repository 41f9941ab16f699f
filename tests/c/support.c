#include "support.h"

#include <stdio.h>
#include <stdlib.h>

drawq_error last_error;

void check(bool holds, const char* condition, const char* file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: failed: %s\nThe last message was: %s\n", file, line, condition,
            last_error.message);
    exit(1);
}

uint64_t next_random(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return state ^ state >> 31;
}

void run_backwards(void* user, size_t count, drawq_job job, void* context) {
    ++*(int*)user;
    while (count > 0) job(context, --count);
}

// C99 has no aligned allocation, so each block keeps the start of its own just before it.
static void* allocate(void* user, size_t size, size_t alignment) {
    test_heap* heap = user;
    if (++heap->allocations == heap->refused) return NULL;
    if (heap->stays_full && heap->refused != 0 && heap->allocations > heap->refused) return NULL;
    char* start = malloc(size + alignment + sizeof start);
    CHECK(start != NULL && size != 0);
    char* memory = start + sizeof start;
    memory += (alignment - (uintptr_t)memory % alignment) % alignment;
    memcpy(memory - sizeof start, (const void*)&start, sizeof start);
    heap->live_bytes += size;
    return memory;
}

static void deallocate(void* user, void* memory, size_t size, size_t alignment) {
    char* start;
    CHECK((uintptr_t)memory % alignment == 0);
    memcpy((void*)&start, (char*)memory - sizeof start, sizeof start);
    free(start);
    ((test_heap*)user)->live_bytes -= size;
}

drawq_allocator allocator_of(test_heap* heap) {
    return (drawq_allocator){allocate, deallocate, heap};
}

static void log_data(void* user, size_t offset) {
    ((test_log*)user)->offset = offset;
}

static void log_scissor(void* user, const drawq_rect* scissor) {
    ((test_log*)user)->scissor = *scissor;
}

static void log_stencil(void* user, uint8_t reference) {
    ((test_log*)user)->stencil_reference = reference;
}

static void log_draw(void* user, const drawq_call* call) {
    test_log* log = user;
    const size_t size = sizeof(uint32_t);
    CHECK(log->count + call->instance_count <= COUNT(log->drawn));
    memcpy(log->drawn + log->count, log->data + log->offset + call->first_instance * size,
           call->instance_count * size);
    log->count += call->instance_count;
    ++log->calls;
}

drawq_visitor logging_visitor(test_log* log, const drawq_commands* commands) {
    log->data = commands->data;
    return (drawq_visitor){.bind_data = log_data,
                           .set_scissor = log_scissor,
                           .set_stencil_reference = log_stencil,
                           .draw = log_draw,
                           .user = log};
}

static drawq_status log_commands(void* user, const drawq_commands* commands, drawq_call_counts* counts,
                                 drawq_error* error) {
    test_log* log = user;
    log->count = log->calls = 0;
    const drawq_visitor visitor = logging_visitor(log, commands);
    const drawq_status status = drawq_visit(commands, &visitor, error);
    counts->draw_calls = log->calls;
    return status;
}

drawq_backend_desc logging_backend(test_log* log) {
    return (drawq_backend_desc){.capabilities = {.instancing = true}, .execute = log_commands, .user = log};
}

drawq_draw logged_draw(drawq_backend* backend, drawq_shader shader) {
    drawq_pipeline pipeline = drawq_pipeline_default();
    pipeline.shader = shader;
    pipeline.instance.stride = sizeof(uint32_t);
    pipeline.merges = (drawq_merges){true, true, true};
    drawq_draw draw = {0};
    OK(drawq_add_pipeline(backend, &pipeline, &draw.pipeline, &last_error));
    OK(drawq_add_geometry(backend, &(drawq_geometry){.count = 3}, &draw.geometry, &last_error));
    return draw;
}

drawq_pass* begin_pass(drawq_frame* frame) {
    drawq_pass* pass;
    OK(drawq_frame_begin(frame, &last_error));
    OK(drawq_frame_add_pass(frame, &(drawq_pass_desc){.name = "main", .view = {.size = {64, 64}}}, &pass,
                            &last_error));
    return pass;
}

drawq_recorder* add_recorder(drawq_pass* pass, const drawq_bucket_desc* desc) {
    drawq_bucket* bucket;
    OK(drawq_pass_add_bucket(pass, desc, &bucket, &last_error));
    return drawq_bucket_recorder(bucket, 0);
}
