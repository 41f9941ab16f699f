// A geometry as its table keeps it.
#pragma once

#include <array>
#include <cstdint>

#include "base/hash.hpp"
#include "drawq/tables.hpp"

namespace drawq::detail {

struct StoredGeometry : Geometry {
    /// Geometries of one family have the same buffers, and none is indirect unless it is alone in its family.
    /// The encoder compares this for nearly every draw, and the buffers only where it differs. It is never 0.
    std::uint64_t family = 0;
};

/// Numbers the families. It remembers only recent buffers, so the same buffers may come to have several
/// numbers. That costs the encoder a comparison, and changes no batch.
class GeometryFamilies {
public:
    std::uint64_t number(const Geometry& geometry) {
        if (geometry.is_indirect()) return ++last_;
        const std::uint64_t hash = mix(0, static_cast<std::uint64_t>(geometry.buffers.vertices));
        Recent& recent = recents_[static_cast<std::size_t>(hash >> 40) % recents_.size()];
        if (recent.family == 0 || recent.buffers != geometry.buffers) recent = {geometry.buffers, ++last_};
        return recent.family;
    }

private:
    struct Recent {
        GeometryBuffers buffers;
        std::uint64_t family = 0;
    };

    std::array<Recent, 32> recents_{};
    std::uint64_t last_ = 0;
};

}  // namespace drawq::detail
