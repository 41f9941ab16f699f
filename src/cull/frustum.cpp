// Planes from a matrix follow Gribb and Hartmann, "Fast Extraction of Viewing Frustum Planes from the
// World-View-Projection Matrix" (2001).
#include <algorithm>
#include <cmath>

#include "drawq/cull.hpp"

namespace drawq {
namespace {

// The plane where `w_weight * w + weight * coordinate` is zero in clip space.
Plane clip_plane(std::span<const float, 16> matrix, double w_weight, double weight, std::size_t coordinate) {
    std::array<double, 4> sum{};
    for (std::size_t column = 0; column < 4; ++column) {
        sum[column] = w_weight * matrix[4 * column + 3] + weight * matrix[4 * column + coordinate];
    }
    const double length = std::hypot(sum[0], sum[1], sum[2]);
    if (!(length > 0)) return {};  // A far plane at infinity, or NaN.
    const auto scaled = [&](std::size_t i) { return static_cast<float>(sum[i] / length); };
    return {{scaled(0), scaled(1), scaled(2)}, scaled(3)};
}

// The vector code does these very operations in this order, and neither fuses a multiply with an add.
float height_above(const Plane& plane, Vec3 at) {
    const Vec3& normal = plane.normal;
    return (normal.x * at.x + normal.y * at.y) + (normal.z * at.z + plane.offset);
}

}  // namespace

Sphere AlignedBox::sphere() const {
    // The margin is more than rounding can take, so a frustum that sees the box sees the sphere.
    constexpr double margin = 1 + 1e-5;
    const double x = half_size.x;
    const double y = half_size.y;
    const double z = half_size.z;
    return {center, static_cast<float>(std::sqrt(x * x + y * y + z * z) * margin)};
}

Frustum Frustum::from_matrix(std::span<const float, 16> clip_from_world, ClipDepth depth) {
    const double near_weight = depth == ClipDepth::zero_to_one ? 0 : 1;
    return {{clip_plane(clip_from_world, 1, 1, 0), clip_plane(clip_from_world, 1, -1, 0),
             clip_plane(clip_from_world, 1, 1, 1), clip_plane(clip_from_world, 1, -1, 1),
             clip_plane(clip_from_world, near_weight, 1, 2), clip_plane(clip_from_world, 1, -1, 2)}};
}

bool Frustum::sees(const Sphere& sphere) const {
    return std::none_of(planes.begin(), planes.end(), [&](const Plane& plane) {
        return height_above(plane, sphere.center) < -sphere.radius;
    });
}

bool Frustum::sees_box(const AlignedBox& box) const {
    return std::none_of(planes.begin(), planes.end(), [&](const Plane& plane) {
        const float reach = std::abs(plane.normal.x * box.half_size.x) +
                            std::abs(plane.normal.y * box.half_size.y) +
                            std::abs(plane.normal.z * box.half_size.z);
        return height_above(plane, box.center) < -reach;
    });
}

}  // namespace drawq
