// Which version and parts this is, and the functions of the devices that were not built.
#include "c/guard.hpp"

using namespace drawq;
using namespace drawq::capi;

uint32_t drawq_version() {
    return DRAWQ_VERSION;
}

uint32_t drawq_parts() {
    uint32_t parts = 0;
#ifdef DRAWQ_C_SPRITE
    parts |= DRAWQ_PART_SPRITE;
#endif
#ifdef DRAWQ_C_GL
    parts |= DRAWQ_PART_GL;
#endif
#ifdef DRAWQ_C_VULKAN
    parts |= DRAWQ_PART_VULKAN;
#endif
    return parts;
}

#ifndef DRAWQ_C_GL
namespace {

template <class... Out>
drawq_status lacks_gl(drawq_error* error, Out*... out) {
    ((out != nullptr ? void(*out = {}) : void()), ...);
    return report(error, DRAWQ_ERROR_MISSING_FEATURE, "this library was built without the GL device");
}

}  // namespace

drawq_status drawq_gl_create(drawq_gl_api, drawq_backend** out, drawq_error* error) {
    return lacks_gl(error, out);
}
drawq_status drawq_gl_adopt(const drawq_gl_options*, drawq_backend** out, drawq_error* error) {
    return lacks_gl(error, out);
}
drawq_status drawq_gl_import_texture(drawq_backend*, uint32_t, const drawq_texture_desc*, drawq_texture* out,
                                     drawq_error* error) {
    return lacks_gl(error, out);
}
drawq_status drawq_gl_import_buffer(drawq_backend*, uint32_t, size_t, drawq_buffer* out, drawq_error* error) {
    return lacks_gl(error, out);
}
drawq_status drawq_gl_import_framebuffer(drawq_backend*, uint32_t, drawq_size, drawq_target* out,
                                         drawq_error* error) {
    return lacks_gl(error, out);
}
drawq_status drawq_gl_texture_name(drawq_backend*, drawq_texture, uint32_t* out, drawq_error* error) {
    return lacks_gl(error, out);
}
drawq_status drawq_gl_buffer_name(drawq_backend*, drawq_buffer, uint32_t* out, drawq_error* error) {
    return lacks_gl(error, out);
}
drawq_status drawq_gl_framebuffer_name(drawq_backend*, drawq_target, uint32_t* out, drawq_error* error) {
    return lacks_gl(error, out);
}
#endif

#ifndef DRAWQ_C_VULKAN
namespace {

template <class... Out>
drawq_status lacks_vulkan(drawq_error* error, Out*... out) {
    ((out != nullptr ? void(*out = {}) : void()), ...);
    return report(error, DRAWQ_ERROR_MISSING_FEATURE, "this library was built without the Vulkan device");
}

}  // namespace

drawq_status drawq_vulkan_create(const drawq_vulkan_options*, drawq_backend** out, drawq_error* error) {
    return lacks_vulkan(error, out);
}
drawq_status drawq_vulkan_adopt(const drawq_vulkan_device*, const drawq_vulkan_options*, drawq_backend** out,
                                drawq_error* error) {
    return lacks_vulkan(error, out);
}
drawq_status drawq_vulkan_native_device(drawq_backend*, drawq_vulkan_device* out, drawq_error* error) {
    return lacks_vulkan(error, out);
}
drawq_status drawq_vulkan_record_into(drawq_backend*, void*, drawq_error* error) {
    return lacks_vulkan(error);
}
drawq_status drawq_vulkan_enter_pass(drawq_backend*, const drawq_vulkan_pass*, drawq_error* error) {
    return lacks_vulkan(error);
}
drawq_status drawq_vulkan_leave_pass(drawq_backend*, drawq_error* error) {
    return lacks_vulkan(error);
}
drawq_status drawq_vulkan_submitted(drawq_backend*, drawq_error* error) {
    return lacks_vulkan(error);
}
drawq_status drawq_vulkan_wait_for(drawq_backend*, uint64_t, uint64_t, uint32_t, drawq_error* error) {
    return lacks_vulkan(error);
}
drawq_status drawq_vulkan_signal(drawq_backend*, uint64_t, uint64_t, drawq_error* error) {
    return lacks_vulkan(error);
}
drawq_status drawq_vulkan_acquired(drawq_backend*, drawq_texture, uint64_t, drawq_error* error) {
    return lacks_vulkan(error);
}
drawq_status drawq_vulkan_ready_to_present(drawq_backend*, drawq_texture, uint64_t, drawq_error* error) {
    return lacks_vulkan(error);
}
drawq_status drawq_vulkan_command_buffer(drawq_backend*, void** out, drawq_error* error) {
    return lacks_vulkan(error, out);
}
drawq_status drawq_vulkan_import_texture(drawq_backend*, const drawq_vulkan_image*, const drawq_texture_desc*,
                                         drawq_texture* out, drawq_error* error) {
    return lacks_vulkan(error, out);
}
drawq_status drawq_vulkan_import_buffer(drawq_backend*, uint64_t, size_t, uint32_t, drawq_buffer* out,
                                        drawq_error* error) {
    return lacks_vulkan(error, out);
}
drawq_status drawq_vulkan_native_image(drawq_backend*, drawq_texture, drawq_vulkan_image* out,
                                       drawq_error* error) {
    return lacks_vulkan(error, out);
}
drawq_status drawq_vulkan_native_buffer(drawq_backend*, drawq_buffer, uint64_t* out, drawq_error* error) {
    return lacks_vulkan(error, out);
}
#endif
