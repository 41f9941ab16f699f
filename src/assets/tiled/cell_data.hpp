// The global tile ids of a tile layer, in any of their encodings.
#pragma once

#include <cstdint>
#include <vector>

#include "assets/document.hpp"

namespace drawq::assets {

/// A finite layer's data, or one chunk of an infinite layer's.
struct CellBlock {
    Node format;  ///< Has the encoding and the compression.
    Node data;
    Rect area;  ///< In cells of the map.

    [[nodiscard]] std::uint64_t count() const {
        return static_cast<std::uint64_t>(area.width) * static_cast<std::uint64_t>(area.height);
    }
};

std::vector<CellBlock> blocks_in(const Node& layer, bool infinite);

/// Exactly `block.count()` of them, row by row.
std::vector<std::uint32_t> read_gids(const CellBlock& block);

}  // namespace drawq::assets
