// Frames, on a back end that lists what is drawn.
#include "support.h"

enum { draws = 500 };

static test_log seen;
static drawq_backend* backend;
static drawq_frame* frame;
static drawq_draw state[2];

static void submit_number(drawq_recorder* recorder, uint64_t key, uint32_t number) {
    OK(drawq_submit(recorder, key, &state[0], &number, sizeof number));
}

static void end_and_expect(const char* digits) {
    OK(drawq_frame_end(frame, &last_error));
    CHECK(seen.count == strlen(digits));
    for (size_t i = 0; i < seen.count; ++i) CHECK(seen.drawn[i] == (uint32_t)(digits[i] - '0'));
}

/// Way 0 is a call a draw, and the others are the kinds of bulk call.
static void every_way_to_submit_sorts_stably(int way) {
    static uint64_t keys[draws];
    static drawq_key128 wide[draws];
    static drawq_draw each[draws];
    static uint32_t numbers[draws][3];
    for (uint32_t i = 0; i < draws; ++i) {
        keys[i] = next_random() % 40;
        wide[i] = (drawq_key128){keys[i] / 8, keys[i] % 8};
        each[i] = state[keys[i] / 20];
        numbers[i][0] = i;
    }
    drawq_layout* layout;
    OK(drawq_layout_create(128, &(drawq_field){"all", 64}, 1, &layout, &last_error));
    drawq_recorder* recorder =
        add_recorder(begin_pass(frame), &(drawq_bucket_desc){.layout = way == 4 ? layout : NULL});
    for (uint32_t i = 0; i < draws && way == 0; ++i)
        OK(drawq_submit(recorder, keys[i], &each[i], &i, sizeof i));
    const drawq_submissions all = {.count = way == 0 ? 0 : draws,
                                   .keys = way == 4 ? NULL : keys,
                                   .keys128 = way == 4 ? wide : NULL,
                                   .draws = each,
                                   .shares_draw = way == 2,
                                   .data = numbers,
                                   .data_size = 4,
                                   .data_stride = sizeof *numbers,
                                   .borrows = way == 3};
    OK(drawq_submit_many(recorder, &all));
    OK(drawq_frame_end(frame, &last_error));

    const drawq_stats stats = drawq_frame_stats(frame);
    CHECK(stats.submitted == draws && stats.data_bytes == 4 * draws &&
          stats.draw_calls == (way == 2 ? 1U : 2U));
    size_t next = 0;
    for (uint64_t key = 0; key < 40; ++key) {
        for (uint32_t i = 0; i < draws; ++i) CHECK(keys[i] != key || seen.drawn[next++] == i);
    }
    begin_pass(frame);
    drawq_layout_destroy(layout);
}

static void data_of_any_size_arrives_whole(void) {
    uint32_t numbers[3 * 20];
    for (uint32_t i = 0; i < COUNT(numbers); ++i) numbers[i] = i;
    for (size_t words = 1; words <= 20; ++words) {
        drawq_recorder* recorder = add_recorder(begin_pass(frame), NULL);
        OK(drawq_submit_many(
            recorder, &(drawq_submissions){2, (uint64_t[]){0, 1}, NULL, state, true, numbers, 4 * words}));
        OK(drawq_submit(recorder, 2, state, numbers + 2 * words, 4 * words));
        OK(drawq_frame_end(frame, &last_error));
        CHECK(seen.count == 3 * words && memcmp(seen.drawn, numbers, 12 * words) == 0);
    }
}

static bool has_greater_number(void* user, const drawq_recorded_draw* a, const drawq_recorded_draw* b) {
    uint32_t first;
    uint32_t second;
    CHECK(user == &seen && a->size == 4 && a->draw.pipeline == state[0].pipeline && !a->draw.has_scissor &&
          a->key.low == 5);
    memcpy(&first, a->data, 4);
    memcpy(&second, b->data, 4);
    return first > second;
}

