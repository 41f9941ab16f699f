// An sRGB image stores what shaders and clears write, and gives back what it stores, like any other.
#include "device/painter.hpp"

#ifdef DRAWQ_TEST_GL
#include <epoxy/gl.h>
#endif
#ifdef DRAWQ_TEST_VULKAN
#include "support/native_image.hpp"
#endif

namespace drawq::test {
namespace {

/// `srgb` is 4x1, and can be drawn to, sampled and read.
[[maybe_unused]] void expect_stored_as_authored(Device& device, Texture srgb) {
    constexpr Color brown{128, 64, 32};
    Painter painter(device);
    const Draw over{painter.solid({.blend = blend::premultiplied})};
    const Clear clear{.color = {{0.2F, 0.4F, 0.6F, 1}}};
    ASSERT_OK(painter.run({.view = {painter.target({srgb}), {4, 1}}, .clear = clear}, [&](Brush& brush) {
        brush.draw({painter.solid()}, quad({1, 0, 2, 1}, brown));
        // Half of a colour over itself is that colour, in whichever space it is blended.
        brush.draw(over, quad({2, 0, 1, 1}, {64, 32, 16, 128}));
        brush.draw(over, quad({3, 0, 1, 1}, {0, 0, 0}));
        brush.draw(over, quad({3, 0, 1, 1}, {60, 20, 0, 0}));
    }));
    const std::array<Color, 4> authored{{{51, 102, 153}, brown, brown, {60, 20, 0}}};
    const Image stored = must(device.read(srgb));
    painter.is_2d = true;
    const Image sampled = painter.paint({4, 2}, [&](Brush& brush) {
        brush.draw(painter.textured(painter.texture({.size = {4, 1}}, bytes_of(authored))),
                   quad({0, 0, 4, 1}));
        brush.draw(painter.textured(srgb), quad({0, 1, 4, 1}));
    });
    for (int x = 0; const Color color : authored) {
        EXPECT_TRUE(is_near(pixel(stored, x, 0), color)) << x;
        EXPECT_EQ(pixel(sampled, x, 0), color) << x;
        EXPECT_TRUE(is_near(pixel(sampled, x, 1), pixel(stored, x, 0))) << x;
        ++x;
    }
}

using Srgb = DeviceTest;
DRAWQ_ON_EVERY_DEVICE(Srgb);

TEST_P(Srgb, ColoursAreStoredAndSampledAsAuthored) {
#ifdef DRAWQ_TEST_VULKAN
    if (GetParam() == DeviceKind::vulkan) {
        // It takes a device of its own, because every later pipeline there looks for sRGB textures.
        const std::unique_ptr<Device> own = open_device(GetParam());
        auto& importer = static_cast<vulkan::Device&>(*own);
        const TestImage image(importer, {4, 1}, VK_FORMAT_R8G8B8A8_SRGB,
                              VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                                  VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
        const Texture texture = must(importer.import_texture(image.native, {.size = {4, 1}}));
        expect_stored_as_authored(importer, texture);
        EXPECT_OK(importer.destroy(texture));
        return;
    }
#endif
#ifdef DRAWQ_TEST_GL
    ASSERT_OK(device().wait());  // This makes its context current.
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, 4, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    const Texture texture = must(static_cast<gl::Device&>(device()).import_texture(name, {.size = {4, 1}}));
    expect_stored_as_authored(device(), texture);
    EXPECT_OK(device().destroy(texture));
    glDeleteTextures(1, &name);
#endif
}

}  // namespace
}  // namespace drawq::test
