#include "adapters/imgui/quads.hpp"

#include <algorithm>
#include <cmath>

namespace drawq::imgui::detail {
namespace {

/// Rasterisers round corners to this part of a pixel.
constexpr float subpixel = 1.0F / 256;
/// A sample this close to a texel's centre differs from that texel by at most a quarter of a level.
constexpr float near_a_centre = 1.0F / 1024;
constexpr float most_pixels = 1 << 24;

/// Rounds toward zero, as a cast does, but is defined for every value.
float truncated(float value) {
    return std::isnan(value) ? 0 : std::trunc(std::clamp(value, -most_pixels, most_pixels));
}

/// Quick, and good for values below four million.
float nearest_whole(float value) {
    return static_cast<float>(static_cast<std::int32_t>(value + std::copysign(0.5F, value)));
}

template <class Value>
bool all_share(const Quad& quad, Value Vertex::* member) {
    return std::ranges::all_of(quad,
                               [&](const Corner& c) { return c.vertex.*member == quad[0].vertex.*member; });
}

/// What is added to the number of a corner of an upright quad, without carry, to cross it along `axis`. It is
/// 0 if the quad is not upright.
std::size_t step_across(const Quad& quad, std::size_t axis) {
    const auto level = [&](std::size_t a, std::size_t b, std::size_t along) {
        return quad[a].vertex.position[along] == quad[b].vertex.position[along];
    };
    const auto sides_are_level = [&](std::size_t first) {
        return level(0, 1, first) && level(2, 3, first) && level(0, 2, 1 - first) && level(1, 3, 1 - first);
    };
    return sides_are_level(axis) ? 2 : sides_are_level(1 - axis) ? 1 : 0;
}

// Where a level edge runs through pixel centres, drawq gives that row to the shape below the edge, and OpenGL
// to the one above. Such an edge moves down, and takes the picture's coordinates along.
void break_ties(Quad& quad, const Viewport& viewport, std::size_t across) {
    const bool has_one_color = all_share(quad, &Vertex::color);
    const Quad given = quad;
    for (std::size_t i = 0; i < quad.size(); ++i) {
        const Vertex& own = given[i].vertex;
        const Vertex& opposite = given[i ^ across].vertex;
        const float y = viewport.pixel(own.position[1], 1);
        const float centre = std::floor(y) + 0.5F;
        if (!(std::abs(y - centre) < subpixel / 2) || opposite.position[1] == own.position[1]) continue;
        Vertex& moved = quad[i].vertex;
        moved.position[1] = viewport.unit(centre + (has_one_color ? 0.5F : subpixel), 1);
        const float share = (moved.position[1] - own.position[1]) / (opposite.position[1] - own.position[1]);
        for (std::size_t axis = 0; axis < 2; ++axis)
            moved.uv[axis] += (opposite.uv[axis] - own.uv[axis]) * share;
    }
}

}  // namespace

Extent Extent::within(const Extent& other) const {
    return {{std::max(low[0], other.low[0]), std::max(low[1], other.low[1])},
            {std::min(high[0], other.high[0]), std::min(high[1], other.high[1])}};
}

Extent Extent::joined(const Extent& other) const {
    return {{std::min(low[0], other.low[0]), std::min(low[1], other.low[1])},
            {std::max(high[0], other.high[0]), std::max(high[1], other.high[1])}};
}

Viewport::Viewport(const Display& display) : display_(display) {
    const Pair pixels{truncated(display.size[0] * display.scale[0]),
                      truncated(display.size[1] * display.scale[1])};
    if (pixels[0] <= 0 || pixels[1] <= 0) return;
    size_ = {static_cast<std::int32_t>(pixels[0]), static_cast<std::int32_t>(pixels[1])};
    scale_ = {pixels[0] / display.size[0], pixels[1] / display.size[1]};
}

Extent Viewport::surface() const {
    return {{0, 0}, {static_cast<float>(size_.width), static_cast<float>(size_.height)}};
}

std::array<float, 4> Viewport::units_to_clip() const {
    if (size_ == Size{}) return {};
    const auto [left, top] = display_.position;
    const float right = left + display_.size[0];
    const float bottom = top + display_.size[1];
    return {2 / (right - left), 2 / (top - bottom), (right + left) / (left - right),
            (top + bottom) / (bottom - top)};
}

// That back end truncates the left edge, the bottom edge counted from below, and the width and height.
Extent Viewport::pixels_of(const Bounds& clip) const {
    const auto scaled = [&](float edge, std::size_t axis) {
        return std::clamp((edge - display_.position[axis]) * display_.scale[axis], -most_pixels / 4,
                          most_pixels / 4);
    };
    const auto height = static_cast<float>(size_.height);
    const float left = truncated(scaled(clip.left, 0));
    const float bottom = height - truncated(height - scaled(clip.bottom, 1));
    const Extent pixels{{left, bottom - truncated(scaled(clip.bottom, 1) - scaled(clip.top, 1))},
                        {left + truncated(scaled(clip.right, 0) - scaled(clip.left, 0)), bottom}};
    return pixels.within(surface());
}

Extent Viewport::extent_of(const Quad& quad) const {
    Extent extent{};
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const auto at = [&](std::size_t i) { return quad[i].vertex.position[axis]; };
        if (!std::isfinite(at(0) + at(1) + at(2) + at(3))) return {};
        extent.low[axis] = pixel(std::min(std::min(at(0), at(1)), std::min(at(2), at(3))), axis);
        extent.high[axis] = pixel(std::max(std::max(at(0), at(1)), std::max(at(2), at(3))), axis);
    }
    return extent;
}

