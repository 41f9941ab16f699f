#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>

#include "base/scratch.hpp"
#include "cull/kd_order.hpp"
#include "cull/sphere_arrays.hpp"

namespace drawq::detail {

/// Trees of bounding spheres, which find what a frustum sees without testing what lies far from it.
///
/// The caller's spheres are cut by index into districts of 65,536, and each district has a tree over some of
/// them, its members. A tree is built in a few milliseconds however large the world is.
///
/// A tree has four levels, and no pointers. Level 0 has copies of the members, with neighbours in space side
/// by side. Sphere `i` of each higher level encloses group `i`, of 16 spheres, of the level below. All trees
/// share one array for each level, so the top of the tree of district `d` is group `d` of level 3.
class SphereTrees {
public:
    static constexpr std::size_t district_size = 65536;

    explicit SphereTrees(std::pmr::memory_resource* memory);

    /// Makes room for the indices below `count`. Nothing else allocates.
    void reserve(std::size_t count);

    /// Replaces a district's tree. `members` count from the start of the district. They are reordered, and
    /// the position of each is then its place in the tree.
    void build(std::size_t district, const Spheres& spheres, std::span<std::uint16_t> members);
    /// Takes a member out. Threads may do so for different members at once.
    void drop(std::size_t district, std::uint16_t place) {
        indices_[district * district_size + place] = dropped;
    }

    /// Writes to `out`, in no order, the indices of the members that `Frustum::sees`, and gives their number.
    /// It gives nothing if it would have to test more than `most_tests` members, or if the frustum's normals
    /// are too long. `out` and `spare` each need room for that many, and for an eighth of the district.
    std::optional<std::size_t> find(std::size_t district, const Frustum& frustum, std::size_t most_tests,
                                    std::uint32_t* out, std::uint32_t* spare) const;

private:
    static constexpr std::uint32_t dropped = 0xFFFF'FFFF;

    std::array<SphereArrays, 4> levels_;
    List<std::uint32_t> indices_;        // The caller's index of each sphere of level 0.
    List<std::uint32_t> member_counts_;  // Of each district, with those that were dropped.
    KdOrder order_;
};

}  // namespace drawq::detail
