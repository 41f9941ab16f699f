#include "plan/grid.hpp"

#include <algorithm>
#include <cmath>

#include "plan/overlap.hpp"
#include "plan/sampling.hpp"

namespace drawq::detail {
namespace {

constexpr std::size_t max_samples = 256;
constexpr float max_cells_a_side = 16384;
constexpr float max_mean_visits = 16;

struct AxisSample {
    std::array<float, max_samples> starts;
    std::array<float, max_samples> lengths;
    std::size_t count = 0;

    void add(float start, float end) {
        starts[count] = finite_edge(start);
        lengths[count] = finite_edge(end) - starts[count];
        ++count;
    }
};

struct Axis {
    float origin = 0;
    float extent = 0;
    float cell = 1;

    [[nodiscard]] float cell_count() const { return std::floor(extent / cell) + 1; }
    [[nodiscard]] float cells_searched(float length) const {
        return std::min(length / cell + 1.5F, cell_count());
    }
};

float nth_smallest(std::array<float, max_samples> values, std::size_t count, std::size_t n) {
    std::nth_element(values.data(), values.data() + n, values.data() + count);
    return values[n];
}

// The grid spans most of the corners and a margin, so that a few draws far away do not stretch it.
Axis fit_axis(const AxisSample& sample) {
    if (sample.count == 0) return {};
    const std::size_t strays = sample.count / 16;
    const float low = nth_smallest(sample.starts, sample.count, strays);
    const float high = nth_smallest(sample.starts, sample.count, sample.count - 1 - strays);
    const float margin = (high - low) / 10;
    const float extent = high - low + 2 * margin;
    // A little over twice the usual length, lest rounding put a usual draw in two cells.
    const float usual = nth_smallest(sample.lengths, sample.count, sample.count * 4 / 5);
    return {low - margin, extent, std::max({2.02F * usual, extent / max_cells_a_side, 1e-6F})};
}

void take_sample(std::span<const Bounds> bounds, AxisSample& x, AxisSample& y) {
    const std::size_t count =
        std::clamp<std::size_t>(bounds.size() / 64, std::min<std::size_t>(bounds.size(), 24), max_samples);
    for (std::size_t i = 0; i < count; ++i) {
        const Bounds& draw = bounds[sample_index(i, bounds.size())];
        if (covers_everything(draw)) continue;
        x.add(draw.left, draw.right);
        y.add(draw.top, draw.bottom);
    }
}

}  // namespace

void Grid::reset(std::span<const Bounds> bounds) {
    AxisSample x_sample;
    AxisSample y_sample;
    take_sample(bounds, x_sample, y_sample);
    Axis x = fit_axis(x_sample);
    Axis y = fit_axis(y_sample);

    const auto is_too_fine = [&] {
        if (x.cell_count() * y.cell_count() > static_cast<float>(bounds.size()) / 3 + 1) return true;
        float visits = 0;
        for (std::size_t i = 0; i < x_sample.count; ++i) {
            visits += x.cells_searched(x_sample.lengths[i]) * y.cells_searched(y_sample.lengths[i]);
        }
        return visits > max_mean_visits * static_cast<float>(x_sample.count);
    };
    while (is_too_fine()) {
        x.cell *= 1.25F;
        y.cell *= 1.25F;
    }

    const float reach_x = x.origin + x.cell / 2;
    const float reach_y = y.origin + y.cell / 2;
    map = {{reach_x, reach_y, x.origin, y.origin},
           {x.origin, y.origin, reach_x, reach_y},
           {1 / x.cell, 1 / y.cell, 1 / x.cell, 1 / y.cell},
           {x.cell_count() - 1, y.cell_count() - 1, x.cell_count() - 1, y.cell_count() - 1}};
    pitch = static_cast<std::size_t>(x.cell_count()) + 1;
    cell_count = pitch * (static_cast<std::size_t>(y.cell_count()) + 1);
    std::memset(cells.room(cell_count), 0, cell_count * sizeof(CellDraws));
    std::memset(infos.room(cell_count), 0, cell_count * sizeof(CellInfo));
    saved.clear();
    older.clear();
}

void Grid::trim() {
    cells.trim();
    infos.trim();
    saved.trim();
    older.trim();
}

}  // namespace drawq::detail
