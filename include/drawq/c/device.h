// The resources of a supplied device. See device.hpp and texture.hpp.
//
// On a back end of your own, each of these is `DRAWQ_ERROR_MISSING_FEATURE`.
#ifndef DRAWQ_C_DEVICE_H
#define DRAWQ_C_DEVICE_H

#include "drawq/c/backend.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A device that checks and counts, with no GPU and no picture. Null `capabilities` give those of
/// `NullDevice`.
DRAWQ_API drawq_status drawq_null_create(const drawq_capabilities* capabilities, drawq_backend** device,
                                         drawq_error* error);

/// The driver's name for the hardware. Too little room is `DRAWQ_ERROR_LIMIT_EXCEEDED`.
DRAWQ_API drawq_status drawq_device_name(drawq_backend* device, char* text, size_t capacity,
                                         drawq_error* error);
/// Waits until the device has done all that it was given.
DRAWQ_API drawq_status drawq_device_wait(drawq_backend* device, drawq_error* error);

typedef uint8_t drawq_format;
enum {
    DRAWQ_FORMAT_RGBA8,
    DRAWQ_FORMAT_RGBA32F,
    DRAWQ_FORMAT_DEPTH,
    DRAWQ_FORMAT_DEPTH_STENCIL,
    DRAWQ_FORMAT_R8,
    DRAWQ_FORMAT_RG8,
    DRAWQ_FORMAT_RGBA8_SRGB,
    DRAWQ_FORMAT_R16F,
    DRAWQ_FORMAT_RG16F,
    DRAWQ_FORMAT_RGBA16F,
    DRAWQ_FORMAT_R32F,
    DRAWQ_FORMAT_RG11B10F,
    DRAWQ_FORMAT_RGB10A2,
    DRAWQ_FORMAT_BC1,
    DRAWQ_FORMAT_BC1_SRGB,
    DRAWQ_FORMAT_BC3,
    DRAWQ_FORMAT_BC3_SRGB,
    DRAWQ_FORMAT_BC4,
    DRAWQ_FORMAT_BC5,
    DRAWQ_FORMAT_BC6H,
    DRAWQ_FORMAT_BC7,
    DRAWQ_FORMAT_BC7_SRGB,
    DRAWQ_FORMAT_ETC2_RGB,
    DRAWQ_FORMAT_ETC2_RGB_SRGB,
    DRAWQ_FORMAT_ETC2_RGBA,
    DRAWQ_FORMAT_ETC2_RGBA_SRGB,
    DRAWQ_FORMAT_EAC_R,
    DRAWQ_FORMAT_EAC_RG,
    DRAWQ_FORMAT_ASTC_4X4,
    DRAWQ_FORMAT_ASTC_4X4_SRGB,
    DRAWQ_FORMAT_ASTC_6X6,
    DRAWQ_FORMAT_ASTC_6X6_SRGB,
    DRAWQ_FORMAT_ASTC_8X8,
    DRAWQ_FORMAT_ASTC_8X8_SRGB,
};

typedef struct drawq_format_support {
    bool sampled;
    bool filtered;
    bool target;
    bool blended;
    bool storage;
    uint32_t sample_counts;  ///< The sum of those that a target can have, so `& 4` asks for 4x MSAA.
} drawq_format_support;

DRAWQ_API drawq_status drawq_device_supports(drawq_backend* device, drawq_format format,
                                             drawq_format_support* support, drawq_error* error);

typedef uint8_t drawq_texture_kind;
enum {
    DRAWQ_TEXTURE_PLAIN,
    DRAWQ_TEXTURE_ARRAY,
    DRAWQ_TEXTURE_CUBE,
};

typedef struct drawq_texture_desc {
    drawq_size size;
    drawq_format format;
    drawq_texture_kind kind;
    bool mipmaps;  ///< The device makes the smaller levels.
    bool paged;    ///< It may share a page with other sprites' pictures.
    bool storage;  ///< It may be an image of a dispatch.
    // For each of these three, 0 means 1.
    uint32_t layers;  ///< Of an array.
    uint32_t levels;  ///< That you fill yourself.
    uint32_t samples;
    const char* name;
} drawq_texture_desc;

