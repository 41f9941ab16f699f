// A small bitmap font that needs no file.
#pragma once

#include "drawq/device.hpp"
#include "drawq/sprite/font.hpp"

namespace drawq::tool {

/// Printable ASCII in white, 5 by 7 pixels with descenders, advancing 6 a character and 10 a line.
/// The page stays on `device` until the caller destroys it.
Result<sprite::Font> create_demo_font(Device& device);

}  // namespace drawq::tool
