// Calls into each library, so that each must link with all that it needs. No graphics driver is loaded.
#include <drawq/assets/map.hpp>
#include <drawq/capture.hpp>
#include <drawq/gl.hpp>
#include <drawq/imgui/painter.hpp>
#include <drawq/sdl.hpp>
#include <drawq/sprite/canvas.hpp>
#include <drawq/text.hpp>
#include <drawq/vulkan.hpp>

#if __has_include("white_shader.hpp")  // There is no shader function with pkg-config.
#include "white_shader.hpp"
static_assert(!white_shader.fragment.glsl.empty());
#endif

int main() {
    const bool turns = (drawq::sprite::rotate(90) * drawq::sprite::Vec2{1, 0}).y > 0.5F;
    const bool refuses = !drawq::assets::read_map("absent.tmx").ok() && !drawq::gl::Device::adopt().ok() &&
                         !drawq::vulkan::Device::adopt({}).ok() && !drawq::text::Typeface::open("").ok() &&
                         !drawq::capture::decode("").ok();
    drawq::NullDevice device;
    const bool adapts =
        drawq::imgui::detail::Painter::create(device).ok() && !drawq::sdl::Device::adopt(nullptr).ok();
    return turns && refuses && adapts ? 0 : 1;
}
