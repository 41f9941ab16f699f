// The parts of `lay_out`, for a map that lays out one thing at a time.
#pragma once

#include "drawq/assets/map.hpp"
#include "drawq/config.h"

namespace drawq::assets {

/// Which of an animation's frames shows at a time since it began. There must be at least one.
DRAWQ_API std::size_t frame_shown(const std::vector<AnimationFrame>& frames, double seconds);

// `layer` is one of the map's. `shown` is the content's own tile, or a frame of its animation.
DRAWQ_API MapQuad cell_quad(const Map& map, const Layer& layer, const Cell& cell, const Tile& shown);
DRAWQ_API MapQuad object_quad(const Map& map, const Layer& layer, const TileObject& object,
                              const Tile& shown);
/// One copy of a layer's picture, even if it repeats.
DRAWQ_API MapQuad image_quad(const Map& map, const Layer& layer, std::uint32_t image);

}  // namespace drawq::assets
