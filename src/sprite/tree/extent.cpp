#include "sprite/tree/extent.hpp"

#include <cmath>

namespace drawq::sprite::tree {
namespace {

/// Sixteen roundings of a float, as a fraction of the largest number that a sum holds.
constexpr double rounding_margin = 0x1p-20;

bool is_finite(Vec2 point) {
    return std::isfinite(point.x) && std::isfinite(point.y);
}

bool is_finite(const Transform& transform) {
    return is_finite(transform.x_axis) && is_finite(transform.y_axis) && is_finite(transform.origin);
}

double size_of(Vec2 point) {
    return std::max(std::abs(point.x), std::abs(point.y));
}

/// The most by which a transform lengthens a coordinate.
double stretch_of(const Transform& transform) {
    return size_of(transform.x_axis) + size_of(transform.y_axis);
}

}  // namespace

Bounds extent_of(Vec2 point) {
    return is_finite(point) ? Bounds{point.x, point.y, point.x, point.y} : nowhere;
}

Bounds extent_of(const Box& box) {
    const Vec2 opposite{box.x + box.width, box.y + box.height};
    return is_finite(opposite) ? either(extent_of(Vec2{box.x, box.y}), extent_of(opposite)) : nowhere;
}

Bounds placed(const Bounds& extent, const Transform& transform) {
    if (is_everywhere(extent)) return everywhere;
    if (is_nowhere(extent) || !is_finite(transform)) return nowhere;
    const double x = (double{extent.left} + extent.right) / 2;
    const double y = (double{extent.top} + extent.bottom) / 2;
    const double half_width = extent.right - x;
    const double half_height = extent.bottom - y;
    const double farthest = std::max(std::abs(x) + half_width, std::abs(y) + half_height);
    const double margin = rounding_margin * (size_of(transform.origin) + stretch_of(transform) * farthest) +
                          std::numeric_limits<float>::min();

    const auto& [x_axis, y_axis, origin] = transform;
    const double center_x = x_axis.x * x + y_axis.x * y + origin.x;
    const double center_y = x_axis.y * x + y_axis.y * y + origin.y;
    const double reach_x = std::abs(x_axis.x) * half_width + std::abs(y_axis.x) * half_height + margin;
    const double reach_y = std::abs(x_axis.y) * half_width + std::abs(y_axis.y) * half_height + margin;
    // What no float holds here may still be in view, under a parent that is scaled down.
    if (std::max(std::abs(center_x) + reach_x, std::abs(center_y) + reach_y) >
        std::numeric_limits<float>::max()) {
        return everywhere;
    }
    return {static_cast<float>(center_x - reach_x), static_cast<float>(center_y - reach_y),
            static_cast<float>(center_x + reach_x), static_cast<float>(center_y + reach_y)};
}

Bounds clipped(const Bounds& visible, const Box& clip, const Transform& place, const Transform& camera) {
    const Bounds pixels = placed(placed(extent_of(clip), place), camera);
    // The canvas widens a clip to whole pixels.
    return both(visible, {pixels.left - 1, pixels.top - 1, pixels.right + 1, pixels.bottom + 1});
}

View::View(const Transform& space, const Transform& camera, const Bounds& visible) {
    if (!is_finite(space) || !is_finite(camera)) return;
    if (visible.left >= visible.right || visible.top >= visible.bottom) return;
    const double margin =
        rounding_margin * (size_of(camera.origin) + stretch_of(camera) * size_of(space.origin));
    const auto band = [&](float Vec2::* axis, double least, double most) {
        const auto along = [&](Vec2 v) {
            return double{camera.x_axis.*axis} * v.x + double{camera.y_axis.*axis} * v.y;
        };
        const double origin = along(space.origin) + camera.origin.*axis;
        const Band made{along(space.x_axis), along(space.y_axis), least - origin - margin,
                        most - origin + margin};
        // Under a scale of 0 nothing has an area.
        return made.per_x == 0 && made.per_y == 0 ? Band{} : made;
    };
    across_ = band(&Vec2::x, visible.left, visible.right);
    down_ = band(&Vec2::y, visible.top, visible.bottom);
}

}  // namespace drawq::sprite::tree
