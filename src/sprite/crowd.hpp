// The records of a crowd, many at a time.
#pragma once

#include <span>

#include "drawq/sprite/canvas.hpp"
#include "sprite/placement.hpp"

namespace drawq::sprite::detail {

/// What all the members of a crowd that show one sprite have in common.
struct alignas(16) CrowdFrame {
    /// Where the top left corner of the texels lies, measured from the pivot, and then the bottom right one.
    std::array<float, 4> outline;
    // The last 16 bytes of a record. The flags have `on_its_side` if the frame lies so before it is turned.
    Shorts texels;
    Color color;
    std::uint32_t flags;
};

struct CrowdJob {
    const Crowd& crowd;
    std::span<const CrowdFrame> frames;  ///< Every member names one of them.
    const Transform& camera;
    Bounds visible;
    bool is_clipped;
    bool is_nearest;
    bool is_tinted;  ///< The members' colours have yet to be multiplied by the style's, which is the frames'.
};

struct CrowdProgress {
    std::size_t done = 0;  ///< Members that were written or culled.
    std::size_t written = 0;
    double pixels = 0;
};

/// Writes the records that `place_sprite` would give, for the members from `first` to before `end`. It stops
/// early at a member that needs more than one plain record, and does nothing in a build with no vector code.
/// `out` has room for one more than all of them.
CrowdProgress write_crowd(const CrowdJob& job, std::size_t first, std::size_t end, Record* out);

}  // namespace drawq::sprite::detail
