#include "drawq/sprite/transform.hpp"

namespace drawq::sprite {

std::optional<Transform> inverse(const Transform& transform) {
    const auto [across, down, origin] = transform;
    const double area = double{across.x} * down.y - double{across.y} * down.x;
    if (area == 0) return std::nullopt;
    bool is_finite = true;
    const auto part = [&](double value) {
        is_finite = is_finite && std::abs(value / area) <= std::numeric_limits<float>::max();
        return is_finite ? static_cast<float>(value / area) : 0;
    };
    const Transform undone{{part(down.y), part(-across.y)},
                           {part(-down.x), part(across.x)},
                           {part(double{down.x} * origin.y - double{down.y} * origin.x),
                            part(double{across.y} * origin.x - double{across.x} * origin.y)}};
    return is_finite ? std::optional(undone) : std::nullopt;
}

Transform look_at(Vec2 center, Size size, float zoom, float degrees) {
    return translate(static_cast<float>(size.width) / 2, static_cast<float>(size.height) / 2) *
           scale(zoom, zoom) * rotate(-degrees) * translate(-center.x, -center.y);
}

}  // namespace drawq::sprite
