#include "scene/demo_art.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "drawq/sprite/transform.hpp"

namespace drawq::tool {
namespace {

/// One pixel, at (x, y) in a picture that spans -1 to 1. Shapes are signed distances from it, negative
/// inside.
class Brush {
public:
    Brush(sprite::Vec2 point, float pixel) : x(point.x), y(point.y), pixel_(pixel) {}

    [[nodiscard]] float disc(float cx, float cy, float radius) const {
        return std::hypot(x - cx, y - cy) - radius;
    }

    [[nodiscard]] float slab(float cx, float cy, float half_width, float half_height,
                             float corner = 0.04F) const {
        const float dx = std::abs(x - cx) - half_width + corner;
        const float dy = std::abs(y - cy) - half_height + corner;
        return std::hypot(std::max(dx, 0.0F), std::max(dy, 0.0F)) + std::min(std::max(dx, dy), 0.0F) - corner;
    }

    /// What lies above a V whose tip is at (0, tip).
    [[nodiscard]] float wedge(float tip, float slope) const {
        return (y - tip + slope * std::abs(x)) / std::hypot(1.0F, slope);
    }

    void turn(float degrees) {
        const sprite::Vec2 turned = sprite::rotate(-degrees) * sprite::Vec2{x, y};
        x = turned.x;
        y = turned.y;
    }

    void fill(float distance, std::uint32_t rgb, float opacity = 1) {
        const float cover = std::clamp(0.5F - distance / pixel_, 0.0F, 1.0F) * opacity;
        const std::array<std::uint32_t, 4> levels{rgb >> 16, rgb >> 8 & 0xFF, rgb & 0xFF, 0xFF};
        for (std::size_t i = 0; i < 4; ++i) color_[i] += (static_cast<float>(levels[i]) - color_[i]) * cover;
    }

    /// With a dark outline, and shaded on its right.
    void solid(float distance, std::uint32_t rgb) {
        fill(distance - 0.07F, 0x14121F);
        fill(distance, rgb);
        fill(std::max(distance, -x), 0x14121F, 0.2F);
    }

    [[nodiscard]] Color straight() const {
        const auto level = [](float value) { return static_cast<std::uint8_t>(std::lround(value)); };
        const float gain = color_[3] > 0 ? 255 / color_[3] : 0;
        return {level(color_[0] * gain), level(color_[1] * gain), level(color_[2] * gain), level(color_[3])};
    }

