// Draws quads on the CPU, with nearest sampling at pixel centres, so that layouts are tested with no device.
#pragma once

#include <algorithm>
#include <cmath>

#include "drawq/assets/map.hpp"

namespace drawq::test {

inline std::size_t index_in(const Image& image, int x, int y) {
    const int index = y * image.size.width + x;
    return static_cast<std::size_t>(index);
}

/// All three have straight alpha.
inline Color tinted_over(Color texel, Color tint, Color ground) {
    const double alpha = texel.a * tint.a / (255.0 * 255.0);
    const double rest = ground.a / 255.0 * (1 - alpha);
    if (alpha == 0) return ground;
    const auto mix = [&](int own, int factor, int below) {
        return static_cast<std::uint8_t>(
            std::lround((own * factor / 255.0 * alpha + below * rest) / (alpha + rest)));
    };
    return {mix(texel.r, tint.r, ground.r), mix(texel.g, tint.g, ground.g), mix(texel.b, tint.b, ground.b),
            static_cast<std::uint8_t>(std::lround((alpha + rest) * 255))};
}

inline void paint(Image& target, const Image& picture, const assets::MapQuad& quad) {
    const auto [x_axis, y_axis, origin] = quad.transform;
    const double determinant = double{x_axis.x} * y_axis.y - double{x_axis.y} * y_axis.x;
    const auto reach = [&](float along_x, float along_y) {
        return std::abs(double{along_x}) * quad.area.width + std::abs(double{along_y}) * quad.area.height + 1;
    };
    const auto within = [](double value, int limit) {
        return static_cast<int>(std::clamp<double>(value, 0, limit));
    };
    const int right = within(origin.x + reach(x_axis.x, y_axis.x), target.size.width);
    const int bottom = within(origin.y + reach(x_axis.y, y_axis.y), target.size.height);
    for (int y = within(origin.y - reach(x_axis.y, y_axis.y), bottom); y < bottom; ++y) {
        for (int x = within(origin.x - reach(x_axis.x, y_axis.x), right); x < right; ++x) {
            const double dx = x + 0.5 - origin.x;
            const double dy = y + 0.5 - origin.y;
            const double u = (dx * y_axis.y - dy * y_axis.x) / determinant;
            const double v = (dy * x_axis.x - dx * x_axis.y) / determinant;
            if (!(u >= 0 && v >= 0 && u < quad.area.width && v < quad.area.height)) continue;
            const Color texel =
                picture.pixels.at(index_in(picture, (quad.area.x + static_cast<int>(u)) % picture.size.width,
                                           (quad.area.y + static_cast<int>(v)) % picture.size.height));
            Color& pixel = target.pixels[index_in(target, x, y)];
            pixel = tinted_over(texel, quad.color, pixel);
        }
    }
}

inline Image paint(const assets::Map& map, double seconds = 0) {
    Image target{{map.canvas.width, map.canvas.height}, {}};
    target.pixels.resize(index_in(target, 0, target.size.height), Color{0, 0, 0, 0});
    for (const assets::MapQuad& quad : assets::lay_out(map, seconds))
        paint(target, map.images.at(quad.image).image, quad);
    return target;
}

/// The pixels that differ by more than a few 8-bit blends round off. Both have one size and straight alpha.
inline int count_unlike(const Image& one, const Image& other) {
    constexpr int rounding = 4;
    int count = 0;
    for (std::size_t i = 0; i < one.pixels.size(); ++i) {
        const Color a = one.pixels[i];
        const Color b = other.pixels[i];
        const auto far = [&](int x, int y) { return std::abs(x * a.a - y * b.a) > rounding * 255; };
        count += far(a.r, b.r) || far(a.g, b.g) || far(a.b, b.b) || far(255, 255) ? 1 : 0;
    }
    return count;
}

}  // namespace drawq::test
