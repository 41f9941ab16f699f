// One view's sweep over spheres, a vector at a time.
#include "cull/sweep.hpp"

#include <array>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cull/sweep_simd.cpp"
#include "base/each_target.hpp"

HWY_BEFORE_NAMESPACE();
namespace drawq::detail::HWY_NAMESPACE {

#if DRAWQ_VECTORS

#include "base/picked_inl.hpp"

namespace hn = hwy::HWY_NAMESPACE;

template <class Tag, class Vector = hn::Vec<Tag> >
HWY_INLINE hn::Mask<Tag> outside(Tag tag, const Plane& plane, Vector x, Vector y, Vector z, Vector limit) {
    const Vector xy =
        hn::Add(hn::Mul(hn::Set(tag, plane.normal.x), x), hn::Mul(hn::Set(tag, plane.normal.y), y));
    const Vector zw = hn::Add(hn::Mul(hn::Set(tag, plane.normal.z), z), hn::Set(tag, plane.offset));
    return hn::Lt(hn::Add(xy, zw), limit);
}

template <class Tag>
HWY_INLINE std::size_t list_lanes(Tag tag, hn::Mask<Tag> seen, std::size_t first, std::uint32_t* out) {
    if constexpr (hn::MaxLanes(Tag()) <= 8) {
        store_picked<hn::MaxLanes(Tag())>(first, mask_bits(tag, seen), out);
    } else {
        // Compressing in a register and storing it whole is quicker than a compressing store on AMD.
        const hn::RebindToUnsigned<Tag> integers;
        const auto indices =
            hn::Add(hn::Iota(integers, 0), hn::Set(integers, static_cast<std::uint32_t>(first)));
        hn::StoreU(hn::Compress(indices, hn::RebindMask(integers, seen)), integers, out);
    }
    return hn::CountTrue(tag, seen);
}

constexpr hn::ScalableTag<float> floats;
constexpr std::size_t lanes = hn::MaxLanes(floats);
static_assert(spheres_per_group % lanes == 0);

HWY_INLINE std::size_t sweep_vector(const Spheres& spheres, std::size_t first,
                                    const std::array<Plane, 6>& planes, std::uint32_t* out) {
    const auto x = hn::LoadU(floats, &spheres.x[first]);
    const auto y = hn::LoadU(floats, &spheres.y[first]);
    const auto z = hn::LoadU(floats, &spheres.z[first]);
    const auto limit = hn::Neg(hn::LoadU(floats, &spheres.radius[first]));
    auto hidden = outside(floats, planes[0], x, y, z, limit);
    hidden = hn::Or(hidden, outside(floats, planes[1], x, y, z, limit));
    hidden = hn::Or(hidden, outside(floats, planes[2], x, y, z, limit));
    hidden = hn::Or(hidden, outside(floats, planes[3], x, y, z, limit));
    hidden = hn::Or(hidden, outside(floats, planes[4], x, y, z, limit));
    hidden = hn::Or(hidden, outside(floats, planes[5], x, y, z, limit));
    return list_lanes(floats, hn::Not(hidden), first, out);
}

std::size_t sweep_vectors(const Spheres& spheres, std::size_t first, std::size_t last, const Frustum& frustum,
                          std::uint32_t* out) {
    // Copies, so that the compiler knows that storing an index leaves them as they are.
    const Spheres arrays = spheres;
    const std::array<Plane, 6> planes = frustum.planes;

    std::size_t found = 0;
    for (; first + lanes <= last; first += lanes) found += sweep_vector(arrays, first, planes, out + found);
    return found + sweep_singly(spheres, first, last, frustum, out + found);
}

std::size_t sweep_group_vectors(const Spheres& spheres, std::span<const std::uint32_t> groups,
                                const Frustum& frustum, std::uint32_t* out) {
    const Spheres arrays = spheres;
    const std::array<Plane, 6> planes = frustum.planes;

    std::size_t found = 0;
    for (const std::size_t group : groups) {
        for (std::size_t lane = 0; lane < spheres_per_group; lane += lanes) {
            found += sweep_vector(arrays, group * spheres_per_group + lane, planes, out + found);
        }
    }
    return found;
}

#else

std::size_t sweep_vectors(const Spheres& spheres, std::size_t first, std::size_t last, const Frustum& frustum,
                          std::uint32_t* out) {
    return sweep_singly(spheres, first, last, frustum, out);
}

std::size_t sweep_group_vectors(const Spheres& spheres, std::span<const std::uint32_t> groups,
                                const Frustum& frustum, std::uint32_t* out) {
    std::size_t found = 0;
    for (const std::size_t group : groups) {
        const std::size_t first = group * spheres_per_group;
        found += sweep_singly(spheres, first, first + spheres_per_group, frustum, out + found);
    }
    return found;
}

#endif

}  // namespace drawq::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace drawq::detail {

HWY_EXPORT(sweep_vectors);
HWY_EXPORT(sweep_group_vectors);

std::size_t sweep_groups(const Spheres& spheres, std::span<const std::uint32_t> groups,
                         const Frustum& frustum, std::uint32_t* out) {
    return HWY_DYNAMIC_DISPATCH(sweep_group_vectors)(spheres, groups, frustum, out);
}

std::size_t sweep(const Spheres& spheres, std::size_t first, std::size_t last, const Frustum& frustum,
                  std::uint32_t* out) {
    return HWY_DYNAMIC_DISPATCH(sweep_vectors)(spheres, first, last, frustum, out);
}

}  // namespace drawq::detail
#endif
