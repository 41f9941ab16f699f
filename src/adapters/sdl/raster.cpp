#include "adapters/sdl/raster.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "adapters/sdl/polygon.hpp"

namespace drawq::sdl {
namespace {

/// Corners are rounded to this many steps a pixel.
constexpr std::int64_t steps = 256;
/// Within this many pixels of the origin, products of two distances in steps fit 64 bits.
constexpr float guard_band = 1 << 20;

using Channels = std::array<std::uint8_t, 4>;

std::int64_t floor_of_ratio(std::int64_t dividend, std::int64_t positive_divisor) {
    return dividend / positive_divisor - (dividend % positive_divisor < 0 ? 1 : 0);
}

/// Rounded to the nearest, with 255 as 1.
std::uint8_t times(std::uint8_t a, std::uint8_t b) {
    const auto product = static_cast<std::uint16_t>(a * b + 128);
    return static_cast<std::uint8_t>(static_cast<std::uint16_t>(product + (product >> 8)) >> 8);
}

Color times(Color a, Color b) {
    return {times(a.r, b.r), times(a.g, b.g), times(a.b, b.b), times(a.a, b.a)};
}

/// Works on two channels at once, each in 16 bits of a word.
Color mixed(Color a, Color b, std::uint32_t weight) {
    constexpr std::uint32_t even = 0x00FF'00FF;
    const auto half = [&](int shift) {
        const auto part = [&](Color color) { return std::bit_cast<std::uint32_t>(color) >> shift & even; };
        return ((part(a) * (256 - weight) + part(b) * weight + 0x0080'0080) >> 8 & even) << shift;
    };
    return std::bit_cast<Color>(half(0) | half(8));
}

/// Blends premultiplied colour. It has two simple loops, so that a compiler makes vector code of both.
void lay_over(std::span<const Color> source, Color* target, std::uint32_t* weights) {
    for (std::size_t i = 0; i < source.size(); ++i) weights[i] = (255U - source[i].a) * 0x0101'0101U;
    const auto* const from = reinterpret_cast<const std::uint8_t*>(source.data());
    const auto* const weight = reinterpret_cast<const std::uint8_t*>(weights);
    auto* const to = reinterpret_cast<std::uint8_t*>(target);
    for (std::size_t i = 0; i < source.size_bytes(); ++i)
        to[i] = static_cast<std::uint8_t>(
            from[i] + std::min(times(to[i], weight[i]), static_cast<std::uint8_t>(~from[i])));
}

int weight_of(Factor factor, const Channels& source, const Channels& target, std::size_t i) {
    switch (factor) {
        case Factor::zero: break;
        case Factor::one: return 255;
        case Factor::src_color: return source[i];
        case Factor::one_minus_src_color: return 255 - source[i];
        case Factor::dst_color: return target[i];
        case Factor::one_minus_dst_color: return 255 - target[i];
        case Factor::src_alpha: return source[3];
        case Factor::one_minus_src_alpha: return 255 - source[3];
        case Factor::dst_alpha: return target[3];
        case Factor::one_minus_dst_alpha: return 255 - target[3];
        case Factor::src_alpha_saturate: return i == 3 ? 255 : std::min<int>(source[3], 255 - target[3]);
    }
    return 0;
}

Color blended(const Blend& blend, Color source_color, Color target_color) {
    const auto source = std::bit_cast<Channels>(source_color);
    const auto target = std::bit_cast<Channels>(target_color);
    Channels result{};
    for (std::size_t i = 0; i < 4; ++i) {
        const int from = source[i] * weight_of(i == 3 ? blend.src_alpha : blend.src_color, source, target, i);
        const int to = target[i] * weight_of(i == 3 ? blend.dst_alpha : blend.dst_color, source, target, i);
        int sum = 0;
        switch (i == 3 ? blend.alpha_op : blend.color_op) {
            case BlendOp::add: sum = from + to; break;
            case BlendOp::subtract: sum = from - to; break;
            case BlendOp::reverse_subtract: sum = to - from; break;
            case BlendOp::min: sum = 255 * std::min(source[i], target[i]); break;
            case BlendOp::max: sum = 255 * std::max(source[i], target[i]); break;
        }
        result[i] = static_cast<std::uint8_t>(std::clamp((sum + 127) / 255, 0, 255));
    }
    return std::bit_cast<Color>(result);
}

/// A value that changes linearly over a triangle.
struct Plane {
    double origin;
    double across;
    double down;

    [[nodiscard]] double at(std::int32_t x, std::int32_t y) const { return origin + across * x + down * y; }
};

}  // namespace

void Raster::draw(const Face& face, const Brush& brush, Image& target) {
    face_ = &face;
    brush_ = brush;
    target_ = &target;
    is_linear_ = brush.sampling.is_linear && !face.is_aligned;
    if (face.is_upright) return draw_upright(face);
    const auto edge = [](std::int32_t pixel) { return static_cast<float>(pixel); };
    const auto [x, y, width, height] = brush.scissor;
    const Bounds window =
        sprite::detail::intersection(face.cut, {edge(x), edge(y), edge(x + width), edge(y + height)});
    if (sprite::detail::is_empty(window)) return;
    for_each_half(face, {-guard_band, -guard_band, guard_band, guard_band}, [&](const Polygon& half) {
        const std::span<const Corner> corners = half.corners();
        for (std::size_t last = 2; last < corners.size(); ++last)
            draw_triangle(corners[0], corners[last - 1], corners[last], window);
    });
}

Raster::Taps Raster::taps_at(double texel, std::size_t axis) const {
    // In 256ths of a texel, and counted from far below 0, so that a cast rounds down.
    constexpr double reach = 1LL << 40;
    const double scaled = is_linear_ ? (texel - 0.5) * 256 + 0.5 : texel * 256;
    const std::int64_t fixed =
        static_cast<std::int64_t>((std::abs(scaled) < reach ? scaled : 0) + reach) - (1LL << 40);
    const auto offset_of = [&](std::int64_t index) {
        const std::int64_t side = brush_.sampling.side(axis);
        if (brush_.sampling.wrap == Wrap::clamp) {
            index = std::clamp<std::int64_t>(index, face_->low[axis], face_->high[axis] - 1);
        } else {
            const std::int64_t turns = floor_of_ratio(index, side);
            index -= turns * side;
            if (brush_.sampling.wrap == Wrap::mirror && turns % 2 != 0) index = side - 1 - index;
        }
        return static_cast<std::size_t>(axis == 0 ? index : index * brush_.sampling.size.width);
    };
    if (!is_linear_) return {offset_of(fixed >> 8), 0, 0};
    return {offset_of(fixed >> 8), offset_of((fixed >> 8) + 1), static_cast<std::uint32_t>(fixed & 255)};
}

Color Raster::filtered(const Taps& across, const Taps& down) const {
    const Color* const texels = brush_.texture->pixels.data();
    if (!is_linear_) return texels[down.first + across.first];
    const auto in_row = [&](std::size_t row) {
        return mixed(texels[row + across.first], texels[row + across.second], across.weight);
    };
    return mixed(in_row(down.first), in_row(down.second), down.weight);
}

void Raster::draw_upright(const Face& face) {
    const std::size_t axis_of_x = face.is_on_its_side ? 1 : 0;
    const Ruler& across = face.rulers[axis_of_x];
    const Ruler& down = face.rulers[1 - axis_of_x];
    const Rect& scissor = brush_.scissor;
    const std::int32_t left = std::max(across.first, scissor.x);
    columns_.clear();
    for (std::int32_t x = left; x < std::min(across.end, scissor.x + scissor.width); ++x)
        columns_.push_back(taps_at(across.texel_at(x + 0.5), axis_of_x));
    if (columns_.empty()) return;
    const bool is_straight_copy = !is_linear_ && across.step == 1 && !face.is_on_its_side &&
                                  columns_.back().first - columns_.front().first == columns_.size() - 1 &&
                                  brush_.sampling.wrap == Wrap::clamp;
    const Color tint = color_of(face.corners[0].tint);
    row_.resize(columns_.size());
    for (std::int32_t y = std::max(down.first, scissor.y); y < std::min(down.end, scissor.y + scissor.height);
         ++y) {
        const Taps rows = taps_at(down.texel_at(y + 0.5), 1 - axis_of_x);
        std::span<const Color> texels = row_;
        if (is_straight_copy) {
            texels = {&brush_.texture->pixels[rows.first + columns_.front().first], row_.size()};
        } else {
            std::ranges::transform(columns_, row_.begin(),
                                   [&](const Taps& column) { return filtered(column, rows); });
        }
        blend_row(tinted(texels, tint), left, y);
    }
}

void Raster::draw_triangle(const Corner& a, const Corner& b, const Corner& c, const Bounds& window) {
    using Point = std::array<std::int64_t, 2>;
    // Counted from the centre of pixel (0, 0).
    const auto rounded = [](const Corner& corner) {
        return Point{std::llrint(corner.position[0] * steps) - steps / 2,
                     std::llrint(corner.position[1] * steps) - steps / 2};
    };
    std::array<Point, 3> points{rounded(a), rounded(b), rounded(c)};
    const Point to_b{points[1][0] - points[0][0], points[1][1] - points[0][1]};
    const Point to_c{points[2][0] - points[0][0], points[2][1] - points[0][1]};
    const std::int64_t area = to_b[0] * to_c[1] - to_b[1] * to_c[0];
    if (area == 0) return;

    const auto plane_of = [&](auto member, std::size_t i) {
        const double first = (a.*member)[i];
        const auto real = [](std::int64_t value) { return static_cast<double>(value) / steps; };
        const double rise_b = ((b.*member)[i] - first) / (real(area) / steps);
        const double rise_c = ((c.*member)[i] - first) / (real(area) / steps);
        const double across = rise_b * real(to_c[1]) - rise_c * real(to_b[1]);
        const double down = rise_c * real(to_b[0]) - rise_b * real(to_c[0]);
        return Plane{first - across * real(points[0][0]) - down * real(points[0][1]), across, down};
    };
    const std::array<Plane, 2> texel{plane_of(&Corner::texel, 0), plane_of(&Corner::texel, 1)};
    const std::array<Plane, 4> tint{plane_of(&Corner::tint, 0), plane_of(&Corner::tint, 1),
                                    plane_of(&Corner::tint, 2), plane_of(&Corner::tint, 3)};
    const bool has_one_tint = a.tint == b.tint && a.tint == c.tint;
    if (area < 0) std::swap(points[1], points[2]);

    // A row or column is inside if its centre is at the near edge or past it, and before the far edge.
    const auto first_from = [](float edge) { return static_cast<std::int64_t>(std::ceil(edge - 0.5F)); };
    const auto [highest, lowest] = std::minmax({points[0][1], points[1][1], points[2][1]});
    const std::int64_t bottom = std::min(-floor_of_ratio(-lowest, steps), first_from(window.bottom));
    for (std::int64_t row = std::max(-floor_of_ratio(-highest, steps), first_from(window.top)); row < bottom;
         ++row) {
        std::int64_t left = first_from(window.left);
        std::int64_t right = first_from(window.right);
        for (std::size_t i = 0; i < 3; ++i) {
            const Point& from = points[i];
            const Point& to = points[(i + 1) % 3];
            const std::int64_t fall = to[1] - from[1];
            if (fall == 0) continue;
            const std::int64_t crossing = from[0] * fall + (to[0] - from[0]) * (row * steps - from[1]);
            const std::int64_t column =
                -floor_of_ratio(fall > 0 ? -crossing : crossing, std::abs(fall) * steps);
            // The corners run clockwise, so an edge that falls is a right one.
            fall > 0 ? right = std::min(right, column) : left = std::max(left, column);
        }
        if (left >= right) continue;
        row_.resize(static_cast<std::size_t>(right - left));
        const auto y = static_cast<std::int32_t>(row);
        auto x = static_cast<std::int32_t>(left);
        for (Color& pixel : row_) {
            pixel = filtered(taps_at(texel[0].at(x, y), 0), taps_at(texel[1].at(x, y), 1));
            const auto level = [&](std::size_t i) { return static_cast<float>(tint[i].at(x, y)); };
            if (!has_one_tint) pixel = times(pixel, color_of({level(0), level(1), level(2), level(3)}));
            ++x;
        }
        blend_row(tinted(row_, has_one_tint ? color_of(a.tint) : Color{}), static_cast<std::int32_t>(left),
                  y);
    }
}

std::span<const Color> Raster::tinted(std::span<const Color> texels, Color tint) {
    if (tint == Color{}) return texels;
    std::ranges::transform(texels, row_.begin(), [tint](Color texel) { return times(texel, tint); });
    return row_;
}

void Raster::blend_row(std::span<const Color> colors, std::int32_t x, std::int32_t y) {
    Color* const target = target_->pixels.data() + (std::ptrdiff_t{y} * target_->size.width + x);
    if (brush_.blend == blend::none) {
        std::ranges::copy(colors, target);
    } else if (brush_.blend == blend::premultiplied) {
        if (weights_.size() < colors.size()) weights_.resize(colors.size());
        lay_over(colors, target, weights_.data());
    } else {
        std::transform(colors.begin(), colors.end(), target, target,
                       [&](Color from, Color to) { return blended(brush_.blend, from, to); });
    }
}

}  // namespace drawq::sdl
