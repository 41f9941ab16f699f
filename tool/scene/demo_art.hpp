// The pictures of the 2D demos, painted in code at any size. They have straight alpha.
#pragma once

#include "drawq/pixels.hpp"

namespace drawq::tool {

enum class Art { sword, shield, potion, gem, coin, key, scroll, ring, star, cell, badge, glow };

[[nodiscard]] Image paint(Art art, int side);

}  // namespace drawq::tool
