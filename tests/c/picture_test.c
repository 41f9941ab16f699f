// Pictures from the supplied devices: a canvas against the same scene from C++, and a modern 3D pass.
#include <stdio.h>

#include "calls_shader.h"
#include "oracle.h"
#include "support.h"
#include "tinted_shader.h"

#define AT(x, y) (&(drawq_transform){{1, 0}, {0, 1}, {x, y}})

static drawq_color art_pixels[64];
static drawq_color picture[SCENE_SIDE * SCENE_SIDE];
static drawq_color expected[SCENE_SIDE * SCENE_SIDE];

static drawq_texture make_texture(drawq_backend* device, drawq_texture_desc desc) {
    drawq_texture texture;
    OK(drawq_create_texture(device, &desc, NULL, 0, &texture, &last_error));
    return texture;
}

static drawq_target make_target(drawq_backend* device, drawq_target_desc desc) {
    drawq_target target;
    OK(drawq_create_target(device, &desc, &target, &last_error));
    return target;
}

static drawq_buffer make_buffer(drawq_backend* device, const void* bytes, size_t size) {
    drawq_buffer buffer;
    OK(drawq_create_buffer(device, bytes, size, "a buffer", &buffer, &last_error));
    return buffer;
}

static void draw_scene(drawq_backend* device, drawq_canvas* canvas, drawq_sprite art) {
    const drawq_color white = {255, 255, 255, 255};
    const drawq_sprite part = {art.texture, {{0, 0, 4, 6}, true, {8, 8}, {1, 2}, {0.5F, 0.25F}}};
    const drawq_sprite inset = {make_texture(device, (drawq_texture_desc){{10, 10}}), {{0, 0, 10, 10}}};
    drawq_effect gray;
    OK(drawq_canvas_grayscale(canvas, &gray, &last_error));
    drawq_canvas_push_surface(
        canvas,
        &(drawq_surface){
            NULL, make_target(device, (drawq_target_desc){inset.texture}), {10, 10}, true, {0, 90, 0, 255}});
    drawq_canvas_draw(canvas, &art, NULL, NULL);
    drawq_canvas_pop_surface(canvas);
    drawq_canvas_draw(canvas, &inset, AT(40, 50), &(drawq_style){white, .effect = &gray});
    const drawq_transform turned = drawq_place(20, 8, 30, 2, 3);
    drawq_canvas_draw(
        canvas, &part, &turned,
        &(drawq_style){{255, 200, 100, 220}, {0, 0, 80, 255}, DRAWQ_FILTER_LINEAR, .flip = {.x = true}});
    drawq_canvas_draw(
        canvas, &(drawq_sprite){art.texture, {{0, 0, 20, 10}}}, AT(30, 0),
        &(drawq_style){white, .wrap = DRAWQ_WRAP_MIRROR, .blend = drawq_blend_of(DRAWQ_BLEND_ADDITIVE)});

    const drawq_vec2 points[] = {{5, 25}, {25, 22}, {15, 38}};
    const drawq_color colors[] = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}};
    const drawq_crowd crowd = {
        3, points, (float[]){0, 45, 90}, (float[]){1, 0.5F, 2}, colors, (uint32_t[]){1, 0, 1}};
    drawq_canvas_draw_crowd(canvas, (drawq_sprite[]){art, part}, 2, &crowd, NULL);

    const drawq_transform camera = drawq_look_at((drawq_vec2){32, 30}, (drawq_size){64, 64}, 1.5F, 0);
    drawq_canvas_set_camera(canvas, &camera);
    drawq_canvas_push_clip(canvas, &(drawq_box){12, 12, 38, 38}, NULL);
    drawq_bounds visible;
    OK(drawq_canvas_visible(canvas, &visible, &last_error));
    CHECK(visible.left == 2 && visible.bottom == 62);
    drawq_canvas_fill(canvas, &(drawq_box){45, 10, 20, 8}, NULL, &(drawq_style){{9, 99, 199, 255}});
    drawq_canvas_pop_clip(canvas);
    drawq_canvas_set_camera(canvas, NULL);
    drawq_canvas_fill_figure(canvas, &(drawq_figure){DRAWQ_FIGURE_CIRCLE, .center = {50, 30}, .radius = 6},
                             NULL, NULL);
    drawq_canvas_fill_figure(canvas, &(drawq_figure){DRAWQ_FIGURE_POLYGON, points, 3}, AT(20, 0),
                             &(drawq_style){{200, 0, 200, 100}});
    drawq_canvas_stroke(canvas, &(drawq_figure){DRAWQ_FIGURE_POLYLINE, points, 3}, 1.5F, AT(0, 15), NULL);
    drawq_canvas_stroke(canvas,
                        &(drawq_figure){DRAWQ_FIGURE_ROUNDED_BOX, .box = {30, 40, 20, 8}, .radius = 3}, 1,
                        NULL, NULL);
    const drawq_vertex corners[] = {
        {{0, 50}, {0, 0}, colors[0]}, {{12, 52}, {8, 0}, white}, {{2, 63}, {0, 8}, white}};
    drawq_canvas_draw_triangles(canvas, &art, corners, 3, (uint32_t[]){2, 0, 1}, 3, NULL, NULL);
    drawq_canvas_draw_panel(canvas, &art, &(drawq_borders){1, 2, 3, 2}, &(drawq_box){14, 54, 20, 10}, NULL,
                            NULL);
    drawq_canvas_draw_repeated(canvas, &art, &(drawq_box){52, 40, 12, 20}, NULL, NULL);

    const drawq_glyph glyphs[] = {{'a', {0, 0, 3, 5}, {0, 1}, 4}, {'b', {3, 0, 3, 5}, {1, 0}, 5}};
    drawq_font* font;
    OK(drawq_font_create(
        &(drawq_font_desc){7, 5, glyphs, 2, &(drawq_kerning){'a', 'b', -1}, 1, &art.texture, 1}, &font,
        &last_error));
    drawq_vec2 size;
    OK(drawq_measure_text(font, "ab", &size, &last_error));
    CHECK(size.x == 8 && size.y == 7);
    drawq_canvas_draw_text(canvas, font, "ab\nba", NULL, NULL);
    drawq_font_destroy(font);
}

