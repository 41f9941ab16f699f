// drawq inside a program that already has a Vulkan device: it draws a health bar in that program's own
// render pass and command buffer.
#include <cstdio>
#include <cstdlib>
#include <drawq/sprite/canvas.hpp>
#include <drawq/vulkan.hpp>

#include "engine.hpp"

namespace {

constexpr drawq::Size size{Engine::width, Engine::height};
constexpr drawq::Color red{255, 0, 0, 255};
constexpr drawq::Color blue{0, 0, 255, 255};

void check(const drawq::Status& status) {
    if (status.ok()) return;
    std::fprintf(stderr, "%s\n", status.message().c_str());
    std::exit(1);
}

template <class T>
T take(drawq::Result<T> result) {
    check(result.status());
    return *std::move(result);
}

void draw_health(drawq::Frame& frame, drawq::sprite::Canvas& canvas, int hearts) {
    frame.begin();
    canvas.begin(frame, {.target = drawq::Target::none, .size = size});
    for (int heart = 0; heart < hearts; ++heart) {
        canvas.fill({static_cast<float>(10 * heart), 0, 8, 8}, {}, {.color = red});
    }
    check(frame.end());
}

drawq::Image take_screenshot(drawq::vulkan::Device& device, const Engine& engine) {
    const drawq::vulkan::NativeImage image{.image = engine.image,
                                           .format = Engine::format,
                                           .usage = Engine::usage,
                                           .layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const drawq::Texture screen = take(device.import_texture(image, {.size = size}));
    drawq::Image picture = take(device.read(screen));
    check(device.destroy(screen));
    return picture;
}

}  // namespace

int main() {
    Engine engine;
    const auto device = take(drawq::vulkan::Device::adopt({.instance = engine.instance,
                                                           .physical_device = engine.physical_device,
                                                           .device = engine.device,
                                                           .queue = engine.queue,
                                                           .queue_family = engine.queue_family}));
    drawq::sprite::Canvas canvas = take(drawq::sprite::Canvas::create(*device));
    drawq::Frame frame(*device);

    for (int hearts = 5; hearts >= 3; --hearts) {
        VkCommandBuffer commands = engine.begin_commands();
        check(device->record_into(commands));
        engine.begin_rendering();
        check(device->enter_pass({.color_format = Engine::format}));
        draw_health(frame, canvas, hearts);
        check(device->leave_pass());
        vkCmdEndRendering(commands);
        engine.submit();
        check(device->submitted());
    }

    const drawq::Image picture = take_screenshot(*device, engine);
    std::printf("3 hearts in %d call on %s\n", static_cast<int>(frame.stats().draw_calls),
                device->name().c_str());
    return frame.stats().draw_calls == 1 && picture.pixels[24] == red && picture.pixels[34] == blue ? 0 : 1;
}