static void submit_keys_as_numbers(void* user, const uint64_t* keys, size_t count, drawq_recorder* out) {
    CHECK(user == &seen);
    for (size_t i = 0; i < count; ++i) submit_number(out, 0, (uint32_t)keys[i]);
}

static void log_nine(void* user) {
    test_log* log = user;
    log->drawn[log->count++] = 9;
}

static void buckets_of_every_kind(void) {
    drawq_pass* pass = begin_pass(frame);
    drawq_recorder* recorder = add_recorder(
        pass,
        &(drawq_bucket_desc){.order = DRAWQ_ORDER_BY_COMPARATOR, .less = has_greater_number, .user = &seen});
    for (uint32_t i = 1; i <= 3; ++i) submit_number(recorder, 5, i);
    recorder = add_recorder(pass, &(drawq_bucket_desc){.decode = submit_keys_as_numbers, .user = &seen});
    OK(drawq_submit_keys(recorder, (uint64_t[]){6, 4, 5}, 3));
    drawq_bucket* bucket;
    OK(drawq_pass_add_bucket(pass, &(drawq_bucket_desc){.recorders = 2}, &bucket, &last_error));
    submit_number(drawq_bucket_recorder(bucket, 1), 3, 8);
    submit_number(drawq_bucket_recorder(bucket, 0), 1, 7);
    OK(drawq_submit_callback(drawq_bucket_recorder(bucket, 0), 2, (drawq_callback){log_nine, &seen}));
    OK(drawq_count_culled(drawq_bucket_recorder(bucket, 1), 12));
    end_and_expect("321456798");
    CHECK(drawq_frame_stats(frame).culled == 12);
}

static void clips_and_bounds_count(void) {
    drawq_draw clipped = state[0];
    clipped.has_scissor = true;
    clipped.scissor = (drawq_rect){1, 2, 3, 4};
    OK(drawq_submit(add_recorder(begin_pass(frame), NULL), 0, &clipped, (uint32_t[]){1}, 4));
    end_and_expect("1");
    CHECK(memcmp(&seen.scissor, &clipped.scissor, sizeof seen.scissor) == 0);

    const drawq_draw each[] = {state[0], state[1], state[0]};
    const drawq_bounds bounds[] = {{0, 0, 8, 8}, {10, 0, 18, 8}, {20, 0, 28, 8}};
    OK(drawq_submit_many(add_recorder(begin_pass(frame), &(drawq_bucket_desc){.is_2d = true}),
                         &(drawq_submissions){3, (uint64_t[]){0, 1, 2}, NULL, each, false,
                                              (uint32_t[]){1, 2, 3}, 4, 0, bounds}));
    end_and_expect("132");
}

static void kept_draws_are_drawn_again(void) {
    drawq_pass* pass = begin_pass(frame);
    drawq_recorder* recorder = add_recorder(pass, NULL);
    submit_number(recorder, 9, 2);
    submit_number(recorder, 1, 1);
    drawq_kept* kept;
    OK(drawq_pass_keep(pass, &kept, &last_error));
    OK(drawq_frame_end(frame, &last_error));
    pass = begin_pass(frame);
    submit_number(add_recorder(pass, NULL), 0, 3);
    OK(drawq_pass_flush(pass, &last_error));
    CHECK(seen.count == 1 && seen.drawn[0] == 3);
    OK(drawq_pass_add_kept(pass, kept, &last_error));
    drawq_kept_destroy(kept);
    end_and_expect("12");
}

