// Tables and resources, on the null device.
#include "support.h"

static void every_enumeration_of_a_pipeline_is_checked(drawq_backend* device) {
    drawq_pipeline pipeline;
    uint8_t* const members[] = {&pipeline.feed,
                                &pipeline.topology,
                                &pipeline.vertex.attributes[11].type,
                                &pipeline.instance.attributes[0].type,
                                &pipeline.blend.src_color,
                                &pipeline.blend.dst_color,
                                &pipeline.blend.src_alpha,
                                &pipeline.blend.dst_alpha,
                                &pipeline.blend.color_op,
                                &pipeline.blend.alpha_op,
                                &pipeline.depth.test,
                                &pipeline.stencil.test,
                                &pipeline.stencil.pass,
                                &pipeline.stencil.fail,
                                &pipeline.stencil.depth_fail,
                                &pipeline.cull,
                                &pipeline.front};
    drawq_pipeline_id id;
    for (size_t i = 0; i < COUNT(members); ++i) {
        pipeline = drawq_pipeline_default();
        *members[i] = 200;
        FAILS(drawq_add_pipeline(device, &pipeline, &id, &last_error), INVALID_ARGUMENT, "no such");
    }
    FAILS(drawq_add_pipeline(device, &(drawq_pipeline){0}, &id, &last_error), INVALID_ARGUMENT,
          "drawq_pipeline_default");
    CHECK(drawq_blend_of(DRAWQ_BLEND_SCREEN + 1) == NULL);
}

static void materials_are_checked_and_counted(drawq_backend* device) {
    drawq_texture_binding bindings[17] = {{0}};
    drawq_sampler* sampler = &bindings[1].sampler;
    uint8_t* const members[] = {&sampler->magnify, &sampler->minify, &sampler->mip,
                                &sampler->wrap_u,  &sampler->wrap_v, &sampler->compare};
    const drawq_material material = {bindings, 2};
    drawq_material_id ids[2];
    for (size_t i = 0; i < COUNT(members); ++i) {
        *members[i] = 8;
        FAILS(drawq_add_material(device, &material, ids, &last_error), INVALID_ARGUMENT, "no such");
        *members[i] = 0;
    }
    FAILS(drawq_add_material(device, &(drawq_material){bindings, 17}, ids, &last_error), LIMIT_EXCEEDED,
          "16");
    FAILS(drawq_add_material(device, &(drawq_material){.uniform_size = 4}, ids, &last_error),
          INVALID_ARGUMENT, "null");

    OK(drawq_add_material(device, &material, &ids[0], &last_error));
    sampler->anisotropy = 1;
    OK(drawq_add_material(device, &material, &ids[1], &last_error));
    CHECK(ids[0] == ids[1]);
    for (int i = 0; i < 2; ++i) OK(drawq_release_material(device, ids[0], &last_error));
    FAILS(drawq_release_material(device, ids[0], &last_error), STALE_HANDLE, "");
}

static void textures_have_their_shape(drawq_backend* device) {
    static const char zeros[2 * (64 + 16)];
    const drawq_texture_desc desc = {{8, 4}, DRAWQ_FORMAT_RG8, DRAWQ_TEXTURE_ARRAY, .layers = 2, .levels = 2};
    drawq_texture texture;
    FAILS(drawq_create_texture(device, &desc, zeros, sizeof zeros - 2, &texture, &last_error),
          INVALID_ARGUMENT, "");
    OK(drawq_create_texture(device, &desc, zeros, sizeof zeros, &texture, &last_error));
    const drawq_rect area = {0, 0, 8, 1};
    OK(drawq_update_texture(device, texture, &(drawq_slice){.layer = 1}, &area, zeros, 16, &last_error));
    FAILS(drawq_update_texture(device, texture, &(drawq_slice){.level = 1}, &area, zeros, 16, &last_error),
          INVALID_ARGUMENT, "");
    drawq_size size;
    OK(drawq_texture_size(device, texture, &size, &last_error));
    CHECK(size.width == 8 && size.height == 4);
    OK(drawq_destroy_texture(device, texture, &last_error));
    FAILS(drawq_texture_size(device, texture, &size, &last_error), STALE_HANDLE, "");
    FAILS(drawq_create_texture(device, &(drawq_texture_desc){{1, 1}, 200}, NULL, 0, &texture, &last_error),
          INVALID_ARGUMENT, "format");
    FAILS(drawq_create_texture(device, &(drawq_texture_desc){{1, 1}, .kind = 3}, NULL, 0, &texture,
                               &last_error),
          INVALID_ARGUMENT, "kind");
}

/// A device that was not built says so, and one that was refuses another's handle.
static void knows_its_parts(drawq_backend* device) {
    uint32_t name = 1;
    const drawq_status from_gl = drawq_gl_buffer_name(device, 1, &name, &last_error);
    CHECK(from_gl ==
          (drawq_parts() & DRAWQ_PART_GL ? DRAWQ_ERROR_INVALID_ARGUMENT : DRAWQ_ERROR_MISSING_FEATURE));
    CHECK(name == 0 && strstr(last_error.message, "GL device"));
    const drawq_status from_vulkan = drawq_vulkan_submitted(device, &last_error);
    CHECK(from_vulkan ==
          (drawq_parts() & DRAWQ_PART_VULKAN ? DRAWQ_ERROR_INVALID_ARGUMENT : DRAWQ_ERROR_MISSING_FEATURE));
    CHECK(strstr(last_error.message, "Vulkan device") != NULL);
}

void test_device(void) {
    drawq_backend* device;
    drawq_capabilities capabilities;
    OK(drawq_null_create(&(drawq_capabilities){.compute = true, .max_cube_size = 64}, &device, &last_error));
    OK(drawq_backend_capabilities(device, &capabilities, &last_error));
    CHECK(capabilities.compute && !capabilities.instancing && capabilities.max_cube_size == 64);
    CHECK(capabilities.texture_slots == 1 && capabilities.max_texture_size == 2048);
    drawq_backend_destroy(device);

    OK(drawq_null_create(NULL, &device, &last_error));
    every_enumeration_of_a_pipeline_is_checked(device);
    materials_are_checked_and_counted(device);
    textures_have_their_shape(device);
    knows_its_parts(device);
    drawq_backend_destroy(device);
}