    float x;
    float y;

private:
    float pixel_;
    std::array<float, 4> color_{};  // Premultiplied, 0 to 255.
};

constexpr std::uint32_t art_gold = 0xF6C445;
constexpr std::uint32_t art_steel = 0xD5DEEA;
constexpr std::uint32_t art_wood = 0x9A6238;
constexpr std::uint32_t art_white = 0xFFFFFF;

void paint_sword(Brush& b) {
    b.turn(225);
    b.solid(std::max(b.slab(0, 0.3F, 0.15F, 0.8F), b.wedge(1.1F, 1.4F)), art_steel);
    b.solid(b.slab(0, -0.7F, 0.08F, 0.2F), art_wood);
    b.solid(std::min(b.slab(0, -0.45F, 0.4F, 0.08F), b.disc(0, -0.97F, 0.12F)), art_gold);
}

void paint_shield(Brush& b) {
    const float outline = std::max({b.disc(-0.6F, -0.3F, 1.3F), b.disc(0.6F, -0.3F, 1.3F), -0.75F - b.y});
    b.solid(outline, art_steel);
    b.fill(outline + 0.13F, 0x3D74D9);
    b.fill(std::min(b.slab(0, -0.03F, 0.08F, 0.45F), b.slab(0, -0.18F, 0.35F, 0.08F)), art_gold);
}

void paint_potion(Brush& b) {
    b.solid(std::min(b.disc(0, 0.27F, 0.6F), b.slab(0, -0.4F, 0.2F, 0.25F)), 0xBFE3F0);
    b.fill(std::max(b.disc(0, 0.27F, 0.5F), 0.03F - b.y), 0xE5405E);
    b.fill(b.disc(-0.22F, 0.27F, 0.1F), art_white, 0.7F);
    b.solid(b.slab(0, -0.73F, 0.25F, 0.11F), art_wood);
}

void paint_gem(Brush& b) {
    const float crown = (std::abs(b.x) - b.y - 1.03F) * 0.7F;
    const float outline = std::max({b.wedge(0.8F, 1.25F), crown, -0.6F - b.y});
    b.solid(outline, 0x2FD39A);
    b.fill(std::max(outline, b.y + 0.22F), art_white, 0.35F);
    b.fill(std::max(outline, b.wedge(0.8F, 3.2F)), art_white, 0.25F);
}

void paint_coin(Brush& b) {
    b.solid(b.disc(0, 0, 0.76F), art_gold);
    b.fill(std::min(std::abs(b.disc(0, 0, 0.55F)) - 0.04F, b.slab(0, 0, 0.09F, 0.3F)), 0xB07D1C);
}

void paint_key(Brush& b) {
    b.turn(-45);
    b.solid(std::min({std::abs(b.disc(0, -0.55F, 0.3F)) - 0.1F, b.slab(0, 0.35F, 0.09F, 0.62F),
                      b.slab(0.18F, 0.85F, 0.2F, 0.08F), b.slab(0.15F, 0.55F, 0.17F, 0.08F)}),
            0xE8A15C);
}

void paint_scroll(Brush& b) {
    b.turn(12);
    b.solid(b.slab(0, 0, 0.5F, 0.6F), 0xF3E5C0);
    for (const float line : {-0.24F, 0.0F, 0.24F}) b.fill(b.slab(0, line, 0.32F, 0.04F), art_wood);
    b.solid(std::min(b.slab(0, -0.63F, 0.65F, 0.12F, 0.12F), b.slab(0, 0.63F, 0.65F, 0.12F, 0.12F)),
            0xD8BC86);
}

void paint_ring(Brush& b) {
    b.solid(std::abs(b.disc(0, 0.25F, 0.48F)) - 0.11F, art_gold);
    b.solid((std::abs(b.x) + std::abs(b.y + 0.42F) - 0.42F) * 0.7F, 0xB76BF2);
    b.fill(b.disc(-0.1F, -0.48F, 0.07F), art_white, 0.8F);
}

void paint_star(Brush& b) {
    const float angle = std::remainder(std::atan2(b.x, -b.y), 2 * std::numbers::pi_v<float> / 5);
    const float radius = std::hypot(b.x, b.y);
    b.solid((radius * (std::cos(angle) + 2.2F * std::abs(std::sin(angle))) - 0.85F) / 2.4F, 0xFF8A5B);
}

void paint_cell(Brush& b) {
    b.fill(b.slab(0, 0, 1, 1, 0.18F), art_white);
    b.fill(b.slab(0, 0, 0.94F, 0.94F, 0.13F), 0x484848);
    b.fill(b.slab(0, 0, 0.94F, 0.94F, 0.13F), art_white, 0.08F + 0.08F * b.y);
}

void paint_badge(Brush& b) {
    b.fill(b.disc(0, 0, 1), 0x14121F);
    b.fill(b.disc(0, 0, 0.85F), 0xEF4B5F);
    b.fill(std::min(b.slab(0, -0.18F, 0.12F, 0.33F), b.disc(0, 0.45F, 0.14F)), art_white);
}

void paint_glow(Brush& b) {
    const float falloff = std::max(-b.disc(0, 0, 1), 0.0F);
    b.fill(-1, art_white, falloff * falloff * (3 - 2 * falloff));
}

}  // namespace

Image paint(Art art, int side) {
    // In the order of `Art`.
    constexpr std::array painters{paint_sword, paint_shield, paint_potion, paint_gem,
                                  paint_coin,  paint_key,    paint_scroll, paint_ring,
                                  paint_star,  paint_cell,   paint_badge,  paint_glow};
    const float pixel = 2 / static_cast<float>(side);
    const auto center = [&](int index) { return (static_cast<float>(index) + 0.5F) * pixel - 1; };
    Image image{{side, side}, {}};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            Brush brush({center(x), center(y)}, pixel);
            painters[static_cast<std::size_t>(art)](brush);
            image.pixels.push_back(brush.straight());
        }
    }
    return image;
}

}  // namespace drawq::tool
