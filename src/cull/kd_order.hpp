#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>

#include "base/scratch.hpp"
#include "drawq/cull.hpp"

namespace drawq::detail {

/// Puts spheres in the order of the leaves of a k-d tree, so that each aligned stretch of 16, 32, 64 or more
/// lies close together.
///
/// It halves the spheres along the axis on which they spread the widest, and each half again. Halving by
/// count suits clusters and far strays as well as an even spread. The spheres are sorted once along each
/// axis, and each halving keeps the three lists in order, so the time is n log n for any input.
class KdOrder {
public:
    explicit KdOrder(std::pmr::memory_resource* memory) : words_(memory), lists_(memory), is_high_(memory) {}

    /// Makes room for indices below `count`, which is at most 65,536.
    void reserve(std::size_t count);
    /// Reorders `members`, which are different indices into `spheres`. It allocates nothing.
    void arrange(const Spheres& spheres, std::span<std::uint16_t> members);

private:
    void sort_along(std::span<const float> coordinates, std::span<const std::uint16_t> members,
                    std::uint16_t* sorted);
    void halve(std::size_t first, std::size_t count);

    Scratch<std::uint64_t> words_;
    Scratch<std::uint16_t> lists_;
    Scratch<std::uint8_t> is_high_;  // For each sphere, whether the latest halving put it in the upper part.
    // These hold during `arrange`.
    std::array<std::span<const float>, 3> coordinates_{};
    std::array<std::uint16_t*, 3> sorted_{};  // The members along each axis.
    std::uint16_t* spare_ = nullptr;
};

}  // namespace drawq::detail
