// The formats that WebGL has only through extensions, all of which SwiftShader offers.
#include <GLES3/gl3.h>

#include <array>

#include "checks.hpp"

namespace {

void check_odd_address(drawq::gl::Device& device) {
    alignas(4) constexpr std::array<std::uint8_t, 5> bytes{0, 0xFF, 0x03, 0, 0xC0};  // From the second: red.
    const drawq::Texture texture = must(device.create_texture(
        {.size = {1, 1}, .format = drawq::Format::rgb10a2}, std::as_bytes(std::span(bytes)).subspan(1)));
    glBindFramebuffer(GL_FRAMEBUFFER, must(device.native(must(device.create_target({.color = texture})))));
    drawq::Color color;
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &color);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    expect(color == drawq::Color{255, 0, 0, 255}, "pixels at an odd address were shifted");
}

}  // namespace

void check_formats(drawq::gl::Device& device) {
    // WebGL refuses each of these unless its extension was enabled.
    for (std::size_t index = 0; index < drawq::format_count; ++index)
        must(device.create_texture({.size = {24, 24}, .format = static_cast<drawq::Format>(index)}));
    const drawq::TextureDesc light{.size = {4, 4}, .format = drawq::Format::rgba16f, .samples = 4};
    must(device.create_target({.color = must(device.create_texture(light))}));
    expect(device.capabilities().max_anisotropy > 1, "no anisotropy");
    check_odd_address(device);
}
