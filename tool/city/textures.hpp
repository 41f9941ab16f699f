// The city's textures, made in code. Both tile.
#pragma once

#include "drawq/pixels.hpp"

namespace drawq::tool::city {

/// Fine ripples in red and green, and clouds in blue.
[[nodiscard]] Image noise_image();
/// One bay of a girder, in alpha.
[[nodiscard]] Image lattice_image();

}  // namespace drawq::tool::city
