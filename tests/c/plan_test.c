// The planner, its explanations, and culling.
#include "support.h"

enum { draws = 300, views = 11 };

static bool overlap(drawq_bounds a, drawq_bounds b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

static void keeps_overlapping_draws_in_order(drawq_planner* planner) {
    uint32_t states[draws];
    drawq_bounds bounds[draws];
    for (size_t i = 0; i < draws; ++i) {
        const float x = (float)(next_random() % 400);
        const float y = (float)(next_random() % 400);
        states[i] = (uint32_t)(i % 3);
        bounds[i] = (drawq_bounds){x, y, x + 20, y + 20};
    }
    const drawq_plan_input input = {draws, states, bounds};
    drawq_plan plan;
    OK(drawq_planner_plan(planner, &input, NULL, &plan, &last_error));
    CHECK(plan.order_count == draws && plan.batch_count < 30 && plan.batches[0].reason == DRAWQ_REASON_FIRST);
    for (size_t i = 0; i < draws; ++i) {
        for (size_t j = 0; j < i; ++j)
            CHECK(plan.order[j] < plan.order[i] || !overlap(bounds[plan.order[i]], bounds[plan.order[j]]));
    }
    for (const drawq_planned_batch* batch = plan.batches; batch != plan.batches + plan.batch_count; ++batch) {
        for (size_t i = 1; i < batch->count; ++i)
            CHECK(states[plan.order[batch->first + i]] == states[plan.order[batch->first]]);
    }
    FAILS(drawq_planner_plan(planner, &input, &(drawq_plan_options){.batching = 3}, &plan, &last_error),
          INVALID_ARGUMENT, "batching");
    FAILS(drawq_planner_plan(planner, &(drawq_plan_input){.count = 1}, NULL, &plan, &last_error),
          INVALID_ARGUMENT, "null");
}

static void takes_options_and_explains(drawq_planner* planner) {
    const uint32_t states[] = {0, 0, 1, 0};
    const uint32_t textures[] = {0, 1, 0, 0};
    const drawq_bounds bounds[] = {{0, 0, 8, 8}, {10, 0, 18, 8}, {20, 0, 28, 8}, {0, 0, 9, 9}};
    const drawq_bounds opaque[] = {{0}, {0}, {0}, {0, 0, 9, 9}};
    drawq_plan_input input = {4, states, bounds, textures};
    const size_t batches[] = {
        [DRAWQ_BATCHING_REORDER] = 2, [DRAWQ_BATCHING_ADJACENT] = 3, [DRAWQ_BATCHING_NONE] = 4};
    drawq_plan plan;
    for (drawq_batching batching = 0; batching < 3; ++batching) {
        OK(drawq_planner_plan(planner, &input, &(drawq_plan_options){batching, 2}, &plan, &last_error));
        CHECK(plan.batch_count == batches[batching] && plan.slots[1] == (batching != DRAWQ_BATCHING_NONE));
    }

    drawq_explanation* explanation;
    const char* json;
    const drawq_plan_names names = {.textures = {(const char*[]){"grass", "stone"}, 2}};
    OK(drawq_explain_plan(&input, NULL, &names, &explanation, &last_error));
    OK(drawq_explanation_json(explanation, &json, &last_error));
    CHECK(json[0] == '{' && strstr(json, "stone"));
    drawq_explanation_destroy(explanation);

    input.opaque = opaque;
    OK(drawq_planner_plan(planner, &input, NULL, &plan, &last_error));
    CHECK(plan.order_count == 3 && plan.hidden_count == 1 && plan.hidden[0] == 0);
}

/// Each view sees a box that reaches one unit to each side of its own x.
static void culls_for_many_views(void) {
    float x[draws];
    float zeros[draws] = {0};
    float radius[draws];
    for (size_t i = 0; i < draws; ++i) {
        x[i] = (float)(next_random() % 160) / 8;
        radius[i] = 0.3F;
    }
    static uint32_t visible[views][draws];
    drawq_cull_view each[views];
    for (size_t view = 0; view < views; ++view) {
        const float matrix[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -(float)view, 0, -0.5F, 1};
        OK(drawq_frustum_from_matrix(matrix, DRAWQ_CLIP_DEPTH_MINUS_ONE_TO_ONE, &each[view].frustum,
                                     &last_error));
        each[view].visible = visible[view];
    }
    const drawq_spheres spheres = {draws, x, zeros, zeros, radius};
    OK(drawq_cull(&spheres, each, views, &last_error));
    for (size_t view = 0; view < views; ++view) {
        size_t count = 0;
        for (size_t i = 0; i < draws; ++i) {
            if (x[i] > (float)view - 1.3F && x[i] < (float)view + 1.3F) CHECK(visible[view][count++] == i);
        }
        CHECK(count > 0 && count == each[view].visible_count);
    }
    each[9].visible = NULL;
    FAILS(drawq_cull(&spheres, each, views, &last_error), INVALID_ARGUMENT, "null");
}

void test_plan(void) {
    drawq_planner* planner;
    OK(drawq_planner_create(NULL, &planner, &last_error));
    keeps_overlapping_draws_in_order(planner);
    drawq_planner_trim(planner);
    takes_options_and_explains(planner);
    drawq_planner_destroy(planner);
    culls_for_many_views();
}
