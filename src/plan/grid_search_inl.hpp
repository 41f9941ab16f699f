// The overlap search in a `Grid`; see overlap.hpp. Included once for each instruction set.

/// It is exact, and gives up once it has read more than a fixed allowance for each draw.
///
/// A small draw is filed one turn late, and meanwhile tested on its own. Neighbours often share a cell, and
/// each would otherwise have to wait for the batch of the one before.
class GridSearch {
public:
    GridSearch(Grid& grid, std::span<const Bounds> bounds, Footprints& footprints)
        : grid_(grid),
          bounds_(bounds),
          footprints_(footprints),
          cells_(grid.cells.data()),
          infos_(grid.infos.data()),
          pitch_(grid.pitch),
          cell_credit_(8 * static_cast<std::int64_t>(grid.cell_count) + 1024),
          most_history_credit_(std::ssize(bounds) / 8 + 1024),
          history_credit_(most_history_credit_) {}

    HWY_INLINE std::int32_t find(std::size_t draw, std::int32_t floor) {
        const std::size_t i = draw % Footprints::most;
        if (i == 0) [[unlikely]] {
            footprints_.assign(grid_, bounds_, draw);
            cell_credit_ += cell_allowance * std::int64_t{Footprints::most};
            // Cells only get fuller, so what was saved earlier is no reason to go on with crowded ones.
            history_credit_ = std::min(history_credit_ + history_allowance * std::int64_t{Footprints::most},
                                       most_history_credit_);
        }
        const Bounds& bounds = bounds_[draw];
        OverlapTest test(bounds, floor);
        std::int32_t in_history = 0;
        if (footprints_.first_searched[i] >= 0) [[likely]] {
            const auto first = static_cast<std::size_t>(footprints_.first_searched[i]);
            in_history = search_cells(test, first, first + 1, first + pitch_, first + pitch_ + 1);
        } else {
            if (covers_everything(bounds)) {
                late_cell_ = Footprints::many_cells;  // The floor will rise above every draw so far.
                return overlaps_all;
            }
            const auto [left, top, right, bottom] = footprints_.searched(i);
            cell_credit_ -= std::int64_t{right - left + 1} * (bottom - top + 1);
            if (cell_credit_ < 0) return search_gave_up;
            for (std::int32_t y = top; y <= bottom; ++y) {
                for (std::size_t cell = cell_at(left, y); cell <= cell_at(right, y); ++cell)
                    in_history = std::max(in_history, search_cells(test, cell));
            }
        }
        std::int32_t found = std::max(test.highest(), last_batch_ & footprints_.over_previous[i]);
        if (in_history > found) [[unlikely]] {
            found = search_history(bounds, footprints_.searched(i), found);
        }
        if (late_cell_ >= 0) file_in(static_cast<std::size_t>(late_cell_), bounds_[draw - 1], last_batch_);
        return found;
    }

    HWY_INLINE void record(std::size_t draw, std::int32_t batch, std::int32_t floor) {
        const std::size_t i = draw % Footprints::most;
        last_batch_ = batch;
        late_cell_ = footprints_.only_filed[i];
        // At the floor, it could block nothing that the floor does not.
        if (late_cell_ < 0 && batch != floor) [[unlikely]] {
            const auto [left, top, right, bottom] = footprints_.filed(i);
            for (std::int32_t y = top; y <= bottom; ++y) {
                for (std::int32_t x = left; x <= right; ++x) file_in(cell_at(x, y), bounds_[draw], batch);
            }
        }
    }

private:
    // For each draw. The four cells of a small draw are free.
    static constexpr std::int64_t cell_allowance = 24;
    static constexpr std::int64_t history_allowance = 6;

    [[nodiscard]] std::size_t cell_at(std::int32_t x, std::int32_t y) const {
        return static_cast<std::size_t>(y) * pitch_ + static_cast<std::size_t>(x);
    }

    /// Gives the highest batch that the cells have moved to their history.
    template <class... Index>
    HWY_INLINE std::int32_t search_cells(OverlapTest& search, Index... cell) const {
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
                     history = grid_.older[history.newest]) {
                    if (--history_credit_ < 0) return search_gave_up;
                    OverlapTest search(bounds, found);
                    for (const CellBlock& block : blocks_of(grid_.saved[history.newest])) search.add(block);
                    found = search.highest();
                }
            }
        }
        return found;
    }

    HWY_NOINLINE void save_lanes(std::size_t index) {
        grid_.older.push_back(infos_[index].history);
        infos_[index].history.newest = static_cast<std::uint32_t>(grid_.saved.size());
        grid_.saved.resize(grid_.saved.size() + 1);
        std::memcpy(&grid_.saved.back(), &cells_[index], sizeof(CellDraws));
    }

    HWY_INLINE void file_in(std::size_t index, const Bounds& bounds, std::int32_t batch) {
        CellInfo& info = infos_[index];
        const std::size_t lane = info.count++ % cell_lanes;
        if (lane == 0 && info.count > 1) [[unlikely]] {
            save_lanes(index);
        }
        CellBlock& block = blocks_of(cells_[index])[lane / block_lanes];
        info.history.highest_batch = std::max(info.history.highest_batch, block.batch[lane % block_lanes]);
        set_lane(block, lane % block_lanes, bounds, batch);
    }

    Grid& grid_;
    std::span<const Bounds> bounds_;
    Footprints& footprints_;
    CellDraws* cells_;
    CellInfo* infos_;
    std::size_t pitch_;
    std::int64_t cell_credit_;
    std::int64_t most_history_credit_;
    std::int64_t history_credit_;
    std::int32_t last_batch_ = 0;
    // Where the last draw has yet to be filed. Were it as narrow as `last_batch_`, GCC would store the two as
    // one vector, and filing would wait for the choice of batch.
    std::int64_t late_cell_ = Footprints::many_cells;
};
