// A back end with every function of its own gets what the frame was given.
#include <stdio.h>

#include "support.h"

static char story[1024];
static union {
    long double aligned;
    unsigned char bytes[256];
} room;

static void tell(const char* word, uint64_t number) {
    const size_t used = strlen(story);
    snprintf(story + used, sizeof story - used, "%s=%u ", word, (unsigned)number);
}

static void on_pipeline(void* user, drawq_pipeline_id id, const drawq_pipeline* pipeline, uint32_t slots) {
    CHECK(user == story && DRAWQ_ID_INDEX(id) == 1 && slots == 1 &&
          pipeline->depth.test == DRAWQ_COMPARE_LESS);
    CHECK(memcmp(&pipeline->blend, drawq_blend_of(DRAWQ_BLEND_ADDITIVE), sizeof pipeline->blend) == 0);
    tell("shader", pipeline->shader);
}

static void on_texture(void* user, uint32_t unit, const drawq_texture_binding* binding) {
    CHECK(user == story && unit == 0 && binding->sampler.wrap_v == DRAWQ_WRAP_MIRROR &&
          binding->sampler.anisotropy == 1);
    tell("texture", binding->texture);
}

static void on_uniforms(void* user, drawq_material_id id, const drawq_material* material) {
    CHECK(user == story && id != 0 && material->uniform_size == 4 && material->buffers[0].offset == 256);
    tell("uniform", *(const unsigned char*)material->uniforms);
    tell("storage", material->storage[0]);
}

static void on_geometry(void* user, const drawq_geometry_buffers* buffers) {
    CHECK(user == story && buffers->uint16_indices);
    tell("indices", buffers->indices);
}

static void on_kept_data(void* user, drawq_buffer buffer, size_t offset) {
    CHECK(user == story && offset == 0);
    tell("kept", buffer);
}

static void on_multi_draw(void* user, const drawq_call* calls, size_t count) {
    CHECK(user == story && count == 2);
    tell("first", calls[1].first);
}

static void on_indirect(void* user, drawq_buffer buffer, size_t offset, uint32_t count) {
    CHECK(user == story && offset == 20 && count == 3);
    tell("indirect", buffer);
}

static void on_callback(void* user, const drawq_callback* callback) {
    CHECK(user == story);
    tell("before", 0);
    callback->run(callback->user);
}

static void tell_word(void* word) {
    tell(word, 0);
}

static drawq_status execute(void* user, const drawq_commands* commands, drawq_call_counts* counts,
                            drawq_error* error) {
    const drawq_actions* actions = &commands->actions;
    CHECK(commands->name_size == 5 && memcmp(commands->name, "world", 5) == 0 && commands->is_timed);
    CHECK(commands->view.viewport.width == 32 && commands->view.shared.textures[0].texture == 60);
    CHECK(actions->colors[0].discards_before && !actions->colors[0].clears &&
          !actions->colors[0].discards_after);
    CHECK(actions->colors[1].clears && actions->colors[1].value[2] == 0.5F &&
          actions->colors[1].discards_after);
    CHECK(actions->depth.clears_stencil && actions->depth.stencil == 4 && !actions->depth.clears_depth &&
          actions->depth.discards_after);
    const drawq_visitor visitor = {.bind_pipeline = on_pipeline,
                                   .bind_texture = on_texture,
                                   .bind_uniforms = on_uniforms,
                                   .bind_geometry = on_geometry,
                                   .bind_kept_data = on_kept_data,
                                   .multi_draw = on_multi_draw,
                                   .draw_indirect = on_indirect,
                                   .call_back = on_callback,
                                   .user = user};
    CHECK(drawq_visit_chunk(commands, commands->chunk_count, &visitor, NULL) == DRAWQ_ERROR_INVALID_ARGUMENT);
    for (size_t chunk = 0; chunk < commands->chunk_count; ++chunk)
        OK(drawq_visit_chunk(commands, chunk, &visitor, error));
    *counts = (drawq_call_counts){.draw_calls = 11, .pipeline_changes = 12, .texture_binds = 13, .timer = 14};
    return DRAWQ_OK;
}

static drawq_status map(void* user, size_t size, void** memory, drawq_error* error) {
    CHECK(user == story && size <= 128 && error != NULL);
    *memory = room.bytes + (16 - (uintptr_t)room.bytes % 16) % 16;
    return DRAWQ_OK;
}

static drawq_status tell_turn(void* user, drawq_error* error) {
    CHECK(user == story && error != NULL);
    tell("turn", 0);
    return DRAWQ_OK;
}

static drawq_status keep_data(void* user, const void* bytes, size_t size, drawq_buffer* buffer,
                              drawq_error* error) {
    CHECK(user == story && size >= 8 && memcmp(bytes, "abcdefgh", 8) == 0 && error != NULL);
    *buffer = 70;
    return DRAWQ_OK;
}

static void drop_data(void* user, drawq_buffer buffer) {
    CHECK(user == story);
    tell("drop", buffer);
}

