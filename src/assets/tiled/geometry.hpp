// Where a grid puts its cells and objects, in the map's pixel space, and in which order.
#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "drawq/assets/map.hpp"
#include "drawq/config.h"

namespace drawq::assets {

/// Far from the origin, a float would lose the fractions of a pixel.
struct Point {
    double x = 0;
    double y = 0;
};

/// Where the bottom left corner of a cell's tile goes.
DRAWQ_API Point cell_corner(const Grid& grid, std::int32_t column, std::int32_t row);
DRAWQ_API Point object_point(const Grid& grid, sprite::Vec2 position);
Point middle_of_cell(const Grid& grid, CellIndex index);
CellIndex cell_under(const Grid& grid, Point point);

/// The x axis after a clockwise turn. Quarter turns are exact.
Point unit_turned(double degrees);

/// Cells are painted in ascending order of this.
using PaintingKey = std::tuple<std::int64_t, bool, std::int64_t>;
DRAWQ_API PaintingKey painting_key(const Grid& grid, CellIndex index);
void sort_for_painting(std::vector<Cell>& cells, const Grid& grid);

/// Nothing if it would reach past `max_coordinate`.
std::optional<Rect> canvas_of(const Grid& grid, const std::vector<Layer>& layers);

}  // namespace drawq::assets
