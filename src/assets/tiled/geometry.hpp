// Where a grid puts its cells and objects, in the map's pixel space, and in which order.
#pragma once

#include <optional>
#include <vector>

#include "drawq/assets/map.hpp"

namespace drawq::assets {

/// Far from the origin, a float would lose the fractions of a pixel.
struct Point {
    double x = 0;
    double y = 0;
};

/// Where the bottom left corner of a cell's tile goes.
Point cell_corner(const Grid& grid, std::int32_t column, std::int32_t row);
Point object_point(const Grid& grid, sprite::Vec2 position);

/// It counts in orthogonal maps alone.
struct RenderOrder {
    bool leftwards = false;
    bool upwards = false;
};

void sort_for_painting(std::vector<Cell>& cells, const Grid& grid, RenderOrder order);

/// Nothing if it would reach past `max_coordinate`.
std::optional<Rect> canvas_of(const Grid& grid, const std::vector<Layer>& layers);

}  // namespace drawq::assets
