#include "drawq/sprite/transform.hpp"

#include <cmath>
#include <numbers>

namespace drawq::sprite {

Transform rotate(float degrees) {
    if (degrees == 0) return {};
    int quarters = 0;
    const double radians = std::remquo(double{degrees}, 90.0, &quarters) * (std::numbers::pi / 180);
    Vec2 axis{static_cast<float>(std::cos(radians)), static_cast<float>(std::sin(radians))};
    for (int turn = 0; turn < (quarters & 3); ++turn) axis = {-axis.y, axis.x};
    return {axis, {-axis.y, axis.x}, {}};
}

Transform look_at(Vec2 center, Size size, float zoom, float degrees) {
    return translate(static_cast<float>(size.width) / 2, static_cast<float>(size.height) / 2) *
           scale(zoom, zoom) * rotate(-degrees) * translate(-center.x, -center.y);
}

}  // namespace drawq::sprite
