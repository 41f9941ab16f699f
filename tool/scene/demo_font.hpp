// A small bitmap font that needs no file.
#pragma once

#include <array>
#include <string_view>

#include "drawq/device.hpp"
#include "drawq/sprite/canvas.hpp"

namespace drawq::tool {

/// Printable ASCII in white, 5 by 7 pixels with descenders, advancing 6 a character and 10 a line.
struct DemoFont {
    sprite::Font font;
    std::array<Texture, 1> pages{};

    void draw(sprite::Canvas& canvas, std::string_view text, const sprite::Transform& transform,
              const sprite::Style& style = {}) const {
        canvas.draw_text(font, pages, text, transform, style);
    }
};

/// The page stays on `device` until the caller destroys it.
Result<DemoFont> create_demo_font(Device& device);

}  // namespace drawq::tool
