// What a canvas does with no GPU. picture_test.c has its pictures.
#include "support.h"

static const drawq_surface screen = {.size = {64, 64}};
static drawq_quad_vertex last_quad[4];

static drawq_status copy_last_quad(void* user, const drawq_commands* commands, drawq_call_counts* counts,
                                   drawq_error* error) {
    CHECK(user == NULL && counts->draw_calls == 0 && error != NULL &&
          commands->data_size == sizeof last_quad);
    memcpy(last_quad, commands->data, sizeof last_quad);
    return DRAWQ_OK;
}

static void a_back_end_of_ones_own_gets_vertices(void) {
    drawq_backend* backend;
    drawq_frame* frame;
    drawq_canvas* canvas;
    OK(drawq_backend_create(&(drawq_backend_desc){.execute = copy_last_quad}, &backend, &last_error));
    OK(drawq_frame_create(backend, NULL, NULL, &frame, &last_error));
    FAILS(drawq_canvas_create(backend, NULL, &canvas, &last_error), INVALID_ARGUMENT, "handles");
    OK(drawq_canvas_create(backend, &(drawq_canvas_options){.handles = &(drawq_canvas_handles){.plain = 1}},
                           &canvas, &last_error));
    OK(drawq_frame_begin(frame, &last_error));
    OK(drawq_canvas_begin(canvas, frame, &screen, NULL, &last_error));
    const drawq_transform place = drawq_place(10, 20, 0, 2, 3);
    OK(drawq_canvas_draw(canvas, &(drawq_sprite){7, {.area = {0, 0, 4, 4}}}, &place,
                         &(drawq_style){.color = {1, 2, 3, 255}}));
    OK(drawq_frame_end(frame, &last_error));
    CHECK(last_quad[0].position.x == 10 && last_quad[3].position.x == 18 && last_quad[3].position.y == 32 &&
          last_quad[1].color.b == 3);
    drawq_canvas_destroy(canvas);
    drawq_frame_destroy(frame);
    drawq_backend_destroy(backend);
}

static void transforms_undo_each_other(void) {
    const drawq_transform camera = drawq_look_at((drawq_vec2){100, 50}, (drawq_size){64, 32}, 2, 90);
    drawq_transform inverse = camera;
    OK(drawq_invert(&inverse, &inverse, &last_error));
    const drawq_transform middle = drawq_place(32, 16, 0, 1, 1);
    const drawq_transform looked_at = drawq_combine(&inverse, &middle);
    CHECK(looked_at.origin.x == 100 && looked_at.origin.y == 50);
    FAILS(drawq_invert(&(drawq_transform){.origin = {1, 1}}, &inverse, &last_error), INVALID_ARGUMENT,
          "no inverse");
}

static void a_bad_draw_fails_its_pass(drawq_canvas* canvas, drawq_frame* frame) {
    const drawq_style styles[] = {{.filter = 3},
                                  {.wrap = 3},
                                  {.blend = &(drawq_blend){.alpha_op = 5}},
                                  {.effect = &(drawq_effect){.uniform_size = 4}}};
    for (size_t i = 0; i <= COUNT(styles) + 1; ++i) {
        OK(drawq_frame_begin(frame, &last_error));
        OK(drawq_canvas_begin(canvas, frame, &screen, NULL, &last_error));
        const drawq_status status =
            i < COUNT(styles)    ? drawq_canvas_draw(canvas, &(drawq_sprite){0}, NULL, &styles[i])
            : i == COUNT(styles) ? drawq_canvas_fill_figure(canvas, &(drawq_figure){.kind = 4}, NULL, NULL)
                                 : drawq_canvas_draw(canvas, NULL, NULL, NULL);
        CHECK(status == DRAWQ_ERROR_INVALID_ARGUMENT);
        FAILS(drawq_frame_end(frame, &last_error), INVALID_ARGUMENT, "");
    }
    CHECK(drawq_canvas_pop_clip(NULL) == DRAWQ_ERROR_INVALID_ARGUMENT);
}

static void draw_row(void* user, drawq_canvas* canvas, size_t job) {
    for (int i = 0; i < 60; ++i)
        drawq_canvas_draw(canvas, user, &(drawq_transform){{1, 0}, {0, 1}, {(float)i, (float)job}}, NULL);
}

static drawq_status draw_rows(drawq_canvas* canvas, drawq_frame* frame, drawq_sprite* sprite) {
    drawq_status status = drawq_frame_begin(frame, NULL);
    if (status) return status;
    status = drawq_canvas_begin(canvas, frame, &screen, NULL, &last_error);
    if (status) {
        draw_row(sprite, canvas, 0);
        CHECK(drawq_frame_end(frame, NULL) != DRAWQ_OK);
        return status;
    }
    draw_row(sprite, canvas, 9);
    const drawq_status of_jobs = drawq_canvas_draw_in_parallel(canvas, 3, draw_row, sprite);
    status = drawq_frame_end(frame, &last_error);
    if (!status) CHECK(!of_jobs && drawq_frame_stats(frame).submitted == 240);
    return of_jobs ? of_jobs : status;
}

