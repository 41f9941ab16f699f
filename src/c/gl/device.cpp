#include "c/handles.hpp"
#include "drawq/gl.hpp"

using namespace drawq;
using namespace drawq::capi;

namespace {

Fault unless_gl(const drawq_backend* device, Fault earlier) {
    return earlier || device->kind == drawq_backend::Kind::gl ? earlier
                                                              : invalid("the back end is no GL device");
}

template <class Handle>
drawq_status give_gl_name(drawq_backend* device, uint64_t handle, uint32_t* name, drawq_error* error) {
    return make(name, error, unless_gl(device, DRAWQ_GIVEN(device, name)),
                [&] { return device->device<gl::Device>().native(as<Handle>(handle)); });
}

}  // namespace

drawq_status drawq_gl_create(drawq_gl_api api, drawq_backend** device, drawq_error* error) {
    return make(device, error, DRAWQ_GIVEN(device), [&]() -> Result<drawq_backend*> {
        if (api != DRAWQ_GL_DESKTOP && api != DRAWQ_GL_ES) return status_of(invalid("there is no such API"));
        return wrap_device(drawq_backend::Kind::gl,
                           gl::Device::create(api == DRAWQ_GL_ES ? gl::Api::gles : gl::Api::gl));
    });
}

drawq_status drawq_gl_adopt(const drawq_gl_options* options, drawq_backend** device, drawq_error* error) {
    return make(device, error, DRAWQ_GIVEN(device), [&] {
        const drawq_gl_options given = or_zeros(options);
        return wrap_device(drawq_backend::Kind::gl,
                           gl::Device::adopt({.check_errors = !given.skips_error_checks,
                                              .restore_state = !given.leaves_state}));
    });
}

drawq_status drawq_gl_import_texture(drawq_backend* device, uint32_t name, const drawq_texture_desc* desc,
                                     drawq_texture* texture, drawq_error* error) {
    return make(texture, error, unless_gl(device, DRAWQ_GIVEN(device, desc, texture)),
                [&]() -> Result<Texture> {
                    Input in;
                    const TextureDesc converted = in.texture_desc(*desc);
                    if (in.failed()) return in.status();
                    return device->device<gl::Device>().import_texture(name, converted);
                });
}

drawq_status drawq_gl_import_buffer(drawq_backend* device, uint32_t name, size_t size, drawq_buffer* buffer,
                                    drawq_error* error) {
    return make(buffer, error, unless_gl(device, DRAWQ_GIVEN(device, buffer)),
                [&] { return device->device<gl::Device>().import_buffer(name, size); });
}

drawq_status drawq_gl_import_framebuffer(drawq_backend* device, uint32_t name, drawq_size size,
                                         drawq_target* target, drawq_error* error) {
    return make(target, error, unless_gl(device, DRAWQ_GIVEN(device, target)),
                [&] { return device->device<gl::Device>().import_framebuffer(name, as<Size>(size)); });
}

drawq_status drawq_gl_texture_name(drawq_backend* device, drawq_texture texture, uint32_t* name,
                                   drawq_error* error) {
    return give_gl_name<Texture>(device, texture, name, error);
}

drawq_status drawq_gl_buffer_name(drawq_backend* device, drawq_buffer buffer, uint32_t* name,
                                  drawq_error* error) {
    return give_gl_name<Buffer>(device, buffer, name, error);
}

drawq_status drawq_gl_framebuffer_name(drawq_backend* device, drawq_target target, uint32_t* name,
                                       drawq_error* error) {
    return give_gl_name<Target>(device, target, name, error);
}
