#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "drawq/cull.hpp"

namespace drawq::detail {

/// Writes to `out` the indices from `first` up to `last` that the frustum sees, and gives their number.
/// It may overwrite `last - first` values there, and no more.
std::size_t sweep(const Spheres& spheres, std::size_t first, std::size_t last, const Frustum& frustum,
                  std::uint32_t* out);

inline constexpr std::size_t spheres_per_group = 16;

/// The same for whole groups of spheres. Group `g` starts at sphere `g * spheres_per_group`.
std::size_t sweep_groups(const Spheres& spheres, std::span<const std::uint32_t> groups,
                         const Frustum& frustum, std::uint32_t* out);

/// `sweep` with no vector code.
std::size_t sweep_singly(const Spheres& spheres, std::size_t first, std::size_t last, const Frustum& frustum,
                         std::uint32_t* out);

}  // namespace drawq::detail
