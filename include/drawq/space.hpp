// Points in the world, and how deep they lie.
#pragma once

#include <cmath>

namespace drawq {

struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;
};

struct Sphere {
    Vec3 center{};
    float radius = 0;
};

/// Turns a point into the depth that goes in its key. Depth is measured in the world and grows away from the
/// camera, so reversed Z changes no order.
struct DepthRule {
    Vec3 origin{};
    /// Depth is this dotted with the offset from `origin`, and may be negative. Give the camera's forward
    /// vector for view depth; divide it by the far distance for a `field::Quantised`.
    Vec3 axis{};
    bool radial = false;  ///< Depth is the distance from `origin` instead.

    [[nodiscard]] float depth(Vec3 point) const {
        const Vec3 offset{point.x - origin.x, point.y - origin.y, point.z - origin.z};
        const Vec3 along = radial ? offset : axis;
        const float dot = along.x * offset.x + along.y * offset.y + along.z * offset.z;
        return radial ? std::sqrt(dot) : dot;
    }
};

}  // namespace drawq
