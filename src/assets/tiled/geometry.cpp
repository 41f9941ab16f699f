#include "assets/tiled/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "assets/document.hpp"

namespace drawq::assets {
namespace {

/// The measures of a staggered or hexagonal grid. As in Tiled, a slanted edge spans whole pixels, so a cell
/// can be a pixel smaller than the map says.
struct Honeycomb {
    explicit Honeycomb(const Grid& grid)
        : side_x(grid.stagger_x ? grid.hex_side : 0),
          side_y(grid.stagger_x ? 0 : grid.hex_side),
          slope_x(std::trunc((grid.cell_size.width - side_x) / 2)),
          slope_y(std::trunc((grid.cell_size.height - side_y) / 2)),
          width(2 * slope_x + side_x),
          height(2 * slope_y + side_y),
          step{grid.stagger_x ? slope_x + side_x : width, grid.stagger_x ? height : slope_y + side_y} {}

    double side_x, side_y;    // The edge that lies along the staggered axis.
    double slope_x, slope_y;  // What a slanted edge spans.
    double width, height;
    Point step;  // From a cell to the next column, and to the next row.
};

/// Rounds down. What is far outside any map, or not a number, gives a cell that is still outside.
std::int32_t cell_number(double value) {
    constexpr double bound = 1 << 30;
    return static_cast<std::int32_t>(value < bound ? std::floor(std::max(value, -bound)) : bound);
}

/// In a grid whose rows are staggered. `width` is that of a cell, and `step` leads from one row to the next.
CellIndex staggered_cell_under(Point point, double width, double step, double slope, bool even_rows_shift) {
    const auto columns_in = [&](std::int32_t row) {
        return point.x / width - (((row & 1) != 0) != even_rows_shift ? 0.5 : 0);
    };
    std::int32_t row = cell_number(point.y / step);
    // The top of a row is a zigzag, and what lies above that belongs to the row before.
    const double from_middle = std::abs(columns_in(row) - std::floor(columns_in(row)) - 0.5);
    if (point.y - row * step < 2 * from_middle * slope) --row;
    return {cell_number(columns_in(row)), row};
}

bool is_shifted(const Grid& grid, std::int32_t column, std::int32_t row) {
    return (((grid.stagger_x ? column : row) & 1) != 0) != grid.stagger_even;
}

struct Span {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();

