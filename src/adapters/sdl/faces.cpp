#include "adapters/sdl/faces.hpp"

#include <algorithm>
#include <cmath>

namespace drawq::sdl {
namespace {

namespace flag = sprite::detail::flag;
using sprite::detail::Record;

std::array<float, 4> tint_of(Color color, const Record& record) {
    const auto alpha = static_cast<float>(color.a);
    const auto scaled = [&](std::uint8_t level) { return static_cast<float>(level) * (alpha / 255); };
    return {scaled(color.r), scaled(color.g), scaled(color.b), record.has(flag::additive) ? 0 : alpha};
}

/// A pixel's centre that falls exactly between two texels gets the one to the right or below.
float tie_breaker(const Record& record, float texel, float rising) {
    if (!record.has(flag::nearest)) return 0;
    return (rising >= 0 ? 1.0F : -1.0F) * (1.0F / 1024 + std::abs(texel) / 2097152);
}

void take_upright(const Record& record, Face& face) {
    const sprite::detail::Upright upright = record.upright();
    face.is_upright = true;
    face.is_on_its_side = record.has(flag::on_its_side);
    face.is_aligned = record.has(flag::aligned);
    face.corners[0].tint = tint_of(record.color, record);
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const std::size_t along = face.is_on_its_side ? 1 - axis : axis;
        const double texel = record.texels[axis];
        const double texels = record.texels[axis + 2] - texel;
        const double place = upright.place[along];
        const double length = upright.place[along + 2] - place;
        Ruler& ruler = face.rulers[axis];
        ruler = {upright.cut[along], upright.cut[along + 2], texel + 0.5, 0};
        if (length == 0 || (texels == 1 && (face.is_aligned || !record.has(flag::wraps)))) continue;
        ruler.step = texels / length;
        ruler.origin = texel - place * ruler.step;
        if (!face.is_aligned)
            ruler.origin += tie_breaker(record, record.texels[axis], static_cast<float>(length));
    }
}

void take_corners(const Record* records, Face& face) {
    const Record& record = *records;
    const Bounds edges = sprite::detail::bounds_of(record.texels);
    std::array<sprite::Vec2, 3> texels{
        {{edges.left, edges.top}, {edges.right, edges.top}, {edges.left, edges.bottom}}};
    std::array<Color, 3> colors{record.color, record.color, record.color};
    if (record.length() > 1)
        face.cut = sprite::detail::bounds_of(std::bit_cast<sprite::detail::Extras>(records[1]).cut);
    if (record.form() == flag::mapped) {
        const auto mapping = std::bit_cast<sprite::detail::Mapping>(records[1]);
        texels = {mapping.texel_0, mapping.texel_1, mapping.texel_2};
        colors = {record.color, mapping.color_1, mapping.color_2};
    } else {
        face.is_ramp =
            record.flags >> flag::picture_shift == flag::unnumbered_picture && edges.right - edges.left == 1;
    }

    const auto& shape = record.shape;
    const auto slant = [&](std::size_t to) { return (shape[to] + shape[to + 4]) - (shape[0] + shape[4]); };
    const sprite::Vec2 across = texels[1] - texels[0];
    const sprite::Vec2 rising = across * slant(1) + (texels[2] - texels[0]) * slant(2);
    const sprite::Vec2 shift{tie_breaker(record, texels[0].x, rising.x),
                             tie_breaker(record, texels[0].y, rising.y)};
    const bool is_triangle = shape[2] == shape[3] && shape[6] == shape[7];
    for (std::size_t i = 0; i < 4; ++i) {
        const std::size_t given = std::min<std::size_t>(i, 2);
        const sprite::Vec2 texel = (i == 3 && !is_triangle ? texels[2] + across : texels[given]) + shift;
        face.corners[i] = {{shape[i], shape[i + 4]}, {texel.x, texel.y}, tint_of(colors[given], record)};
    }
}

}  // namespace

Face face_of(const Record* record, const Sampling& sampling) {
    Face face{};
    for (std::size_t axis = 0; axis < 2; ++axis) {
        face.low[axis] = std::min<std::int32_t>(record->texels[axis], sampling.side(axis) - 1);
        face.high[axis] =
            std::clamp<std::int32_t>(record->texels[axis + 2], face.low[axis] + 1, sampling.side(axis));
    }
    record->form() == 0 ? take_upright(*record, face) : take_corners(record, face);
    return face;
}

bool is_in_range(const Face& face) {
    constexpr float most_pixels = 1e9F;
    constexpr float most_texels = 1e30F;
    if (face.is_upright) {
        return std::ranges::all_of(face.rulers, [](const Ruler& ruler) {
            return std::abs(ruler.origin) + std::abs(ruler.step) < most_texels;
        });
    }
    return std::ranges::all_of(face.corners, [](const Corner& corner) {
        return std::abs(corner.position[0]) + std::abs(corner.position[1]) < most_pixels &&
               std::abs(corner.texel[0]) + std::abs(corner.texel[1]) < most_texels;
    });
}

bool adds_color(const Record* record) {
    Color added{0, 0, 0, 0};
    if (record->length() > 1) {
        added = std::bit_cast<sprite::detail::Extras>(record[1]).added;
    } else if (record->form() == 0 && !record->has(flag::has_hull)) {
        added = std::bit_cast<Color>(record->shape[6]);
    }
    return added.a != 0 && (added.r | added.g | added.b) != 0;
}

Color color_of(const std::array<float, 4>& tint) {
    const auto level = [&](std::size_t i) {
        return static_cast<std::uint8_t>(tint[i] > 0 ? std::min(tint[i], 255.0F) + 0.5F : 0);
    };
    return {level(0), level(1), level(2), level(3)};
}

}  // namespace drawq::sdl
