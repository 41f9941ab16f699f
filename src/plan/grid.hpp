// A loose grid that remembers where the draws so far lie and which batch each went to.
//
// A draw is filed under the cell of its top left corner alone, if it is no larger than `reach`, which is half
// a cell. A search looks that much further up and left, so a small draw searches 2x2 cells and is filed in
// one. A larger draw is filed in every cell from its corner to `reach` short of its far edges. Cells keep the
// exact bounds, so draws that only touch never block each other.
#pragma once

#include <array>
#include <span>

#include "base/scratch.hpp"
#include "drawq/pixels.hpp"

namespace drawq::detail {

inline constexpr std::size_t cell_lanes = 16;

/// The last draws filed in a cell: four edges and a batch for each, laid out to suit the instruction set. An
/// unused lane has batch 0, which blocks nothing.
struct alignas(64) CellDraws {
    std::array<std::byte, cell_lanes * 5 * 4> bytes;
};

/// What a cell has had to move out of its lanes.
struct CellHistory {
    std::int32_t highest_batch;
    std::uint32_t newest;  // In `Grid::saved`.
};

struct CellInfo {
    std::uint32_t count;
    CellHistory history;
};

/// Maps a draw's four edges to columns and rows. What lies outside the grid falls in its border cells.
struct alignas(16) CellMap {
    std::array<float, 4> search_origin;
    std::array<float, 4> file_origin;
    std::array<float, 4> scale;
    std::array<float, 4> last;
};

struct Grid {
    explicit Grid(std::pmr::memory_resource* memory)
        : cells(memory), infos(memory), saved(memory), older(memory) {}

    /// Empties the grid and fits its cells to a sample of `bounds`.
    void reset(std::span<const Bounds> bounds);
    void trim();

    CellMap map{};
    std::size_t pitch = 0;  // With a spare column and row, so that any 2x2 search stays inside.
    std::size_t cell_count = 0;
    Scratch<CellDraws> cells;
    Scratch<CellInfo> infos;
    // A cell's lanes are saved each time that they are all new.
    List<CellDraws> saved;
    List<CellHistory> older;  // For each of those, what came before it.
};

}  // namespace drawq::detail