/// Fills `picture`, and gives the number of calls.
static uint64_t draw_scene_from_c(drawq_backend* device) {
    const drawq_size size = {SCENE_SIDE, SCENE_SIDE};
    drawq_sprite art;
    drawq_frame* frame;
    drawq_canvas* canvas;
    OK(drawq_create_sprite(device, (drawq_size){8, 8}, art_pixels, "art", &art, &last_error));
    const drawq_texture screen = make_texture(device, (drawq_texture_desc){size});
    const drawq_surface surface = {
        "screen", make_target(device, (drawq_target_desc){screen}), size, true, {20, 30, 40, 255}, 2};
    OK(drawq_canvas_create(device, NULL, &canvas, &last_error));
    OK(drawq_frame_create(device, NULL, NULL, &frame, &last_error));
    OK(drawq_frame_begin(frame, &last_error));
    OK(drawq_canvas_begin(canvas, frame, &surface, NULL, &last_error));
    draw_scene(device, canvas, art);
    OK(drawq_frame_end(frame, &last_error));
    FAILS(drawq_read_texture(device, screen, picture, 1, &last_error), INVALID_ARGUMENT, "16384 pixels");
    OK(drawq_read_texture(device, screen, picture, COUNT(picture), &last_error));
    const uint64_t calls = drawq_frame_stats(frame).draw_calls;
    drawq_canvas_destroy(canvas);
    drawq_frame_destroy(frame);
    return calls;
}

static bool is_color(drawq_color color, uint8_t r, uint8_t g, uint8_t b) {
    return color.r == r && color.g == g && color.b == b;
}

