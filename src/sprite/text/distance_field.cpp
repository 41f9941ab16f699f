// Turns a glyph of a distance field into a picture. Doing that once for each size, and not in a shader, lets
// the glyph share calls with all sprites and keeps the shaders lean.
#include <algorithm>
#include <cmath>

#include "sprite/text/paragraph.hpp"

namespace drawq::sprite::detail {
namespace {

/// At a place in texels from the corner of `area`: from 0 to 255, with the glyph's edge halfway.
float distance_at(const Image& page, const Rect& area, Vec2 place) {
    const float x = std::clamp(place.x - 0.5F, 0.0F, static_cast<float>(area.width - 1));
    const float y = std::clamp(place.y - 0.5F, 0.0F, static_cast<float>(area.height - 1));
    const auto left = static_cast<std::int32_t>(x);
    const auto top = static_cast<std::int32_t>(y);
    const auto texel = [&](std::int32_t column, std::int32_t row) {
        const std::int64_t index = std::int64_t{area.y + std::min(row, area.height - 1)} * page.size.width +
                                   area.x + std::min(column, area.width - 1);
        const Color color = page.pixels[static_cast<std::size_t>(index)];
        return Lanes(color.r, color.g, color.b, 0);
    };
    const auto between = [](Lanes a, Lanes b, float part) { return a + (b - a) * Lanes(part); };
    const auto in_row = [&](std::int32_t row) {
        return between(texel(left, row), texel(left + 1, row), x - static_cast<float>(left));
    };
    const Lanes three = between(in_row(top), in_row(top + 1), y - static_cast<float>(top));
    // A single field has the same distance in all channels, so the median serves it too.
    return std::max(std::min(three[0], three[1]), std::min(std::max(three[0], three[1]), three[2]));
}

}  // namespace

Bitmap paint_from_field(const Image& page, const Rect& area, float distance_range, const GlyphLook& look) {
    const auto pixels = [&](std::int32_t texels, float shift) {
        return static_cast<std::int32_t>(std::ceil(static_cast<float>(texels) * look.size + shift));
    };
    Image image{{pixels(area.width, look.shift.x), pixels(area.height, look.shift.y)}, {}};
    // The edge is a pixel wide, but never wider than the field, or else the whole box would show.
    const float range = std::max(distance_range * look.size, 1.0F);
    const float outline = std::min(look.outline, (range - 1) / 2);
    // A distance is stored to within half a level. A pixel that close to clear or full is taken to be so.
    const float slack = std::min(range / 255, 0.02F);
    for (std::int32_t y = 0; y < image.size.height; ++y) {
        for (std::int32_t x = 0; x < image.size.width; ++x) {
            const Vec2 centre = Vec2{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F} - look.shift;
            const float inside = (distance_at(page, area, centre / look.size) / 255 - 0.5F) * range + outline;
            const float covered = std::clamp(inside / (1 - 2 * slack) + 0.5F, 0.0F, 1.0F);
            const auto level = static_cast<std::uint8_t>(std::lround(covered * 255));
            image.pixels.push_back({level, level, level, level});
        }
    }
    return {std::move(image), {}};
}

}  // namespace drawq::sprite::detail