#ifndef DRAWQ_TEST_NO_EXCEPTIONS
/// Whichever allocation is refused, the outer pass draws both of its rows or fails. Gives false once none
/// was.
static bool loses_memory_on_a_pushed_surface(drawq_backend* device, drawq_sprite* sprite, size_t refused) {
    test_heap heap = {0};
    drawq_frame* frame;
    drawq_canvas* canvas;
    drawq_pass* pass;
    OK(drawq_frame_create(device, NULL, NULL, &frame, &last_error));
    OK(drawq_canvas_create(device, &(drawq_canvas_options){.allocator = allocator_of(&heap)}, &canvas,
                           &last_error));
    OK(drawq_frame_begin(frame, &last_error));
    OK(drawq_canvas_begin(canvas, frame, &screen, &pass, &last_error));
    draw_row(sprite, canvas, 0);
    heap.refused = heap.allocations + refused;
    const drawq_vec2 points[] = {{1, 1}, {30, 2}, {9, 20}};
    const drawq_figure triangle = {.kind = DRAWQ_FIGURE_POLYGON, .points = points, .point_count = 3};
    drawq_status status = drawq_canvas_push_surface(canvas, &screen);
    if (!status) status = drawq_canvas_stroke(canvas, &triangle, 2, NULL, NULL);
    const drawq_status popped = drawq_canvas_pop_surface(canvas);
    heap.refused = 0;
    draw_row(sprite, canvas, 1);
    const bool is_lost = status || popped;
    CHECK((drawq_pass_finish(pass, NULL) != DRAWQ_OK) == is_lost);
    drawq_frame_destroy(frame);
    drawq_canvas_destroy(canvas);
    return is_lost;
}
#endif

/// Gives how many allocations the first frame took.
static size_t draw_with_allocator(drawq_backend* device, drawq_sprite* sprite, size_t refused,
                                  bool stays_full) {
    test_heap heap = {0};
    const drawq_canvas_options options = {.allocator = allocator_of(&heap)};
    int hook_calls = 0;
    drawq_frame* frame;
    drawq_canvas* canvas;
    OK(drawq_frame_create(device, &(drawq_frame_options){.jobs = {run_backwards, &hook_calls}},
                          &options.allocator, &frame, &last_error));
    heap = (test_heap){0, heap.live_bytes, refused, stays_full};
    drawq_status status = drawq_canvas_create(device, &options, &canvas, NULL);
    if (!status) status = draw_rows(canvas, frame, sprite);
    CHECK(status == (refused != 0 ? DRAWQ_ERROR_OUT_OF_MEMORY : DRAWQ_OK));
    const size_t allocations = heap.allocations;

    heap.refused = 0;
    if (!canvas) OK(drawq_canvas_create(device, &options, &canvas, &last_error));
    for (int i = 0; i < 2; ++i) OK(draw_rows(canvas, frame, sprite));
    const size_t warm = heap.allocations;
    OK(draw_rows(canvas, frame, sprite));
    CHECK(heap.allocations == warm && hook_calls > 0);

    // The pass keeps the canvas's draws, and so its memory, after it has gone.
    OK(drawq_frame_begin(frame, &last_error));
    OK(drawq_canvas_begin(canvas, frame, &screen, NULL, &last_error));
    draw_row(sprite, canvas, 0);
    drawq_canvas_destroy(canvas);
    OK(drawq_frame_end(frame, &last_error));
    drawq_frame_destroy(frame);
    CHECK(heap.live_bytes == 0);
    return allocations;
}

void test_canvas(void) {
    a_back_end_of_ones_own_gets_vertices();
    transforms_undo_each_other();

    drawq_backend* device;
    drawq_frame* frame;
    drawq_canvas* canvas;
    drawq_sprite sprite;
    const drawq_color dot = {9, 9, 9, 99};
    OK(drawq_null_create(NULL, &device, &last_error));
    FAILS(drawq_create_sprite(device, (drawq_size){-1, 1}, &dot, NULL, &sprite, &last_error),
          INVALID_ARGUMENT, "no pixels");
    OK(drawq_create_sprite(device, (drawq_size){1, 1}, &dot, NULL, &sprite, &last_error));
    OK(drawq_frame_create(device, NULL, NULL, &frame, &last_error));
    OK(drawq_canvas_create(device, NULL, &canvas, &last_error));
    a_bad_draw_fails_its_pass(canvas, frame);
    drawq_canvas_destroy(canvas);
    drawq_frame_destroy(frame);

    const size_t allocations = draw_with_allocator(device, &sprite, 0, false);
    CHECK(allocations > 3);
#ifndef DRAWQ_TEST_NO_EXCEPTIONS
    for (size_t refused = 1; refused <= allocations; ++refused) {
        draw_with_allocator(device, &sprite, refused, false);
        draw_with_allocator(device, &sprite, refused, true);
    }
    size_t refusals = 0;
    while (loses_memory_on_a_pushed_surface(device, &sprite, refusals + 1)) ++refusals;
    CHECK(refusals > 5);
#endif
    drawq_backend_destroy(device);
}
