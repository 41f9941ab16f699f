// Searches and fills the grid. Included once for each instruction set.

/// Where exactness would cost more than a fixed allowance for each draw, it assumes an overlap instead. That
/// may cost a call, never the picture, and it keeps the time linear on any input.
class Overlaps {
public:
    explicit Overlaps(Grid& grid)
        : grid_(grid),
          cells_(grid.cells.data()),
          infos_(grid.infos.data()),
          pitch_(grid.pitch),
          credit_(16 * static_cast<std::int64_t>(grid.cell_count) + 4096) {}

    /// Nothing later may go before `batch`.
    void raise_floor(std::int32_t batch) { floor_ = batch; }

    /// Gives the batch that `choose` gives for the lowest one that the draw may join. Draws must come in
    /// turn, and this one is number `i` of `footprints`.
    ///
    /// A small draw is filed one turn late. Neighbours often share a cell, and would wait for each other.
    template <class Choose>
    HWY_INLINE std::int32_t place(const Bounds& bounds, const Footprints& footprints, std::size_t i,
                                  const OpenBatches& batches, const Choose& choose) {
        credit_ += allowance;
        OverlapSearch search(bounds, floor_);
        std::int32_t forgotten = 0;
        if (footprints.first_searched[i] >= 0) [[likely]] {
            const auto first = static_cast<std::size_t>(footprints.first_searched[i]);
            forgotten = search_cells(search, first, first + 1, first + pitch_, first + pitch_ + 1);
        } else {
            const auto [left, top, right, bottom] = footprints.searched(i);
            const std::int64_t cost = std::int64_t{right - left + 1} * (bottom - top + 1);
            if (cost > credit_ || footprints.first_searched[i] == Footprints::unordered ||
                bounds == Bounds{}) {
                late_cell_ = Footprints::many_cells;  // The floor hides every draw so far.
                return floor_ = choose(std::max(floor_, static_cast<std::int32_t>(batches.list.size()) - 1));
            }
            credit_ -= cost;
            for (std::int32_t y = top; y <= bottom; ++y) {
                for (std::size_t cell = cell_at(left, y); cell <= cell_at(right, y); ++cell)
                    forgotten = std::max(forgotten, search_cells(search, cell));
            }
        }
        std::int32_t lowest = std::max(search.highest(), last_batch_ & footprints.over_previous[i]);
        if (forgotten > lowest) [[unlikely]] {
            lowest = search_history(bounds, footprints.searched(i), lowest);
        }
        if (late_cell_ >= 0) file_in(static_cast<std::size_t>(late_cell_), (&bounds)[-1], last_batch_);
        last_batch_ = choose(lowest);
        late_cell_ = footprints.only_filed[i];
        // At the floor, it could block nothing that the floor does not.
        if (late_cell_ < 0 && last_batch_ != floor_) [[unlikely]] {
            const auto [left, top, right, bottom] = footprints.filed(i);
            for (std::int32_t y = top; y <= bottom; ++y) {
                for (std::int32_t x = left; x <= right; ++x) file_in(cell_at(x, y), bounds, last_batch_);
            }
        }
        return last_batch_;
    }

private:
    static constexpr std::int64_t allowance = 48;  // Cells and pages.

    [[nodiscard]] std::size_t cell_at(std::int32_t x, std::int32_t y) const {
        return static_cast<std::size_t>(y) * pitch_ + static_cast<std::size_t>(x);
    }

    /// Gives the highest batch that the cells have moved out to pages.
    template <class... Index>
    HWY_INLINE std::int32_t search_cells(OverlapSearch& search, Index... cell) const {
        (search.add(blocks_of(cells_[cell]).front()), ...);
        if constexpr (block_lanes < cell_lanes) {
            if ((infos_[cell].count | ...) < block_lanes) return 0;
            (search.add(blocks_of(cells_[cell]).back()), ...);
        }
        return std::max({infos_[cell].history.highest_batch...});
    }

    HWY_NOINLINE std::int32_t search_history(const Bounds& bounds, const CellRange& range,
                                             std::int32_t found) {
        for (std::int32_t y = range[1]; y <= range[3]; ++y) {
            for (std::size_t cell = cell_at(range[0], y); cell <= cell_at(range[2], y); ++cell) {
                for (CellHistory history = infos_[cell].history; history.highest_batch > found;
                     history = grid_.older[history.page]) {
                    if (credit_ <= 0) {
                        found = history.highest_batch;
                        break;
                    }
                    --credit_;
                    OverlapSearch search(bounds, found);
                    for (const CellBlock& block : blocks_of(grid_.pages[history.page])) search.add(block);
                    found = search.highest();
                }
            }
        }
        return found;
    }

    HWY_NOINLINE void turn_page(std::size_t index) {
        grid_.older.push_back(infos_[index].history);
        infos_[index].history.page = static_cast<std::uint32_t>(grid_.pages.size());
        grid_.pages.resize(grid_.pages.size() + 1);
        std::memcpy(&grid_.pages.back(), &cells_[index], sizeof(CellDraws));
    }

    HWY_INLINE void file_in(std::size_t index, const Bounds& bounds, std::int32_t batch) {
        CellInfo& info = infos_[index];
        const std::size_t lane = info.count++ % cell_lanes;
        if (lane == 0 && info.count > 1) [[unlikely]] {
            turn_page(index);
        }
        CellBlock& block = blocks_of(cells_[index])[lane / block_lanes];
        info.history.highest_batch = std::max(info.history.highest_batch, block.batch[lane % block_lanes]);
        set_lane(block, lane % block_lanes, bounds, batch);
    }

    Grid& grid_;
    CellDraws* cells_;
    CellInfo* infos_;
    std::size_t pitch_;
    std::int64_t credit_;
    std::int32_t floor_ = 0;
    std::int32_t last_batch_ = 0;
    // Where the last draw has yet to be filed. Were it as narrow as `last_batch_`, GCC would store the two as
    // one vector, and filing would wait for the choice of batch.
    std::int64_t late_cell_ = Footprints::many_cells;
};
