// The user's allocator: all comes back to it, a warm frame asks nothing of it, and it may refuse.
#include "support.h"

enum { draws = 600 };

typedef struct test_world {
    test_log seen;
    drawq_backend* backend;
    drawq_frame* frame;
    drawq_sorter* sorter;
    drawq_planner* planner;
    drawq_draw draw;
} test_world;

static drawq_status make_world(test_world* world, test_heap* heap) {
    const drawq_allocator allocator = allocator_of(heap);
    drawq_backend_desc desc = logging_backend(&world->seen);
    desc.allocator = allocator;
    drawq_pipeline pipeline = drawq_pipeline_default();
    pipeline.instance.stride = 4;
    pipeline.merges.adjacent = true;
    drawq_status status = DRAWQ_OK;
    if (!world->backend) status = drawq_backend_create(&desc, &world->backend, NULL);
    if (!status && !world->frame)
        status = drawq_frame_create(world->backend, NULL, &allocator, &world->frame, NULL);
    if (!status && !world->sorter)
        status =
            drawq_sorter_create_with(&(drawq_sorter_options){.allocator = allocator}, &world->sorter, NULL);
    if (!status && !world->planner) status = drawq_planner_create(&allocator, &world->planner, NULL);
    if (!status) status = drawq_add_pipeline(world->backend, &pipeline, &world->draw.pipeline, NULL);
    if (!status)
        status =
            drawq_add_geometry(world->backend, &(drawq_geometry){.count = 3}, &world->draw.geometry, NULL);
    return status;
}

static void do_nothing(void* user) {
    CHECK(user == NULL);
}

/// It ignores the statuses of its draws, as a user may.
static drawq_status use_world(test_world* world, uint32_t count) {
    static uint64_t keys[draws];
    static uint32_t order[draws];
    static drawq_bounds bounds[draws];
    for (size_t i = 0; i < count; ++i) {
        keys[i] = i * 7 % count;
        bounds[i] = (drawq_bounds){(float)keys[i], 0, (float)keys[i] + 9, 9};
    }
    drawq_plan plan;
    drawq_pass* pass = NULL;
    drawq_bucket* bucket = NULL;
    drawq_status status = drawq_sort(world->sorter, keys, count, order);
    if (!status)
        status =
            drawq_planner_plan(world->planner, &(drawq_plan_input){count, order, bounds}, NULL, &plan, NULL);
    if (!status) status = drawq_frame_begin(world->frame, NULL);
    if (!status)
        status = drawq_frame_add_pass(
            world->frame, &(drawq_pass_desc){.name = "a name that needs memory", .view = {.size = {8, 8}}},
            &pass, NULL);
    if (!status) status = drawq_pass_add_bucket(pass, NULL, &bucket, NULL);
    if (status) {
        drawq_frame_end(world->frame, NULL);
        return status;
    }
    const drawq_status reserved = drawq_frame_reserve(world->frame, count / 2, count, NULL);
    for (uint32_t i = 0; i < count; ++i)
        drawq_submit(drawq_bucket_recorder(bucket, 0), keys[i], &world->draw, &i, sizeof i);
    drawq_submit_callback(drawq_bucket_recorder(bucket, 0), 5, (drawq_callback){do_nothing});
    status = drawq_frame_end(world->frame, NULL);
    if (!status)
        CHECK(plan.order_count == count && world->seen.count == count &&
              memcmp(world->seen.drawn, order, count * sizeof *order) == 0);
    return reserved ? reserved : status;
}

/// Gives how many allocations there were.
static size_t live_with(size_t refused, bool stays_full) {
    static test_world world;
    memset(&world, 0, sizeof world);
    test_heap heap = {.refused = refused, .stays_full = stays_full};
    drawq_status status = make_world(&world, &heap);
    if (!status) status = use_world(&world, 10);
    if (!status) status = use_world(&world, draws);
    CHECK(status == (refused != 0 ? DRAWQ_ERROR_OUT_OF_MEMORY : DRAWQ_OK));
    const size_t allocations = heap.allocations;

    // After a refusal everything still works.
    heap.refused = 0;
    OK(make_world(&world, &heap));
    OK(use_world(&world, draws));
    const size_t warm = heap.allocations;
    OK(use_world(&world, draws));
    CHECK(heap.allocations == warm);

    // Nothing can be reported from a destroy function, so it must need no memory, also to remove an entry.
    OK(drawq_frame_begin(world.frame, NULL));
    heap.refused = heap.allocations + 1;
    heap.stays_full = true;
    OK(drawq_release_pipeline(world.backend, world.draw.pipeline, NULL));
    drawq_planner_destroy(world.planner);
    drawq_sorter_destroy(world.sorter);
    drawq_frame_destroy(world.frame);
    drawq_backend_destroy(world.backend);
    CHECK(heap.live_bytes == 0);
    return allocations;
}

void test_memory(void) {
    const size_t allocations = live_with(0, false);
    CHECK(allocations > 10);
#ifndef DRAWQ_TEST_NO_EXCEPTIONS
    for (size_t refused = 1; refused <= allocations; ++refused) {
        live_with(refused, false);
        live_with(refused, true);
    }
#endif
    drawq_allocator half = allocator_of(NULL);
    half.deallocate = NULL;
    drawq_planner* planner;
    FAILS(drawq_planner_create(&half, &planner, &last_error), INVALID_ARGUMENT, "both");
}