/// A dispatch writes the call. It draws half of two attachments with MSAA, from a layer of an array texture
/// and from a storage buffer.
static void draw_modern_pass(drawq_backend* device) {
    const drawq_size size = {4, 4};
    drawq_target_desc attachments = {0};
    attachments.color = make_texture(device, (drawq_texture_desc){size, .samples = 4});
    attachments.more_colors[0] = make_texture(device, (drawq_texture_desc){size, .samples = 4});
    for (int i = 0; i < 2; ++i) attachments.resolves[i] = make_texture(device, (drawq_texture_desc){size});
    const drawq_texture_binding layers = {make_texture(
        device, (drawq_texture_desc){{1, 1}, DRAWQ_FORMAT_RG8, DRAWQ_TEXTURE_ARRAY, .layers = 2})};
    OK(drawq_update_texture(device, layers.texture, &(drawq_slice){.layer = 1}, &(drawq_rect){0, 0, 1, 1},
                            "\x33\xFF", 2, &last_error));

    const drawq_buffer calls = make_buffer(device, &(drawq_call){0}, sizeof(drawq_call));
    drawq_dispatch_desc dispatch = {.groups = {1, 1, 1}, &calls, 1, (uint32_t[]){3, 1, 0, 0}, 16};
    OK(drawq_create_shader(device, &calls_shader, &dispatch.shader, &last_error));
    OK(drawq_dispatch(device, &dispatch, &last_error));

    drawq_pipeline pipeline = drawq_pipeline_default();
    pipeline.vertex = (drawq_vertex_format){8, {{0, DRAWQ_ATTRIBUTE_FLOAT2, 0}}};
    OK(drawq_create_shader(device, &tinted_shader, &pipeline.shader, &last_error));
    const drawq_buffer storage = make_buffer(device, (float[]){0, 0, 0, 0}, 16);
    OK(drawq_update_buffer(device, storage, 8, (float[]){0.2F, 1}, 8, &last_error));
    const drawq_material material = {.uniforms = (float[]){1, 0.4F, 1, 1}, 16, .storage = &storage, 1};
    const drawq_geometry geometry = {{make_buffer(device, (float[]){-1, -1, 1, -1, -1, 1}, 24),
                                      make_buffer(device, (uint16_t[]){0, 1, 2, 0}, 8), true},
                                     .indirect = {calls, 0, 1}};
    drawq_draw draw = {0};
    OK(drawq_add_pipeline(device, &pipeline, &draw.pipeline, &last_error));
    OK(drawq_add_material(device, &material, &draw.material, &last_error));
    OK(drawq_add_geometry(device, &geometry, &draw.geometry, &last_error));

    const drawq_pass_desc desc = {
        .view = {make_target(device, attachments), size, .shared = {&layers, 1}},
        .actions = {.colors = {{true, {1, 1, 0, 1}, .discards_after = true}, {true, {0, 1, 1, 1}}}}};
    drawq_frame* frame;
    drawq_pass* pass;
    OK(drawq_prepare_pipeline(device, &pipeline, desc.view.target, &last_error));
    OK(drawq_frame_create(device, NULL, NULL, &frame, &last_error));
    OK(drawq_frame_begin(frame, &last_error));
    OK(drawq_frame_add_pass(frame, &desc, &pass, &last_error));
    drawq_submit(add_recorder(pass, NULL), 0, &draw, NULL, 0);
    OK(drawq_frame_end(frame, &last_error));
    drawq_frame_destroy(frame);

    OK(drawq_read_texture(device, attachments.resolves[0], picture, 16, &last_error));
    CHECK(is_color(picture[12], 0x33, 102, 0) && is_color(picture[3], 255, 255, 0));
    CHECK(picture[5].r > 0x33 && picture[5].r < 255);
    OK(drawq_read_texture(device, attachments.resolves[1], picture, 16, &last_error));
    CHECK(is_color(picture[12], 0, 0, 51) && is_color(picture[3], 0, 255, 255));
}