    void cover(double from, double to) {
        low = std::min(low, from);
        high = std::max(high, to);
    }
    [[nodiscard]] double length() const { return high - low; }
};

struct Extent {
    Span x;
    Span y;
};

Extent extent_at(Point corner, double width, double height) {
    return {{corner.x, corner.x + width}, {corner.y, corner.y + height}};
}

/// In cells. For an infinite map Tiled takes the blocks of 16x16 that hold a tile, whatever the file's
/// chunks.
Extent cells_covered(const Grid& grid, const std::vector<Layer>& layers) {
    if (!grid.infinite) return extent_at({}, grid.size.width, grid.size.height);
    constexpr std::int32_t block = 16;
    Extent covered;
    for (const Layer& layer : layers) {
        for (const Cell& cell : layer.cells) {
            covered.x.cover(cell.column & -block, (cell.column & -block) + block);
            covered.y.cover(cell.row & -block, (cell.row & -block) + block);
        }
    }
    return covered.x.length() > 0 ? covered : extent_at({}, 1, 1);
}

Extent diamond_extent(const Grid& grid, const Extent& cells, const std::vector<Layer>& layers) {
    const auto half = [](double count, std::int32_t side) { return std::trunc(count * side / 2); };
    const double span = cells.x.length() + cells.y.length();
    const double width = half(span, grid.cell_size.width);
    Point corner{half(cells.x.low + cells.y.low, grid.cell_size.width),
                 half(cells.x.low + cells.y.low, grid.cell_size.height)};
    if (grid.infinite) {
        // That left edge is Tiled 1.8's, and it can miss part of the map. Move it just enough to keep every
        // cell.
        Span needed;
        for (const Layer& layer : layers) {
            for (const Cell& cell : layer.cells) {
                const double left = cell_corner(grid, cell.column, cell.row).x;
                needed.cover(left, left + grid.cell_size.width);
            }
        }
        corner.x = std::min(std::max(corner.x, needed.high - width), needed.low);
    }
    return extent_at(corner, width, half(span, grid.cell_size.height));
}

Extent honeycomb_extent(const Grid& grid, const Extent& cells) {
    const Honeycomb comb(grid);
    const Point corner{cells.x.low * comb.step.x, cells.y.low * comb.step.y};
    const double width = cells.x.length() * comb.step.x;
    const double height = cells.y.length() * comb.step.y;
    if (grid.stagger_x)
        return extent_at(corner, width + comb.slope_x, height + (cells.x.length() > 1 ? comb.slope_y : 0));
    return extent_at(corner, width + (cells.y.length() > 1 ? comb.slope_x : 0), height + comb.slope_y);
}

Extent grid_extent(const Grid& grid, const std::vector<Layer>& layers) {
    const Extent cells = cells_covered(grid, layers);
    if (grid.orientation == Orientation::isometric) return diamond_extent(grid, cells, layers);
    if (grid.orientation != Orientation::orthogonal) return honeycomb_extent(grid, cells);
    const auto [width, height] = grid.cell_size;
    return {{cells.x.low * width, cells.x.high * width}, {cells.y.low * height, cells.y.high * height}};
}

}  // namespace

Point cell_corner(const Grid& grid, std::int32_t column, std::int32_t row) {
    const double width = grid.cell_size.width;
    const double height = grid.cell_size.height;
    if (grid.orientation == Orientation::orthogonal) return {column * width, (row + 1) * height};
    if (grid.orientation == Orientation::isometric) {  // Odd sizes round as they mostly do in Tiled.
        const double top_x = std::trunc(grid.size.height * width / 2) + (column - row) * width / 2;
        const double top_y = std::floor((column + row) * height / 2);
        return {std::floor(top_x - std::trunc(width / 2)), top_y + 2 * std::ceil(height / 2)};
    }
    const Honeycomb comb(grid);
    Point corner{column * comb.step.x, row * comb.step.y + comb.height};
    if (is_shifted(grid, column, row)) {
        if (grid.stagger_x) {
            corner.y += comb.slope_y;
        } else {
            corner.x += comb.slope_x;
        }
    }
    return corner;
}

Point object_point(const Grid& grid, sprite::Vec2 position) {
    if (grid.orientation != Orientation::isometric) return {position.x, position.y};
    const double width = grid.cell_size.width;
    const double height = grid.cell_size.height;
    const double column = position.x / height;
    const double row = position.y / height;
    return {std::trunc(grid.size.height * width / 2) + (column - row) * width / 2,
            (column + row) * height / 2};
}

Point middle_of_cell(const Grid& grid, CellIndex index) {
    const double width = grid.cell_size.width;
    const double height = grid.cell_size.height;
    const double column = index.column;
    const double row = index.row;
    if (grid.orientation == Orientation::orthogonal) return {(column + 0.5) * width, (row + 0.5) * height};
    if (grid.orientation == Orientation::isometric) {
        const Point top = object_point(grid, {});
        return {top.x + (column - row) * width / 2, (column + row + 1) * height / 2};
    }
    const Honeycomb comb(grid);
    const Point corner = cell_corner(grid, index.column, index.row);
    return {corner.x + comb.width / 2, corner.y - comb.height / 2};
}

CellIndex cell_under(const Grid& grid, Point point) {
    const double width = grid.cell_size.width;
    const double height = grid.cell_size.height;
    if (grid.orientation == Orientation::orthogonal)
        return {cell_number(point.x / width), cell_number(point.y / height)};
    if (grid.orientation == Orientation::isometric) {
        const double across = (point.x - object_point(grid, {}).x) / width;
        return {cell_number(point.y / height + across), cell_number(point.y / height - across)};
    }
    const Honeycomb comb(grid);
    if (!grid.stagger_x)
        return staggered_cell_under(point, comb.width, comb.step.y, comb.slope_y, grid.stagger_even);
    const CellIndex swapped =
        staggered_cell_under({point.y, point.x}, comb.height, comb.step.x, comb.slope_x, grid.stagger_even);
    return {swapped.row, swapped.column};
}

Point unit_turned(double degrees) {
    const double radians = std::fmod(degrees, 360) * std::numbers::pi / 180;
    const Point x{std::cos(radians), std::sin(radians)};
    return std::fmod(degrees, 90) == 0 ? Point{std::round(x.x), std::round(x.y)} : x;
}

PaintingKey painting_key(const Grid& grid, CellIndex index) {
    const std::int64_t column = index.column;
    const std::int64_t row = index.row;
    if (grid.orientation == Orientation::orthogonal) {
        return {grid.paints_upwards ? -row : row, false, grid.paints_leftwards ? -column : column};
    }
    if (grid.orientation == Orientation::isometric) return {column + row, false, column};
    return {row, grid.stagger_x && is_shifted(grid, index.column, index.row), column};
}

void sort_for_painting(std::vector<Cell>& cells, const Grid& grid) {
    const auto key = [&](const Cell& cell) { return painting_key(grid, {cell.column, cell.row}); };
    if (!std::ranges::is_sorted(cells, {}, key)) std::ranges::sort(cells, {}, key);
}

std::optional<Rect> canvas_of(const Grid& grid, const std::vector<Layer>& layers) {
    Extent offsets = extent_at({}, 0, 0);
    for (const Layer& layer : layers) {
        offsets.x.cover(std::floor(layer.offset.x), std::ceil(layer.offset.x));
        offsets.y.cover(std::floor(layer.offset.y), std::ceil(layer.offset.y));
    }
    const Extent extent = grid_extent(grid, layers);
    const double left = extent.x.low + offsets.x.low;
    const double top = extent.y.low + offsets.y.low;
    const double width = extent.x.length() + offsets.x.length();
    const double height = extent.y.length() + offsets.y.length();
    if (std::max({std::abs(left), std::abs(top), std::abs(width), std::abs(height)}) > max_coordinate)
        return std::nullopt;
    const auto whole = [](double value) { return static_cast<std::int32_t>(value); };
    return Rect{whole(left), whole(top), whole(width), whole(height)};
}

}  // namespace drawq::assets
