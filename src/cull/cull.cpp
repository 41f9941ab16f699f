#include "drawq/cull.hpp"

#include <algorithm>
#include <limits>

#include "cull/sweep.hpp"

namespace drawq {
namespace {

// 16 KiB of spheres, which stay in the first-level cache from one view to the next.
constexpr std::size_t spheres_per_sweep = 1024;

Status check_cull_input(const Spheres& spheres, std::span<const CullView> views) {
    const std::size_t count = spheres.x.size();
    if (spheres.y.size() != count || spheres.z.size() != count || spheres.radius.size() != count) {
        return {Error::invalid_argument, "the four arrays of the spheres differ in length"};
    }
    if (count > std::numeric_limits<std::uint32_t>::max()) {
        return {Error::limit_exceeded, "there are more spheres than a 32-bit index can hold"};
    }
    for (const CullView& view : views) {
        if (view.room.size() >= count) continue;
        return {Error::invalid_argument, "a view has room for " + std::to_string(view.room.size()) +
                                             " indices, but there are " + std::to_string(count) + " spheres"};
    }
    return {};
}

}  // namespace

std::size_t detail::sweep_singly(const Spheres& spheres, std::size_t first, std::size_t last,
                                 const Frustum& frustum, std::uint32_t* out) {
    std::size_t found = 0;
    for (std::size_t i = first; i < last; ++i) {
        if (frustum.sees({{spheres.x[i], spheres.y[i], spheres.z[i]}, spheres.radius[i]})) {
            out[found++] = static_cast<std::uint32_t>(i);
        }
    }
    return found;
}

Status cull(const Spheres& spheres, std::span<CullView> views) {
    for (CullView& view : views) view.visible = {};
    if (Status status = check_cull_input(spheres, views); !status.ok()) return status;
    const std::size_t count = spheres.x.size();
    for (std::size_t first = 0; first < count; first += spheres_per_sweep) {
        const std::size_t last = std::min(first + spheres_per_sweep, count);
        for (CullView& view : views) {
            const std::size_t earlier = view.visible.size();
            const std::size_t found = detail::sweep(spheres, first, last, view.frustum, &view.room[earlier]);
            view.visible = view.room.first(earlier + found);
        }
    }
    return {};
}

}  // namespace drawq
