#include <emscripten/html5_webgl.h>

#include "checks.hpp"

int main() {
    check_sorter();
    check_lanes();

    expect(drawq::gl::Device::adopt().status().error() == drawq::Error::no_device, "adopted no context");
    expect(drawq::gl::Device::create().status().error() == drawq::Error::no_device, "made a context");
    // The defaults stay, so unlike the example's this canvas is multisampled, and the device asks for errors.
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.enableExtensionsByDefault = false;
    emscripten_webgl_make_context_current(emscripten_webgl_create_context("canvas", &attributes));
    const auto device = must(drawq::gl::Device::adopt());
    check_boxes(*device);
    check_formats(*device);
    check_limits(*device);
    print_ponds(*device);
    std::printf("Passed on %s\n", device->name().c_str());
}
