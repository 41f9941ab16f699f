#pragma once

#include <cstddef>
#include <cstdint>

#include "drawq/cull.hpp"

namespace drawq::detail {

/// Writes to `out` the indices from `first` up to `last` that the frustum sees, and gives their number.
/// It may overwrite `last - first` values there, and no more.
std::size_t sweep(const Spheres& spheres, std::size_t first, std::size_t last, const Frustum& frustum,
                  std::uint32_t* out);

/// The same with no vector code.
std::size_t sweep_singly(const Spheres& spheres, std::size_t first, std::size_t last, const Frustum& frustum,
                         std::uint32_t* out);

}  // namespace drawq::detail
