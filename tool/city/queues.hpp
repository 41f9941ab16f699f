// The buckets of the city's passes, and their keys.
#pragma once

#include <array>

#include "city/town.hpp"
#include "drawq/objects.hpp"
#include "drawq/presets.hpp"
#include "drawq/router.hpp"

namespace drawq::tool::city {

/// Positions in `ObjectView::buckets`. The mirror has its own, so that only what shows in the river is there.
enum Queue : std::uint32_t {
    solid,
    masked,
    blended,
    pre_pass,
    shadow,
    mirror_solid,
    mirror_masked,
    mirror_blended
};
inline constexpr std::size_t queue_count = mirror_blended + 1;

template <Queue Selected>
using StateKey = Layout<std::uint64_t, field::Selector<"queue", 2, Selected>, field::Unsigned<"sky", 1>,
                        field::Unsigned<"pipeline", 12>, field::Unsigned<"material", 18>,
                        field::Unsigned<"geometry", 18>, field::Float<"depth", 13>>;
using BlendedKey = Layout<std::uint64_t, field::Selector<"queue", 2, blended>,
                          field::Float<"depth", 32, Direction::descending>>;
/// Its selector is the `Queue`.
using ColorKey = OneOf<StateKey<solid>, StateKey<masked>, BlendedKey>;

/// The sky goes last among the solids, where the depth test spares it most pixels.
inline Packed<std::uint64_t> solid_key(const Draw& draw, float depth, bool is_sky = false) {
    return StateKey<solid>::pack(is_sky, draw.pipeline, draw.material, draw.geometry, depth);
}

inline Packed<std::uint64_t> color_key(Surface surface, const Draw& draw, float depth) {
    if (surface == Surface::glass) return BlendedKey::pack(depth);
    if (surface != Surface::truss && surface != Surface::mast) return solid_key(draw, depth);
    return StateKey<masked>::pack(false, draw.pipeline, draw.material, draw.geometry, depth);
}

}  // namespace drawq::tool::city