void fit_rectangle(Quad& quad, const Viewport& viewport, const Extent& clip) {
    const std::size_t across = step_across(quad, 1);
    if (across == 0) return;
    break_ties(quad, viewport, across);
    if (!all_share(quad, &Vertex::uv) || !all_share(quad, &Vertex::color)) return;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const float low = viewport.unit(clip.low[axis], axis);
        const float high = viewport.unit(clip.high[axis], axis);
        for (Corner& corner : quad)
            corner.vertex.position[axis] = std::min(std::max(corner.vertex.position[axis], low), high);
    }
}

void have_shader_clip(Quad& quad, const Viewport& viewport, const Extent& clip) {
    for (Corner& corner : quad) {
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const float pixel = viewport.pixel(corner.vertex.position[axis], axis);
            corner.in_clip[axis] =
                (2 * pixel - clip.low[axis] - clip.high[axis]) / (clip.high[axis] - clip.low[axis]);
        }
    }
}

// That is so if a step of one pixel is a whole number of texels, and one pixel's centre is on a texel's
// centre. It is enough to try this at the corners, since the error between them is no larger.
bool hits_texel_centres(const Quad& quad, const Viewport& viewport, Size texture) {
    const Pair sides{static_cast<float>(texture.width), static_cast<float>(texture.height)};
    const auto is_small = [](float value) { return std::abs(value) < 65536; };
    std::array<Pair, 4> pixels{};  // From the centre of the pixel in which the first corner lies.
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const float first = viewport.pixel(quad[0].vertex.position[axis], axis);
        if (!is_small(first)) return false;
        for (std::size_t i = 0; i < 4; ++i)
            pixels[i][axis] =
                viewport.pixel(quad[i].vertex.position[axis], axis) - nearest_whole(first) - 0.5F;
    }
    const Pair a{pixels[1][0] - pixels[0][0], pixels[1][1] - pixels[0][1]};
    const Pair b{pixels[2][0] - pixels[0][0], pixels[2][1] - pixels[0][1]};
    const float determinant = a[0] * b[1] - a[1] * b[0];
    const float inverse = determinant == 0 ? 0 : 1 / determinant;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const auto texel = [&](std::size_t i) { return quad[i].vertex.uv[axis] * sides[axis] - 0.5F; };
        const float along_a = texel(1) - texel(0);
        const float along_b = texel(2) - texel(0);
        const Pair slope{(along_a * b[1] - along_b * a[1]) * inverse,
                         (along_b * a[0] - along_a * b[0]) * inverse};
        if (!is_small(slope[0]) || !is_small(slope[1])) return false;
        const Pair step{nearest_whole(slope[0]), nearest_whole(slope[1])};
        const auto rest = [&](std::size_t i) {
            return texel(i) - step[0] * pixels[i][0] - step[1] * pixels[i][1];
        };
        if (!is_small(rest(0))) return false;
        const float whole = nearest_whole(rest(0));
        for (std::size_t i = 0; i < 4; ++i) {
            if (!(std::abs(rest(i) - whole) < near_a_centre)) return false;
        }
    }
    return true;
}

}  // namespace drawq::imgui::detail
