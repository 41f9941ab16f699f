#include "cull/sphere_trees.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/jobs.hpp"
#include "cull/sweep.hpp"
#include "drawq/config.h"

namespace drawq::detail {
namespace {

// How many members lie under one sphere of each level.
constexpr std::array<std::size_t, 4> members_under{1, 16, 256, 4096};
static_assert(members_under[1] == spheres_per_group &&
              members_under[3] * spheres_per_group == SphereTrees::district_size);

std::size_t whole_groups(std::size_t count) {
    return divide_up(count, spheres_per_group) * spheres_per_group;
}

// A sphere that a frustum sees whenever it sees one of those from `first` up to `last`, rounding included.
Sphere enclosing(const Spheres& spheres, std::size_t first, std::size_t last) {
    constexpr float largest = 1e18F;  // Its square is still finite.
    Vec3 low{largest, largest, largest};
    Vec3 high{-largest, -largest, -largest};
    for (std::size_t i = first; i < last; ++i) {
        const auto [at, radius] = sphere_at(spheres, i);
        if (!(std::abs(at.x) + std::abs(at.y) + std::abs(at.z) + std::max(radius, 0.0F) < largest)) {
            return {.radius = std::numeric_limits<float>::infinity()};  // NaN comes here too.
        }
        low = {std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z)};
        high = {std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z)};
    }
    const Vec3 center{(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2};
    const DepthRule from_center{.origin = center, .radial = true};
    float reach = 0;
    for (std::size_t i = first; i < last; ++i) {
        const auto [at, radius] = sphere_at(spheres, i);
        reach = std::max(reach, from_center.depth(at) + std::max(radius, 0.0F));
    }
    // The error of a test against a plane grows with the coordinates, and tiny squares are lost altogether.
    const float magnitude = std::abs(center.x) + std::abs(center.y) + std::abs(center.z);
    return {center, reach * 1.001F + magnitude * 1e-5F + 1 / largest};
}

// A longer normal than the documented one could cull a sphere and yet keep another that lies inside it.
bool has_short_normals(const Frustum& frustum) {
    return std::ranges::all_of(frustum.planes, [](const Plane& plane) {
        const Vec3& normal = plane.normal;
        return normal.x * normal.x + normal.y * normal.y + normal.z * normal.z < 1.001F;
    });
}

}  // namespace

SphereTrees::SphereTrees(std::pmr::memory_resource* memory)
    : levels_{SphereArrays(memory), SphereArrays(memory), SphereArrays(memory), SphereArrays(memory)},
      indices_(memory),
      member_counts_(memory),
      order_(memory) {}

void SphereTrees::reserve(std::size_t count) {
    for (std::size_t level = 0; level < levels_.size(); ++level) {
        levels_[level].resize(whole_groups(divide_up(count, members_under[level])));
    }
    indices_.resize(whole_groups(count));
    while (member_counts_.size() < divide_up(count, district_size)) member_counts_.push_back(0);
    order_.reserve(std::min(count, district_size));
}

void SphereTrees::build(std::size_t district, const Spheres& spheres, std::span<std::uint16_t> members) {
    const std::size_t first = district * district_size;
    const std::size_t count = members.size();
    order_.arrange({spheres.x.subspan(first), spheres.y.subspan(first), spheres.z.subspan(first)}, members);
    member_counts_[district] = static_cast<std::uint32_t>(count);

    for (std::size_t place = 0; place < whole_groups(count); ++place) {
        const bool is_member = place < count;
        indices_[first + place] = is_member ? static_cast<std::uint32_t>(first + members[place]) : dropped;
        levels_[0].set(first + place, is_member ? sphere_at(spheres, first + members[place]) : no_sphere);
    }
    const Spheres copies = levels_[0].spheres();
    for (std::size_t level = 1; level < levels_.size(); ++level) {
        const std::size_t width = members_under[level];
        for (std::size_t i = 0; i < whole_groups(divide_up(count, width)); ++i) {
            const std::size_t start = first + i * width;
            const std::size_t end = std::min(start + width, first + count);
            levels_[level].set(start / width, start < end ? enclosing(copies, start, end) : no_sphere);
        }
    }
}

std::optional<std::size_t> SphereTrees::find(std::size_t district, const Frustum& frustum,
                                             std::size_t most_tests, std::uint32_t* out,
                                             std::uint32_t* spare) const {
    if (member_counts_[district] == 0) return 0;
    if (!has_short_normals(frustum)) return std::nullopt;
    const std::size_t end = district * district_size + member_counts_[district];
    // Gives the spheres of a level that are seen, which are the groups to test in the level below.
    const auto descend = [&](std::size_t level, std::span<const std::uint32_t> groups, std::uint32_t* seen) {
        std::size_t count = sweep_groups(levels_[level].spheres(), groups, frustum, seen);
        while (count > 0 && seen[count - 1] * members_under[level] >= end) --count;
        return std::span<const std::uint32_t>(seen, count);
    };
    const auto top = static_cast<std::uint32_t>(district);
    const std::span<const std::uint32_t> leaves =
        descend(1, descend(2, descend(3, {&top, 1}, spare), out), spare);
    if (leaves.size() * spheres_per_group > most_tests) return std::nullopt;

    // Leaves lie apart in memory, so they are all asked for before the first is waited for.
    const Spheres copies = levels_[0].spheres();
    for (const std::size_t leaf : leaves) {
        const std::size_t first = leaf * spheres_per_group;
        DRAWQ_PREFETCH(&copies.x[first]);
        DRAWQ_PREFETCH(&copies.y[first]);
        DRAWQ_PREFETCH(&copies.z[first]);
        DRAWQ_PREFETCH(&copies.radius[first]);
        DRAWQ_PREFETCH(&indices_[first]);
    }
    std::size_t found = 0;
    for (const std::uint32_t place : descend(0, leaves, out)) {
        const std::uint32_t index = indices_[place];
        out[found] = index;
        found += index != dropped ? 1 : 0;
    }
    return found;
}

}  // namespace drawq::detail
