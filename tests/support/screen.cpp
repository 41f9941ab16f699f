#include "support/screen.hpp"

namespace drawq::test {
namespace {

class TextureSurface final : public Screen::Surface {
public:
    TextureSurface(Device& device, Size size) : offscreen_(device, size) {}

    Target begin() override { return offscreen_.target(); }
    Image read() override { return offscreen_.read(); }

private:
    Offscreen offscreen_;
};

}  // namespace

ScreenKind default_screen_kind() {
    const char* const variable = std::getenv("DRAWQ_TEST_SCREEN");
    const std::string_view name = variable != nullptr ? variable : "texture";
    if (name == "msaa") return ScreenKind::msaa;
    if (name == "window") return ScreenKind::window;
    EXPECT_EQ(name, "texture");
    return ScreenKind::texture;
}

std::unique_ptr<Device> open_shared_device(DeviceKind kind) {
#ifdef DRAWQ_TEST_GL
    if (default_screen_kind() == ScreenKind::window) return open_window_device(kind);
#endif
    return open_device(kind);
}

Screen::Screen(Device& device, Size size, ScreenKind kind) : size_(size) {
    if (kind == ScreenKind::texture) surface_ = std::make_unique<TextureSurface>(device, size);
#ifdef DRAWQ_TEST_GL
    if (kind == ScreenKind::window) surface_ = make_window_surface(size);
    if (kind == ScreenKind::msaa && device.name().find("OpenGL") != std::string::npos)
        surface_ = make_gl_msaa_surface(device, size);
#endif
#ifdef DRAWQ_TEST_VULKAN
    if (!surface_) surface_ = make_vulkan_msaa_surface(device, size);
#endif
}

}  // namespace drawq::test