/// A second device on the same context reads the first one's texture through its GL name.
static void share_with_gl(drawq_backend* device) {
    const drawq_texture_desc desc = {{8, 8}};
    drawq_texture texture;
    uint32_t name;
    OK(drawq_create_texture(device, &desc, art_pixels, sizeof art_pixels, &texture, &last_error));
    OK(drawq_gl_texture_name(device, texture, &name, &last_error));
    drawq_backend* guest;
    OK(drawq_gl_adopt(NULL, &guest, &last_error));
    OK(drawq_gl_import_texture(guest, name, &desc, &texture, &last_error));
    OK(drawq_read_texture(guest, texture, picture, 64, &last_error));
    CHECK(memcmp(picture, art_pixels, sizeof art_pixels) == 0);
    drawq_backend_destroy(guest);
}

static void share_with_vulkan(drawq_backend* device) {
    const drawq_texture_desc desc = {{8, 8}};
    drawq_texture texture;
    drawq_vulkan_image image;
    drawq_vulkan_device native;
    OK(drawq_create_texture(device, &desc, art_pixels, sizeof art_pixels, &texture, &last_error));
    OK(drawq_vulkan_native_image(device, texture, &image, &last_error));
    drawq_buffer buffer;
    uint64_t own_buffer, imported_buffer;
    OK(drawq_create_buffer(device, art_pixels, sizeof art_pixels, NULL, &buffer, &last_error));
    OK(drawq_vulkan_native_buffer(device, buffer, &own_buffer, &last_error));
    OK(drawq_vulkan_native_device(device, &native, &last_error));
    OK(drawq_device_wait(device, &last_error));
    drawq_backend* guest;
    OK(drawq_vulkan_adopt(&native, NULL, &guest, &last_error));
    FAILS(drawq_vulkan_enter_pass(guest, &(drawq_vulkan_pass){.more_color_formats = {0, 1U << 31}},
                                  &last_error),
          INVALID_ARGUMENT, "range");
    FAILS(drawq_vulkan_acquired(guest, texture, 0, &last_error), STALE_HANDLE, "");
    const uint32_t vertex_buffer_usage = 0x80;
    OK(drawq_vulkan_import_buffer(guest, own_buffer, sizeof art_pixels, vertex_buffer_usage, &buffer,
                                  &last_error));
    OK(drawq_vulkan_native_buffer(guest, buffer, &imported_buffer, &last_error));
    CHECK(imported_buffer == own_buffer);
    OK(drawq_vulkan_import_texture(guest, &image, &desc, &texture, &last_error));
    OK(drawq_read_texture(guest, texture, picture, 64, &last_error));
    CHECK(memcmp(picture, art_pixels, sizeof art_pixels) == 0);
    drawq_backend_destroy(guest);
}

static void refuse_message(void* user, const char* message, size_t size) {
    fprintf(stderr, "%.*s\n", (int)size, message);
    *(bool*)user = true;
}

int main(void) {
    for (size_t i = 0; i < 256; ++i) ((uint8_t*)art_pixels)[i] = (uint8_t)next_random();
    drawq_backend* device;
    for (int is_es = 0; is_es < 2; ++is_es) {
        const drawq_gl_api api = is_es ? DRAWQ_GL_ES : DRAWQ_GL_DESKTOP;
        const uint64_t calls = draw_scene_from_cpp(api, art_pixels, expected);
        OK(drawq_gl_create(api, &device, &last_error));
        CHECK(draw_scene_from_c(device) == calls);
        CHECK(memcmp(picture, expected, sizeof picture) == 0 &&
              is_color(picture[SCENE_SIDE - 1], 20, 30, 40));
        share_with_gl(device);
        draw_modern_pass(device);
        drawq_backend_destroy(device);
    }
    if (drawq_parts() & DRAWQ_PART_VULKAN) {
        bool has_complained = false;
        OK(drawq_vulkan_create(&(drawq_vulkan_options){.validation = refuse_message, .user = &has_complained},
                               &device, &last_error));
        share_with_vulkan(device);
        draw_modern_pass(device);
        drawq_backend_destroy(device);
        CHECK(!has_complained);
    }
    puts("The C pictures are right");
    return 0;
}
