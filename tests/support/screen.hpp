// Where a test's picture is drawn: a texture, a multisampled target or a real window.
//
//     drawq::test::Screen screen(device(), {8, 8});
//     ... one frame into screen.target() ...
//     screen.read()
//
// A test that names no kind draws into what the variable DRAWQ_TEST_SCREEN says: "msaa", "window" or, by
// default, a texture. CTest runs such tests once for each; tests/variants lists the runs.
#pragma once

#include "support/devices.hpp"

namespace drawq::test {

enum class ScreenKind {
    texture,
    /// Four samples a pixel. On Vulkan this is a render pass of the test's, from `target` until `read`, so
    /// the rules of `vulkan::Device::enter_pass` hold meanwhile.
    msaa,
    /// Only by DRAWQ_TEST_SCREEN, for the shared device of one GL kind, with a display.
    window,
};

ScreenKind default_screen_kind();

/// It has colour, depth and stencil, which hold anything until a pass clears them.
class Screen {
public:
    Screen(Device& device, Size size, ScreenKind kind = default_screen_kind());

    [[nodiscard]] Size size() const { return size_; }
    /// Ask for it anew after each `read`. It may be `Target::none`.
    [[nodiscard]] Target target() const { return surface_->begin(); }
    [[nodiscard]] View view() const { return {.target = target(), .size = size_}; }
    /// As stored: premultiplied, top row first.
    [[nodiscard]] Image read() const { return surface_->read(); }

    /// What each kind implements.
    struct Surface {
        virtual ~Surface() = default;
        virtual Target begin() = 0;
        virtual Image read() = 0;
    };

private:
    Size size_;
    std::unique_ptr<Surface> surface_;
};

// For screen.cpp.
std::unique_ptr<Device> open_window_device(DeviceKind kind);
std::unique_ptr<Screen::Surface> make_window_surface(Size size);
std::unique_ptr<Screen::Surface> make_gl_msaa_surface(Device& device, Size size);
std::unique_ptr<Screen::Surface> make_vulkan_msaa_surface(Device& device, Size size);

}  // namespace drawq::test
