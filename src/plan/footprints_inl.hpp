// What follows from the bounds of draws alone, worked out for a block ahead of their turns. The loop has no
// branch, so that the compiler vectorises it. Included once for each instruction set.

/// First column, first row, last column, last row.
using CellRange = std::array<std::int32_t, 4>;

class Footprints {
public:
    static constexpr std::size_t most = 64;
    static constexpr std::int32_t many_cells = -1;

    /// For the draws from `first` on, which is a multiple of `most`.
    HWY_NOINLINE void assign(const Grid& grid, std::span<const Bounds> all, std::size_t first) {
        const Bounds* const bounds = all.data() + first;
        const std::size_t count = std::min(most, all.size() - first);
        const CellMap map = grid.map;
        const auto pitch = static_cast<std::int32_t>(grid.pitch);
        for (std::size_t i = 0; i < count; ++i) {
            const float left = bounds[i].left;
            const float top = bounds[i].top;
            const float right = bounds[i].right;
            const float bottom = bounds[i].bottom;
            const auto cell = [&](std::size_t edge, float place,
                                  const std::array<float, 4>& origin) HWY_ATTR {
                const float cells = (place - origin[edge]) * map.scale[edge];
                const float from_0 = cells > 0 ? cells : 0;  // NaN too.
                return static_cast<std::int32_t>(from_0 < map.last[edge] ? from_0 : map.last[edge]);
            };
            const auto range = [&](const std::array<float, 4>& origin, Ranges& ranges,
                                   std::int32_t slack) HWY_ATTR {
                const std::int32_t x = ranges[0][i] = cell(0, left, origin);
                const std::int32_t y = ranges[1][i] = cell(1, top, origin);
                const std::int32_t last_x = ranges[2][i] = cell(2, right, origin);
                const std::int32_t last_y = ranges[3][i] = cell(3, bottom, origin);
                return (y * pitch + x) | -(int{last_x - x > slack} | int{last_y - y > slack});
            };
            const std::int32_t searched = range(map.search_origin, searched_, 1);
            first_searched[i] = (int{left <= right} & int{top <= bottom}) != 0 ? searched : many_cells;
            only_filed[i] = range(map.file_origin, filed_, 0);
            edges_[0][i + 1] = left;
            edges_[1][i + 1] = top;
            edges_[2][i + 1] = right;
            edges_[3][i + 1] = bottom;
        }
        const auto& [lefts, tops, rights, bottoms] = edges_;
        for (std::size_t i = 0; i < count; ++i) {
            over_previous[i] = -(int{lefts[i] < rights[i + 1]} & int{lefts[i + 1] < rights[i]} &
                                 int{tops[i] < bottoms[i + 1]} & int{tops[i + 1] < bottoms[i]});
        }
        for (auto& edge : edges_) edge[0] = edge[count];
    }

    [[nodiscard]] CellRange searched(std::size_t i) const {
        return {searched_[0][i], searched_[1][i], searched_[2][i], searched_[3][i]};
    }
    [[nodiscard]] CellRange filed(std::size_t i) const {
        return {filed_[0][i], filed_[1][i], std::max(filed_[0][i], filed_[2][i]),
                std::max(filed_[1][i], filed_[3][i])};
    }

    using Column = std::array<std::int32_t, most>;
    Column first_searched;  // The top left of 2x2 cells, or `many_cells`, which also stands for edges out of
                            // order.
    Column only_filed;      // One cell, or `many_cells`.
    Column over_previous;   // All ones if the draw overlaps the one before it.

private:
    using Ranges = std::array<Column, 4>;
    Ranges searched_;
    Ranges filed_;
    std::array<std::array<float, most + 1>, 4>
        edges_{};  // Of the draw before the block, and then of the block.
};
