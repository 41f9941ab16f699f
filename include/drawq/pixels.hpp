// Sizes, rectangles, colours and pictures. The origin is top left and y points down.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "drawq/config.h"

namespace drawq {

struct Size {
    std::int32_t width = 0;
    std::int32_t height = 0;
    bool operator==(const Size&) const = default;
};

/// Whole pixels.
struct Rect {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t width = 0;
    std::int32_t height = 0;
    bool operator==(const Rect&) const = default;
};

/// The edges of what a draw may touch, in pixels of its target. Bounds that only touch do not overlap.
/// The default, like any bounds with a NaN, covers everything.
struct Bounds {
    float left = -std::numeric_limits<float>::infinity();
    float top = -std::numeric_limits<float>::infinity();
    float right = std::numeric_limits<float>::infinity();
    float bottom = std::numeric_limits<float>::infinity();
    bool operator==(const Bounds&) const = default;
};

/// Straight alpha, 0 to 255.
struct Color {
    std::uint8_t r = 255;
    std::uint8_t g = 255;
    std::uint8_t b = 255;
    std::uint8_t a = 255;
    bool operator==(const Color&) const = default;
};

/// 8-bit RGBA, top row first, no padding.
struct Image {
    Size size;
    std::vector<Color> pixels;
    bool operator==(const Image&) const = default;
};

/// Files hold straight alpha; targets and sprite textures hold premultiplied colour.
DRAWQ_API void premultiply(Image& image);
DRAWQ_API void unpremultiply(Image& image);

}  // namespace drawq