static void an_explanation_has_the_names(void) {
    drawq_explanation* explanation;
    FAILS(drawq_explain(frame, &explanation, &last_error), MISUSED_FRAME, "explain");
    OK(drawq_frame_set_options(
        frame, &(drawq_frame_options){.batching = DRAWQ_BATCHING_NONE, .explain = true}, &last_error));
    drawq_recorder* recorder = add_recorder(begin_pass(frame), &(drawq_bucket_desc){.name = "solid"});
    OK(drawq_label(recorder, "the door", NULL));
    submit_number(recorder, 0, 1);
    submit_number(recorder, 0, 2);
    end_and_expect("12");
    const char* text;
    const char* json;
    OK(drawq_explain(frame, &explanation, &last_error));
    OK(drawq_frame_set_options(frame, NULL, &last_error));
    OK(drawq_explanation_text(explanation, &text, &last_error));
    OK(drawq_explanation_json(explanation, &json, &last_error));
    CHECK(strstr(text, "2 calls") && strstr(json, "the door") && strstr(json, "solid"));
    drawq_explanation_destroy(explanation);
}

static drawq_status refuse_pass(void* user, drawq_error* error) {
    strcpy(error->message, user);
    return DRAWQ_ERROR_DEVICE_LOST;
}

static void no_error_is_lost(void) {
    drawq_pass* pass = begin_pass(frame);
    CHECK(drawq_submit(add_recorder(pass, NULL), 0, state, NULL, 4) == DRAWQ_ERROR_INVALID_ARGUMENT);
    FAILS(drawq_pass_finish(pass, &last_error), INVALID_ARGUMENT, "pass \"main\": the data is null");
    FAILS(drawq_frame_end(frame, &last_error), INVALID_ARGUMENT, "the data is null");

    CHECK(drawq_submit(NULL, 0, state, NULL, 0) == DRAWQ_ERROR_INVALID_ARGUMENT);
    CHECK(drawq_submit_many(add_recorder(begin_pass(frame), NULL), &(drawq_submissions){1}) ==
          DRAWQ_ERROR_INVALID_ARGUMENT);
    FAILS(drawq_frame_end(frame, &last_error), INVALID_ARGUMENT, "keys");
    OK(drawq_submit(add_recorder(begin_pass(frame), NULL), 0, &(drawq_draw){.pipeline = 777}, NULL, 0));
    FAILS(drawq_frame_end(frame, &last_error), STALE_HANDLE, "pipeline");

    drawq_bucket* bucket;
    FAILS(drawq_pass_add_bucket(begin_pass(frame), &(drawq_bucket_desc){.order = 3}, &bucket, &last_error),
          INVALID_ARGUMENT, "order");
    CHECK(drawq_bucket_recorder(bucket, 0) == NULL);
    OK(drawq_frame_add_pass(
        frame, &(drawq_pass_desc){.view = {.size = {1, 1}}, .begin = refuse_pass, .user = "not now"}, &pass,
        &last_error));
    FAILS(drawq_frame_end(frame, &last_error), DEVICE_LOST, "not now");
}

static void a_long_message_is_cut_between_characters(void) {
    static char message[4001];
    for (size_t i = 0; i < 4000; ++i) message[i] = i % 2 == 0 ? '\xC3' : '\xA9';
    OK(drawq_recorder_fail(add_recorder(begin_pass(frame), NULL), DRAWQ_ERROR_LIMIT_EXCEEDED, message));
    FAILS(drawq_frame_end(frame, &last_error), LIMIT_EXCEEDED, "\xA9...");
    CHECK(strlen(last_error.message) == sizeof last_error.message - 2);
}

void test_frame(void) {
    const drawq_backend_desc desc = logging_backend(&seen);
    OK(drawq_backend_create(&desc, &backend, &last_error));
    OK(drawq_frame_create(backend, NULL, NULL, &frame, &last_error));
    state[0] = logged_draw(backend, 1);
    state[1] = logged_draw(backend, 2);
    for (int way = 0; way < 5; ++way) every_way_to_submit_sorts_stably(way);
    data_of_any_size_arrives_whole();
    buckets_of_every_kind();
    clips_and_bounds_count();
    kept_draws_are_drawn_again();
    an_explanation_has_the_names();
    no_error_is_lost();
    a_long_message_is_cut_between_characters();

    drawq_backend_destroy(backend);
    FAILS(drawq_frame_end(frame, &last_error), MISUSED_FRAME, "back end");
    drawq_frame_destroy(frame);
}
