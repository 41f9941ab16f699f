// Frustum culling over the caller's arrays. It keeps no state, so any thread may call it.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "drawq/config.h"
#include "drawq/space.hpp"
#include "drawq/status.hpp"

namespace drawq {

/// A box whose edges run along the axes of the world.
struct AlignedBox {
    Vec3 center{};
    Vec3 half_size{};  ///< From the centre to the faces.

    /// The sphere through its corners, with a radius that is rounded up.
    [[nodiscard]] DRAWQ_API Sphere sphere() const;
};

/// A point is inside where `normal` dotted with it, plus `offset`, is not negative. The normal has length 1.
/// The default has everything inside.
struct Plane {
    Vec3 normal{};
    float offset = 0;
};

/// The range of depth in clip space. drawq's back ends use the first; plain OpenGL uses the second.
enum class ClipDepth { zero_to_one, minus_one_to_one };

/// The default sees everything.
struct Frustum {
    std::array<Plane, 6> planes{};

    /// `clip_from_world` is column-major. It may be orthographic, reversed in Z, or have no far plane.
    [[nodiscard]] DRAWQ_API static Frustum from_matrix(std::span<const float, 16> clip_from_world,
                                                       ClipDepth depth = ClipDepth::zero_to_one);

    /// False only if the sphere lies wholly outside one plane, so NaN never culls.
    [[nodiscard]] DRAWQ_API bool sees(const Sphere& sphere) const;
    /// The same for a box.
    [[nodiscard]] DRAWQ_API bool sees_box(const AlignedBox& box) const;
};

/// Four arrays of one length, with any alignment.
struct Spheres {
    std::span<const float> x{};
    std::span<const float> y{};
    std::span<const float> z{};
    std::span<const float> radius{};
};

struct CullView {
    Frustum frustum{};
    std::span<std::uint32_t> room{};  ///< At least as long as the spheres. Any of it may be overwritten.
    std::span<const std::uint32_t> visible{};  ///< The result: ascending indices, at the start of `room`.
};

/// Finds what `Frustum::sees` for every view in one sweep over the spheres, with the same result on every
/// instruction set. It allocates nothing.
DRAWQ_API Status cull(const Spheres& spheres, std::span<CullView> views);

}  // namespace drawq
