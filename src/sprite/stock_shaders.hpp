// For a driver that runs no shaders, and does the work of the canvas's own in another way.
#pragma once

#include "drawq/config.h"
#include "drawq/device.hpp"

namespace drawq::sprite::detail {

enum class StockShader {
    none,
    plain,  ///< It reads records, and multiplies a picture by a colour.
    grayscale,
};

/// Which of the shaders that `Canvas::create` makes this is, by its code.
DRAWQ_API StockShader stock_shader_of(const ShaderSource& source);

}  // namespace drawq::sprite::detail
