// Searches and fills the grid. Included once for each instruction set.

/// Where exactness would cost more than a fixed allowance for each draw, it assumes an overlap instead. That
/// may cost a call, never the picture, and it keeps the time linear on any input.
class Overlaps {
public:
    explicit Overlaps(Grid& grid)
        : grid_(grid),
          map_(grid.map),
          cells_(grid.cells.data()),
          infos_(grid.infos.data()),
          pitch_(grid.pitch),
          credit_(16 * static_cast<std::int64_t>(grid.cell_count) + 4096) {}

    /// Nothing later may go before `batch`.
    void raise_floor(std::int32_t batch) { floor_ = batch; }

    /// The lowest batch that the draw may join. `file` must follow.
    HWY_INLINE std::int32_t lowest_batch(const Bounds& bounds, std::int32_t last_batch) {
        credit_ += allowance;
        covers_all_ = !has_ordered_edges(bounds);
        if (covers_all_) [[unlikely]] {
            return std::max(floor_, last_batch);
        }
        const CellRange range = cell_range(bounds, map_.search_origin, map_);
        if (range[2] - range[0] > 1 || range[3] - range[1] > 1)
            return search_large(bounds, range, last_batch);

        const std::size_t first = cell_at(range[0], range[1]);
        OverlapSearch search(bounds, floor_);
        std::int32_t forgotten = 0;
        for (const std::size_t cell : {first, first + 1, first + pitch_, first + pitch_ + 1}) {
            search.add(cells_[cell]);
            forgotten = std::max(forgotten, infos_[cell].history.highest_batch);
        }
        const std::int32_t found = search.highest();
        return forgotten <= found ? found : search_history(bounds, range, found);
    }

    HWY_INLINE void file(const Bounds& bounds, std::int32_t batch) {
        if (covers_all_) [[unlikely]] {
            floor_ = batch;
            return;
        }
        if (batch == floor_) return;  // It can block nothing that the floor does not.
        const CellRange range = cell_range(bounds, map_.file_origin, map_);
        std::int32_t y = range[1];
        do {
            std::int32_t x = range[0];
            do {
                file_in(cell_at(x, y), bounds, batch);
            } while (++x <= range[2]);
        } while (++y <= range[3]);
    }

private:
    static constexpr std::int64_t allowance = 48;  // Cells and pages.

    [[nodiscard]] std::size_t cell_at(std::int32_t x, std::int32_t y) const {
        return static_cast<std::size_t>(y) * pitch_ + static_cast<std::size_t>(x);
    }

    HWY_INLINE std::int32_t search_large(const Bounds& bounds, const CellRange& range,
                                         std::int32_t last_batch) {
        const std::int64_t cost = std::int64_t{range[2] - range[0] + 1} * (range[3] - range[1] + 1);
        covers_all_ = cost > credit_ || bounds == Bounds{};
        if (covers_all_) return std::max(floor_, last_batch);
        credit_ -= cost;
        OverlapSearch search(bounds, floor_);
        std::int32_t forgotten = 0;
        for (std::int32_t y = range[1]; y <= range[3]; ++y) {
            for (std::size_t cell = cell_at(range[0], y); cell <= cell_at(range[2], y); ++cell) {
                search.add(cells_[cell]);
                forgotten = std::max(forgotten, infos_[cell].history.highest_batch);
            }
        }
        const std::int32_t found = search.highest();
        return forgotten <= found ? found : search_history(bounds, range, found);
    }

    HWY_INLINE std::int32_t search_history(const Bounds& bounds, const CellRange& range, std::int32_t found) {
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
                    search.add(grid_.pages[history.page]);
                    found = search.highest();
                }
            }
        }
        return found;
    }

    HWY_INLINE void file_in(std::size_t index, const Bounds& bounds, std::int32_t batch) {
        CellDraws& cell = cells_[index];
        CellInfo& info = infos_[index];
        const std::size_t lane = info.count++ % cell_lanes;
        if (lane == 0 && info.count > 1) [[unlikely]] {
            grid_.older.push_back(info.history);
            info.history.page = static_cast<std::uint32_t>(grid_.pages.size());
            grid_.pages.resize(grid_.pages.size() + 1);
            grid_.pages.back() = cell;
        }
        info.history.highest_batch = std::max(info.history.highest_batch, cell.batch[lane]);
        cell.left[lane] = bounds.left;
        cell.top[lane] = bounds.top;
        cell.right[lane] = bounds.right;
        cell.bottom[lane] = bounds.bottom;
        cell.batch[lane] = batch;
    }

    Grid& grid_;
    CellMap map_;
    CellDraws* cells_;
    CellInfo* infos_;
    std::size_t pitch_;
    std::int64_t credit_;
    std::int32_t floor_ = 0;
    bool covers_all_ = false;
};
