#include "drawq/pixels.hpp"

#include <algorithm>

namespace drawq {

void premultiply(Image& image) {
    for (Color& pixel : image.pixels) {
        const auto scale = [alpha = pixel.a](int value) {
            return static_cast<std::uint8_t>((value * alpha + 127) / 255);
        };
        pixel = {scale(pixel.r), scale(pixel.g), scale(pixel.b), pixel.a};
    }
}

void unpremultiply(Image& image) {
    for (Color& pixel : image.pixels) {
        // Added light has more colour than alpha. Straight alpha cannot say that, and this comes nearest.
        pixel.a = std::max({pixel.r, pixel.g, pixel.b, pixel.a});
        if (pixel.a == 255) continue;
        const auto scale = [alpha = pixel.a](int value) {
            return static_cast<std::uint8_t>(alpha == 0 ? 0
                                                        : std::min(255, (value * 255 + alpha / 2) / alpha));
        };
        pixel = {scale(pixel.r), scale(pixel.g), scale(pixel.b), pixel.a};
    }
}

}  // namespace drawq
