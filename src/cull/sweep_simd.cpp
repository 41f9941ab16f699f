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

std::size_t sweep_vectors(const Spheres& spheres, std::size_t first, std::size_t last, const Frustum& frustum,
                          std::uint32_t* out) {
    constexpr hn::ScalableTag<float> floats;
    constexpr std::size_t lanes = hn::MaxLanes(floats);
    // Copies, so that the compiler knows that storing an index leaves them as they are.
    const Spheres arrays = spheres;
    const std::array<Plane, 6> planes = frustum.planes;

    std::size_t found = 0;
    for (; first + lanes <= last; first += lanes) {
        const auto x = hn::LoadU(floats, &arrays.x[first]);
        const auto y = hn::LoadU(floats, &arrays.y[first]);
        const auto z = hn::LoadU(floats, &arrays.z[first]);
        const auto limit = hn::Neg(hn::LoadU(floats, &arrays.radius[first]));
        auto hidden = outside(floats, planes[0], x, y, z, limit);
        hidden = hn::Or(hidden, outside(floats, planes[1], x, y, z, limit));
        hidden = hn::Or(hidden, outside(floats, planes[2], x, y, z, limit));
        hidden = hn::Or(hidden, outside(floats, planes[3], x, y, z, limit));
        hidden = hn::Or(hidden, outside(floats, planes[4], x, y, z, limit));
        hidden = hn::Or(hidden, outside(floats, planes[5], x, y, z, limit));
        found += list_lanes(floats, hn::Not(hidden), first, out + found);
    }
    return found + sweep_singly(spheres, first, last, frustum, out + found);
}

#else

std::size_t sweep_vectors(const Spheres& spheres, std::size_t first, std::size_t last, const Frustum& frustum,
                          std::uint32_t* out) {
    return sweep_singly(spheres, first, last, frustum, out);
}

#endif

}  // namespace drawq::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace drawq::detail {

HWY_EXPORT(sweep_vectors);

std::size_t sweep(const Spheres& spheres, std::size_t first, std::size_t last, const Frustum& frustum,
                  std::uint32_t* out) {
    return HWY_DYNAMIC_DISPATCH(sweep_vectors)(spheres, first, last, frustum, out);
}

}  // namespace drawq::detail
#endif
