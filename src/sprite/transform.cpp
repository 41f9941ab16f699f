#include "drawq/sprite/transform.hpp"

namespace drawq::sprite {

Transform look_at(Vec2 center, Size size, float zoom, float degrees) {
    return translate(static_cast<float>(size.width) / 2, static_cast<float>(size.height) / 2) *
           scale(zoom, zoom) * rotate(-degrees) * translate(-center.x, -center.y);
}

}  // namespace drawq::sprite
