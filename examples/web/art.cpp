#include "art.hpp"

#include <algorithm>
#include <cmath>
#include <drawq/sprite/transform.hpp>

namespace art {
namespace {

using drawq::Color;
using drawq::sprite::Vec2;

/// Unlike `std::sin`, this gives the same bits with every C library.
float sine(float degrees) {
    return drawq::sprite::rotate(degrees).x_axis.y;
}

float unit(float value) {
    return std::clamp(value, 0.0F, 1.0F);
}

Color mix(Color from, Color to, float amount) {
    const auto channel = [&](float a, float b) {
        return static_cast<std::uint8_t>(std::lround(a + (b - a) * unit(amount)));
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), channel(from.a, to.a)};
}

Color faded(Color color, float alpha) {
    return mix({color.r, color.g, color.b, 0}, color, alpha);
}

/// `shade` gets each pixel's centre, measured from the middle of the picture.
template <class Shade>
drawq::Image paint(drawq::Size size, const Shade& shade) {
    drawq::Image image{size, {}};
    for (int y = 1 - size.height; y < size.height; y += 2) {
        for (int x = 1 - size.width; x < size.width; x += 2)
            image.pixels.push_back(shade(Vec2{static_cast<float>(x), static_cast<float>(y)} / 2));
    }
    return image;
}

}  // namespace

float noise(std::uint32_t seed, std::uint32_t use) {
    std::uint32_t bits = seed * 0x9E37'79B9U + use * 0x85EB'CA6BU;
    for (int round = 0; round < 3; ++round) bits = (bits ^ (bits >> 15)) * 0x2C1B'3C6DU + 1;
    return static_cast<float>(bits >> 8) / (1 << 24);
}

drawq::Image water(drawq::Size size) {
    return paint(size, [&](Vec2 at) {
        const float from_middle = length(at) / static_cast<float>(size.width) * 1.8F;
        const Color depth = mix({24, 122, 128}, {6, 42, 62}, from_middle);
        // Light gathers in lines where two waves cancel.
        const float waves =
            sine(at.x * 2.3F + 70 * sine(at.y * 1.9F)) + sine(at.y * 2.9F + 80 * sine(at.x * 1.3F));
        const float light = unit(1 - 1.5F * std::abs(waves));
        return mix(depth, {150, 235, 220}, light * light * 0.11F * (1.1F - from_middle));
    });
}

drawq::Image koi(Color skin, Color patches, float phase) {
    return paint({96, 48}, [&](Vec2 at) {
        const float along = (44 - at.x) / 88;  // From 0 at the nose to 1 at the tip of the tail.
        const float across = at.y - 8 * along * along * sine(phase - 260 * along);
        const float side = std::abs(across);
        const float trunk = unit(along / 0.8F);
        const float width = 25 * std::sqrt(trunk) * (1 - trunk) + 1.5F * trunk;
        const float body = along > 0 && along < 0.8F ? unit(width - side + 0.5F) : 0;
        const float tail = unit(std::min((along - 0.7F) * 40 - side, (0.92F - along) * 88 + 0.7F * side));
        const float fins = unit(5 * (1 - length(Vec2{(at.x - 24 + side * 0.6F) / 4.5F, (side - 11) / 7})));
        if (body == 0) return faded(skin, 0.6F * std::max(tail, fins));

        const float blotch =
            sine(at.x * 11 + static_cast<float>(skin.g + patches.r)) + 0.7F * sine(across * 19 + at.x * 5);
        Color color = mix(skin, patches, 3 * blotch);
        color = mix(color, {10, 40, 50}, 0.4F * side * side / (width * width + 1));
        color = mix(color, {10, 10, 15}, 1.6F - length(Vec2{at.x - 38, side - 4.2F}));
        return faded(color, std::max({body, 0.6F * tail, 0.6F * fins}));
    });
}

drawq::Image shadow() {
    return paint({96, 48}, [](Vec2 at) {
        return faded({20, 60, 90, 120}, 2 * (1 - length(Vec2{(at.x - 8) / 39, at.y / 14})));
    });
}

drawq::Image lily(bool has_flower) {
    return paint({128, 128}, [&](Vec2 at) {
        const float radius = length(at);
        // Turning the direction by itself three times over gives a wave with eight crests around the middle.
        Vec2 turn = at / radius;
        for (int i = 0; i < 3; ++i) turn = {turn.x * turn.x - turn.y * turn.y, 2 * turn.x * turn.y};
        Color color = mix({120, 184, 92}, {44, 122, 70}, radius / 62);
        color = mix(color, {170, 215, 130}, 0.35F * unit(1.2F - std::abs(turn.y) * radius / 8));
        const float notch = at.x > 0 ? std::abs(at.y) - at.x * 0.16F + 1 : 1;
        color = faded(color, std::min(61 + turn.x - radius, notch));
        if (!has_flower) return color;
        color = mix(color, mix({255, 235, 240}, {236, 110, 160}, radius / 36), 28 + 8 * turn.x - radius);
        color = mix(color, mix({255, 255, 250}, {250, 175, 200}, radius / 24), 18 - 6 * turn.x - radius);
        return mix(color, {250, 200, 70}, 7 - radius);
    });
}

}  // namespace art
