// From C99: 64 triangles in two colours, and a bar over them from a canvas, with no window.
#include <drawq/drawq.h>
#include <stdio.h>
#include <stdlib.h>

#include "triangle_shader.h"

enum { side = 256 };

static drawq_error error;

static void check(drawq_status status) {
    if (status == DRAWQ_OK) return;
    printf("%s: %s\n", drawq_status_name(status), error.message);
    exit(1);
}

static void make_draws(drawq_backend* device, drawq_draw draws[2]) {
    static const float corners[] = {0, 0, 0.25F, 0, 0.125F, 0.25F};
    static const float colors[2][4] = {{1, 0.5F, 0, 1}, {0, 0.5F, 1, 1}};
    drawq_geometry triangle = {.count = 3};
    check(
        drawq_create_buffer(device, corners, sizeof corners, "corners", &triangle.buffers.vertices, &error));

    drawq_pipeline pipeline = drawq_pipeline_default();
    pipeline.vertex = (drawq_vertex_format){8, {{0, DRAWQ_ATTRIBUTE_FLOAT2, 0}}};
    pipeline.instance = (drawq_vertex_format){8, {{1, DRAWQ_ATTRIBUTE_FLOAT2, 0}}};
    pipeline.merges.adjacent = true;
    check(drawq_create_shader(device, &triangle_shader, &pipeline.shader, &error));
    for (int i = 0; i < 2; ++i) {
        const drawq_material material = {.uniforms = colors[i], .uniform_size = sizeof colors[i]};
        check(drawq_add_pipeline(device, &pipeline, &draws[i].pipeline, &error));
        check(drawq_add_material(device, &material, &draws[i].material, &error));
        check(drawq_add_geometry(device, &triangle, &draws[i].geometry, &error));
    }
}

static void draw_world(drawq_frame* frame, drawq_target target, const drawq_draw draws[2]) {
    const drawq_pass_desc desc = {.view = {target, {side, side}}, .actions.colors[0].clears = true};
    drawq_pass* pass;
    drawq_bucket* bucket;
    check(drawq_frame_add_pass(frame, &desc, &pass, &error));
    check(drawq_pass_add_bucket(pass, NULL, &bucket, &error));
    drawq_recorder* recorder = drawq_bucket_recorder(bucket, 0);
    for (int row = 0; row < 8; ++row) {
        for (int column = 0; column < 8; ++column) {
            const drawq_draw* draw = &draws[(row + column) % 2];
            const float place[] = {(float)column / 4 - 1, (float)row / 4 - 1};
            drawq_submit(recorder, DRAWQ_ID_INDEX(draw->material), draw, place, sizeof place);
        }
    }
    check(drawq_pass_finish(pass, &error));  // 64 draws in 2 calls.
}

static void draw_bar(drawq_canvas* canvas, drawq_frame* frame, drawq_target target) {
    const drawq_surface surface = {.target = target, .size = {side, side}};
    check(drawq_canvas_begin(canvas, frame, &surface, NULL, &error));
    for (int i = 0; i < 10; ++i) {
        const drawq_transform place = drawq_place(8 + 12 * (float)i, 8, 0, 1, 1);
        const drawq_style green = {.color = {0, 255, 0, 255}};
        drawq_canvas_fill(canvas, &(drawq_box){0, 0, 10, 16}, &place, &green);
    }
}

int main(void) {
    drawq_backend* device;
    drawq_frame* frame;
    drawq_canvas* canvas;
    drawq_texture picture;
    drawq_target target;
    drawq_draw draws[2] = {{0}};
    check(drawq_gl_create(DRAWQ_GL_DESKTOP, &device, &error));
    check(drawq_frame_create(device, NULL, NULL, &frame, &error));
    check(drawq_canvas_create(device, NULL, &canvas, &error));
    check(
        drawq_create_texture(device, &(drawq_texture_desc){.size = {side, side}}, NULL, 0, &picture, &error));
    check(drawq_create_target(device, &(drawq_target_desc){.color = picture}, &target, &error));
    make_draws(device, draws);

    check(drawq_frame_begin(frame, &error));
    draw_world(frame, target, draws);
    draw_bar(canvas, frame, target);
    check(drawq_frame_end(frame, &error));

    static drawq_color pixels[side][side];
    check(drawq_read_texture(device, picture, (drawq_color*)pixels, (size_t)side * side, &error));
    const int calls = (int)drawq_frame_stats(frame).draw_calls;
    printf("%d calls\n", calls);
    drawq_canvas_destroy(canvas);
    drawq_frame_destroy(frame);
    drawq_backend_destroy(device);
    return calls == 3 && pixels[250][16].r == 255 && pixels[250][48].b == 255 && pixels[12][12].g == 255 ? 0
                                                                                                         : 1;
}
