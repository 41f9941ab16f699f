// The device for Vulkan 1.3. See vulkan.hpp.
//
// This needs no header of Vulkan's: a dispatchable handle is a `void*`, any other a `uint64_t`, and an enum
// or flags a `uint32_t`. In a library that was built without it, each of these is
// `DRAWQ_ERROR_MISSING_FEATURE`.
#ifndef DRAWQ_C_VULKAN_H
#define DRAWQ_C_VULKAN_H

#include "drawq/c/device.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct drawq_vulkan_options {
    uint32_t frames_in_flight;  ///< 0 means 2.
    /// For `drawq_vulkan_create`: turns on the validation layer, and gets its messages, on any thread.
    void (*validation)(void* user, const char* message, size_t size);
    void* user;
} drawq_vulkan_options;

/// A device of a Vulkan 1.3 instance, with the `dynamicRendering` feature enabled.
typedef struct drawq_vulkan_device {
    void* instance;
    void* physical_device;
    void* device;
    void* queue;
    uint32_t queue_family;
    bool multi_draw;  ///< Whether `multiDrawIndirect` and `drawIndirectFirstInstance` are both enabled.
    uint64_t pipeline_cache;
    void (*get_instance_proc_addr)(void);  ///< A `PFN_vkGetInstanceProcAddr`; null for the loader's.
    bool anisotropy;                       ///< Whether `samplerAnisotropy` is enabled.
    bool debug_utils;                      ///< Whether the instance has `VK_EXT_debug_utils` enabled.
} drawq_vulkan_device;

/// Makes an instance and a device with no window.
DRAWQ_API drawq_status drawq_vulkan_create(const drawq_vulkan_options* options, drawq_backend** device,
                                           drawq_error* error);
/// What `native` names stays yours, and must outlive the device.
DRAWQ_API drawq_status drawq_vulkan_adopt(const drawq_vulkan_device* native,
                                          const drawq_vulkan_options* options, drawq_backend** device,
                                          drawq_error* error);
DRAWQ_API drawq_status drawq_vulkan_native_device(drawq_backend* device, drawq_vulkan_device* native,
                                                  drawq_error* error);

/// What you are drawing to.
typedef struct drawq_vulkan_pass {
    uint64_t render_pass;  ///< 0 for dynamic rendering.
    uint32_t subpass;
    uint32_t color_format;
    uint32_t depth_format;
    uint32_t stencil_format;
    uint32_t samples;  ///< 0 means 1.
    bool secondary;
    uint32_t more_color_formats[DRAWQ_MAX_COLORS - 1];
    bool linear_light;  ///< Whether shaders give linear light to an sRGB `color_format`.
} drawq_vulkan_pass;

/// From now until `drawq_vulkan_submitted`, all work goes into your primary command buffer.
DRAWQ_API drawq_status drawq_vulkan_record_into(drawq_backend* device, void* command_buffer,
                                                drawq_error* error);
/// Says that the command buffer is now inside a render pass, which is then target 0.
DRAWQ_API drawq_status drawq_vulkan_enter_pass(drawq_backend* device, const drawq_vulkan_pass* pass,
                                               drawq_error* error);
DRAWQ_API drawq_status drawq_vulkan_leave_pass(drawq_backend* device, drawq_error* error);
DRAWQ_API drawq_status drawq_vulkan_submitted(drawq_backend* device, drawq_error* error);
/// Where the device is recording, for a callback or a pass hook.
DRAWQ_API drawq_status drawq_vulkan_command_buffer(drawq_backend* device, void** command_buffer,
                                                   drawq_error* error);

// For drawq's own submissions. `value` is for a timeline semaphore, and `stages` of 0 mean all.
DRAWQ_API drawq_status drawq_vulkan_wait_for(drawq_backend* device, uint64_t semaphore, uint64_t value,
                                             uint32_t stages, drawq_error* error);
DRAWQ_API drawq_status drawq_vulkan_signal(drawq_backend* device, uint64_t semaphore, uint64_t value,
                                           drawq_error* error);

// For a swapchain's image: after `vkAcquireNextImageKHR`, and before `vkQueuePresentKHR`.
DRAWQ_API drawq_status drawq_vulkan_acquired(drawq_backend* device, drawq_texture image, uint64_t semaphore,
                                             drawq_error* error);
DRAWQ_API drawq_status drawq_vulkan_ready_to_present(drawq_backend* device, drawq_texture image,
                                                     uint64_t semaphore, drawq_error* error);

typedef struct drawq_vulkan_image {
    uint64_t image;
    uint32_t format;
    uint32_t usage;
    uint32_t
        layout;  ///< drawq finds it so and leaves it so. Always give it, since 0 is Vulkan's `UNDEFINED`.
} drawq_vulkan_image;

// The object stays yours. It must live until the handle is destroyed and the work that used it has run.
DRAWQ_API drawq_status drawq_vulkan_import_texture(drawq_backend* device, const drawq_vulkan_image* image,
                                                   const drawq_texture_desc* desc, drawq_texture* texture,
                                                   drawq_error* error);
DRAWQ_API drawq_status drawq_vulkan_import_buffer(drawq_backend* device, uint64_t native, size_t size,
                                                  uint32_t usage, drawq_buffer* buffer, drawq_error* error);

DRAWQ_API drawq_status drawq_vulkan_native_image(drawq_backend* device, drawq_texture texture,
                                                 drawq_vulkan_image* image, drawq_error* error);
DRAWQ_API drawq_status drawq_vulkan_native_buffer(drawq_backend* device, drawq_buffer buffer,
                                                  uint64_t* native, drawq_error* error);

#ifdef __cplusplus
}
#endif

#endif
