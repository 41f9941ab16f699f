#include "sprite/hidden/shapes.hpp"

#include <cmath>

namespace drawq::sprite::detail {
namespace {

/// A picture that changes in every frame, or a frame that slides across one, makes new shapes for ever.
constexpr std::size_t most_shapes = 16384;

}  // namespace

const Shape& Shapes::of(const Opacity& opacity, const Edges& frame) {
    if (shapes_.size() == most_shapes) {
        keys_.clear();
        shapes_.clear();
    }
    const std::uint32_t number = keys_.number({opacity.version(), frame});
    if (number == shapes_.size()) shapes_.push_back(measure(opacity, frame));
    return shapes_[number];
}

Shape Shapes::measure(const Opacity& opacity, const Edges& frame) {
    Shape shape{.visible = {frame.right, frame.bottom, frame.left, frame.top},
                .solid = {},
                .solid_radius = 0,
                .hull = {2, 0, 1, -1}};
    const auto across = [&](int x) {
        return static_cast<float>(x - frame.left) / static_cast<float>(frame.width());
    };
    const auto down = [&](int y) {
        return static_cast<float>(y - frame.top) / static_cast<float>(frame.height());
    };
    rows_.clear();
    for (int y = frame.top; y < frame.bottom; ++y) {
        Stretch longest{0, 0};
        for (int x = frame.left; frame.right - x > longest.right - longest.left;) {
            const int start = find_bit(opacity.opaque_row(y), x, frame.right, true);
            x = find_bit(opacity.opaque_row(y), start, frame.right, false);
            if (x - start > longest.right - longest.left) longest = {start, x};
        }
        rows_.push_back(longest);

        const int left = find_bit(opacity.visible_row(y), frame.left, frame.right, true);
        if (left == frame.right) continue;
        const int right = end_of_bits(opacity.visible_row(y), frame.right);
        shape.visible = {std::min(shape.visible.left, left), std::min(shape.visible.top, y),
                         std::max(shape.visible.right, right), y + 1};
        shape.hull = {std::min(shape.hull[0], across(left) + down(y)),
                      std::max(shape.hull[1], across(right) + down(y + 1)),
                      std::min(shape.hull[2], across(left) - down(y + 1)),
                      std::max(shape.hull[3], across(right) - down(y))};
    }
    shape.solid = largest_solid(frame);
    if (!shape.solid.is_empty()) shape.solid_radius = radius_within(frame, shape.solid);
    return shape;
}

// Starts from the longest run, and grows up or down, whichever stays wider.
Edges Shapes::largest_solid(const Edges& frame) const {
    const auto row_at = [&](int y) -> Edges {
        if (y < frame.top || y >= frame.bottom) return {};
        const Stretch& row = rows_[static_cast<std::size_t>(y - frame.top)];
        return {row.left, y, row.right, y + 1};
    };
    Edges grown;
    for (int y = frame.top; y < frame.bottom; ++y) {
        if (row_at(y).width() > grown.width()) grown = row_at(y);
    }
    const auto with_row = [&](int y) {
        return Edges{std::max(grown.left, row_at(y).left), std::min(grown.top, y),
                     std::min(grown.right, row_at(y).right), std::max(grown.bottom, y + 1)};
    };
    Edges best = grown;
    while (!grown.is_empty()) {
        if (grown.area() > best.area()) best = grown;
        const Edges up = with_row(grown.top - 1);
        const Edges down = with_row(grown.bottom);
        grown = up.width() > down.width() ? up : down;
    }
    return best;
}

float Shapes::radius_within(const Edges& frame, const Edges& solid) const {
    const float x = static_cast<float>(solid.left + solid.right) / 2;
    const float y = static_cast<float>(solid.top + solid.bottom) / 2 - static_cast<float>(frame.top);
    const float to_edge = std::min(y, static_cast<float>(frame.height()) - y);
    float squared = to_edge * to_edge;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        const float dx = std::max(0.0F, std::min(x - static_cast<float>(rows_[row].left),
                                                 static_cast<float>(rows_[row].right) - x));
        const float dy = std::max(0.0F, std::abs(static_cast<float>(row) + 0.5F - y) - 0.5F);
        squared = std::min(squared, dx * dx + dy * dy);
    }
    return std::sqrt(squared);
}

}  // namespace drawq::sprite::detail