/// `pixels` are whole rows, top first. Levels come largest first, and within a level the layers come in
/// order. With none, colour starts as zeros.
DRAWQ_API drawq_status drawq_create_texture(drawq_backend* device, const drawq_texture_desc* desc,
                                            const void* pixels, size_t size, drawq_texture* texture,
                                            drawq_error* error);
/// A null `slice` is layer 0 of level 0.
DRAWQ_API drawq_status drawq_update_texture(drawq_backend* device, drawq_texture texture,
                                            const drawq_slice* slice, const drawq_rect* area,
                                            const void* pixels, size_t size, drawq_error* error);
/// For an area that no queued draw samples, as in an atlas that grows in the middle of a frame.
DRAWQ_API drawq_status drawq_update_unused_texture(drawq_backend* device, drawq_texture texture,
                                                   const drawq_rect* area, const void* pixels, size_t size,
                                                   drawq_error* error);
DRAWQ_API drawq_status drawq_copy_texture(drawq_backend* device, drawq_texture from, drawq_texture to,
                                          drawq_error* error);
DRAWQ_API drawq_status drawq_texture_size(drawq_backend* device, drawq_texture texture, drawq_size* size,
                                          drawq_error* error);
/// Waits for the device, and gives an 8-bit RGBA texture as it is stored. `count` is its width times its
/// height.
DRAWQ_API drawq_status drawq_read_texture(drawq_backend* device, drawq_texture texture, drawq_color* pixels,
                                          size_t count, drawq_error* error);

/// For vertices, indices, uniforms, storage or indirect calls.
DRAWQ_API drawq_status drawq_create_buffer(drawq_backend* device, const void* bytes, size_t size,
                                           const char* name, drawq_buffer* buffer, drawq_error* error);
DRAWQ_API drawq_status drawq_update_buffer(drawq_backend* device, drawq_buffer buffer, size_t offset,
                                           const void* bytes, size_t size, drawq_error* error);

/// GLSL with no `#version` line, for GL and ES; SPIR-V, for Vulkan.
typedef struct drawq_shader_stage {
    const char* glsl;
    const uint32_t* spirv;
    size_t spirv_words;
} drawq_shader_stage;

/// The CMake function `drawq_add_shader` writes one into "NAME_shader.h".
typedef struct drawq_shader_source {
    const char* name;
    drawq_shader_stage vertex;
    drawq_shader_stage fragment;
    drawq_shader_stage compute;
    bool reads_records;
    bool reads_pages;
} drawq_shader_source;

DRAWQ_API drawq_status drawq_create_shader(drawq_backend* device, const drawq_shader_source* source,
                                           drawq_shader* shader, drawq_error* error);
DRAWQ_API drawq_status drawq_create_target(drawq_backend* device, const drawq_target_desc* desc,
                                           drawq_target* target, drawq_error* error);
/// Does at load time what would otherwise stall the first frame that uses the pipeline.
DRAWQ_API drawq_status drawq_prepare_pipeline(drawq_backend* device, const drawq_pipeline* pipeline,
                                              drawq_target target, drawq_error* error);

// The resource lives on until the frames that are open now have ended and the GPU has finished with it.
DRAWQ_API drawq_status drawq_destroy_texture(drawq_backend* device, drawq_texture texture,
                                             drawq_error* error);
DRAWQ_API drawq_status drawq_destroy_buffer(drawq_backend* device, drawq_buffer buffer, drawq_error* error);
DRAWQ_API drawq_status drawq_destroy_shader(drawq_backend* device, drawq_shader shader, drawq_error* error);
DRAWQ_API drawq_status drawq_destroy_target(drawq_backend* device, drawq_target target, drawq_error* error);

typedef struct drawq_image_binding {
    drawq_texture texture;
    drawq_slice slice;
} drawq_image_binding;

typedef struct drawq_dispatch_desc {
    drawq_shader shader;
    uint32_t groups[3];  ///< Give all three; here 0 does not mean 1.
    const drawq_buffer* storage;
    size_t storage_count;
    const void* uniforms;
    size_t uniform_size;
    const drawq_texture_binding* textures;
    size_t texture_count;
    const drawq_image_binding* images;
    size_t image_count;
} drawq_dispatch_desc;

/// Later draws and dispatches see what it wrote.
DRAWQ_API drawq_status drawq_dispatch(drawq_backend* device, const drawq_dispatch_desc* desc,
                                      drawq_error* error);

#ifdef __cplusplus
}
#endif

#endif