static bool gpu_ms(void* user, uint64_t timer, double* milliseconds) {
    *milliseconds = (double)timer / 4;
    return user == story;
}

static void fill_tables(drawq_backend* backend, drawq_draw draws[3]) {
    drawq_pipeline pipeline = drawq_pipeline_default();
    pipeline.shader = 10;
    pipeline.instance.stride = 4;
    pipeline.blend = *drawq_blend_of(DRAWQ_BLEND_ADDITIVE);
    pipeline.depth.test = DRAWQ_COMPARE_LESS;
    pipeline.merges = (drawq_merges){true, true, true};
    const drawq_texture_binding binding = {20, {.wrap_v = DRAWQ_WRAP_MIRROR}};
    drawq_material material = {
        &binding, 1, "\1\0\0", 4, &(drawq_buffer_range){5, 256, 16}, 1, &(drawq_buffer){30}, 1};
    const drawq_geometry geometry[] = {
        {{39, 40, true}, 0, 6}, {{39, 40, true}, 6, 6}, {{39, 40, true}, .indirect = {50, 20, 3, 51}}};
    drawq_material_id id;
    OK(drawq_add_mutable_material(backend, &material, &id, &last_error));
    material.uniforms = "\2\0\0";
    OK(drawq_update_material(backend, id, &material, &last_error));
    for (size_t i = 0; i < 3; ++i) {
        draws[i] = (drawq_draw){.material = id};
        OK(drawq_add_pipeline(backend, &pipeline, &draws[i].pipeline, &last_error));
        OK(drawq_add_geometry(backend, &geometry[i], &draws[i].geometry, &last_error));
    }
}

void test_backend(void) {
    drawq_backend* backend;
    FAILS(drawq_backend_create(&(drawq_backend_desc){.user = story}, &backend, &last_error), INVALID_ARGUMENT,
          "execute");
    const drawq_backend_desc desc = {.capabilities = {.instancing = true,
                                                      .multi_draw = true,
                                                      .kept_data = true,
                                                      .indirect = true,
                                                      .gpu_times = true},
                                     .execute = execute,
                                     .map = map,
                                     .begin_frame = tell_turn,
                                     .end_frame = tell_turn,
                                     .keep_data = keep_data,
                                     .drop_data = drop_data,
                                     .gpu_ms = gpu_ms,
                                     .user = story};
    OK(drawq_backend_create(&desc, &backend, &last_error));
    FAILS(drawq_device_wait(backend, &last_error), MISSING_FEATURE, "of your own");
    drawq_draw draws[3];
    fill_tables(backend, draws);

    drawq_frame* frame;
    OK(drawq_frame_create(backend, &(drawq_frame_options){.gpu_times = true}, NULL, &frame, &last_error));
    drawq_pass* pass = begin_pass(frame);
    OK(drawq_submit_many(add_recorder(pass, NULL),
                         &(drawq_submissions){2, (uint64_t[]){0, 1}, NULL, draws, false, "abcdefgh", 4}));
    drawq_kept* kept;
    OK(drawq_pass_keep(pass, &kept, &last_error));

    const drawq_pass_desc world = {
        .name = "world",
        .view = {.size = {32, 32}, .shared = {&(drawq_texture_binding){60}, 1}},
        .actions = {.colors = {{.discards_before = true}, {true, {0, 0, 0.5F, 1}, .discards_after = true}},
                    .depth = {.clears_stencil = true, .stencil = 4, .discards_after = true}}};
    OK(drawq_frame_add_pass(frame, &world, &pass, &last_error));
    OK(drawq_pass_add_kept(pass, kept, &last_error));
    drawq_recorder* recorder = add_recorder(pass, NULL);
    OK(drawq_submit(recorder, 0, &draws[2], NULL, 0));
    OK(drawq_submit_callback(recorder, 1, (drawq_callback){tell_word, "inside"}));
    OK(drawq_frame_end(frame, &last_error));
    drawq_kept_destroy(kept);

    // The order among the binds of one call is not promised.
    const char* const parts[] = {"shader=10 ",
                                 "texture=20 ",
                                 "uniform=2 storage=30 ",
                                 "indices=40 ",
                                 "kept=70 ",
                                 "first=6 ",
                                 "kept=51 ",
                                 "indirect=50 before=0 inside=0 turn=0 drop=70 "};
    CHECK(strstr(story, "turn=0 ") == story);
    for (size_t i = 0; i < COUNT(parts); ++i) CHECK(strstr(story, parts[i]) != NULL);
    const drawq_stats stats = drawq_frame_stats(frame);
    CHECK(stats.draw_calls == 11 && stats.pipeline_changes == 12 && stats.texture_binds == 13 &&
          stats.gpu_pass_count == 1);
    drawq_pass_time time;
    OK(drawq_frame_gpu_time(frame, 0, &time, &last_error));
    CHECK(time.gpu_ms == 3.5 && time.name_size == 5);
    FAILS(drawq_frame_gpu_time(frame, 1, &time, &last_error), INVALID_ARGUMENT, "index");
    drawq_frame_destroy(frame);
    drawq_backend_destroy(backend);
}
