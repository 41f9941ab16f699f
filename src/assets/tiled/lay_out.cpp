#include "assets/tiled/lay_out.hpp"

#include <algorithm>
#include <cmath>

#include "assets/tiled/geometry.hpp"

namespace drawq::assets {
namespace {

/// The images of the two unit vectors.
struct Axes {
    Point x{1, 0};
    Point y{0, 1};

    Point operator*(Point p) const { return {x.x * p.x + y.x * p.y, x.y * p.x + y.y * p.y}; }
    Axes operator*(const Axes& inner) const { return {*this * inner.x, *this * inner.y}; }
};

Point operator+(Point a, Point b) {
    return {a.x + b.x, a.y + b.y};
}

/// Clockwise. Quarter turns are exact.
Axes turned(double degrees) {
    const Point x = unit_turned(degrees);
    return {x, {-x.y, x.x}};
}

/// Where a pixel's centre falls between two texels, Tiled takes the earlier and a GPU takes either. So an
/// upright quad moves along its axes by the least step that GPUs resolve, and to whole pixels if it is not
/// scaled.
Point without_ties(Point origin, const Axes& axes) {
    if (axes.x.x * axes.x.y != 0) return origin;
    const Point diagonal = axes.x + axes.y;
    constexpr double step = 1.0 / 256;
    origin = origin + Point{std::copysign(step, diagonal.x), std::copysign(step, diagonal.y)};
    if (std::abs(diagonal.x) != 1 || std::abs(diagonal.y) != 1) return origin;
    return {std::round(origin.x), std::round(origin.y)};
}

/// A tile fitted into a box, by the position of its centre from the box's top left corner.
struct Fitted {
    Point centre;
    Axes axes;
};

Fitted fit_tile(const Map& map, const PlacedTile& content, const Tile& tile, Point box) {
    const Tileset& tileset = map.tilesets[tile.tileset];
    Point scale{box.x / tile.area.width, box.y / tile.area.height};
    if (tileset.keeps_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
    Fitted fitted{{box.x / 2 + tileset.offset.x * scale.x, box.y / 2 + tileset.offset.y * scale.y},
                  {{scale.x, 0}, {0, scale.y}}};

    const sprite::Flip flip = content.flip;
    const bool hexagonal = map.grid.orientation == Orientation::hexagonal;
    if (flip.diagonal && !hexagonal) {
        fitted.axes = Axes{{0, 1}, {1, 0}} * fitted.axes;
        const double shift = (box.y - box.x) / 2;  // Keeps the bottom left corner where it was.
        fitted.centre = fitted.centre + Point{shift, shift};
    }
    fitted.axes = Axes{{flip.x ? -1.0 : 1.0, 0}, {0, flip.y ? -1.0 : 1.0}} * fitted.axes;
    if (hexagonal && (flip.diagonal || content.turn_120)) {
        fitted.axes = turned((flip.diagonal ? 60 : 0) + (content.turn_120 ? 120 : 0)) * fitted.axes;
    }
    return fitted;
}

MapQuad quad_around(const Map& map, const Layer& layer, std::uint32_t image, const Rect& area, Point centre,
                    const Axes& axes) {
    const Point origin = centre + axes * Point{-area.width / 2.0, -area.height / 2.0} +
                         Point{layer.offset.x, layer.offset.y} +
                         Point{-1.0 * map.canvas.x, -1.0 * map.canvas.y};
    const auto narrow = [](Point p) {
        return sprite::Vec2{static_cast<float>(p.x), static_cast<float>(p.y)};
    };
    return {static_cast<std::uint32_t>(&layer - map.layers.data()),
            image,
            area,
            {narrow(axes.x), narrow(axes.y), narrow(without_ties(origin, axes))},
            layer.color};
}

/// Starts on a whole copy at or before the canvas's edge, and runs to the other edge.
void repeat_over_canvas(float& start, std::int32_t& length, std::int32_t canvas) {
    const auto copy = static_cast<float>(length);
    start = std::fmod(start, copy);
    if (start > 0) start -= copy;
    length = canvas - static_cast<std::int32_t>(start);
}

}  // namespace

// As in Tiled, a frame still shows at the instant that it ends.
std::size_t frame_shown(const std::vector<AnimationFrame>& frames, double seconds) {
    double milliseconds = std::round(seconds * 1e6) / 1e3;  // So that 0.3 s is not past 300 ms.
    double period = 0;
    for (const AnimationFrame& frame : frames) period += frame.milliseconds;
    const bool stops =
        std::ranges::any_of(frames, [](const AnimationFrame& f) { return f.milliseconds == 0; });
    if (!stops && milliseconds != 0) {
        milliseconds = std::fmod(milliseconds, period);
        if (milliseconds <= 0) milliseconds += period;
    }
    for (std::size_t i = 0; i < frames.size(); ++i) {
        if (frames[i].milliseconds == 0 || milliseconds <= frames[i].milliseconds) return i;
        milliseconds -= frames[i].milliseconds;
    }
    return 0;
}

MapQuad cell_quad(const Map& map, const Layer& layer, const Cell& cell, const Tile& shown) {
    const Tile& own = map.tiles[cell.content.tile];
    const Size size =
        map.tilesets[own.tileset].at_cell_size ? map.grid.cell_size : Size{own.area.width, own.area.height};
    const Point box{static_cast<double>(size.width), static_cast<double>(size.height)};
    const Fitted fitted = fit_tile(map, cell.content, shown, box);
    const Point top_left = cell_corner(map.grid, cell.column, cell.row) + Point{0, -box.y};
    return quad_around(map, layer, shown.image, shown.area, top_left + fitted.centre, fitted.axes);
}

MapQuad object_quad(const Map& map, const Layer& layer, const TileObject& object, const Tile& shown) {
    const Point box{object.size.x, object.size.y};
    const Fitted fitted = fit_tile(map, object.content, shown, box);
    const sprite::Vec2 anchor = map.tilesets[shown.tileset].object_anchor;
    const Axes turn = turned(object.rotation);
    const Point from_anchor = fitted.centre + Point{-anchor.x * box.x, -anchor.y * box.y};
    MapQuad quad =
        quad_around(map, layer, shown.image, shown.area,
                    object_point(map.grid, object.position) + turn * from_anchor, turn * fitted.axes);
    quad.color.a = static_cast<std::uint8_t>(std::lround(static_cast<float>(quad.color.a) * object.opacity));
    return quad;
}

MapQuad image_quad(const Map& map, const Layer& layer, std::uint32_t image) {
    const Size size = map.images[image].image.size;
    return quad_around(map, layer, image, {0, 0, size.width, size.height},
                       {size.width / 2.0, size.height / 2.0}, {});
}

std::vector<MapQuad> lay_out(const Map& map, double seconds) {
    std::vector<const Tile*> shown;
    shown.reserve(map.tiles.size());
    for (const Tile& tile : map.tiles) {
        const std::vector<AnimationFrame>& frames = tile.animation;
        shown.push_back(frames.empty() ? &tile : &map.tiles[frames[frame_shown(frames, seconds)].tile]);
    }
    std::size_t most = 0;
    for (const Layer& layer : map.layers)
        most += layer.visible ? layer.cells.size() + layer.objects.size() + 1 : 0;
    std::vector<MapQuad> quads;
    quads.reserve(most);
    for (const Layer& layer : map.layers) {
        if (!layer.visible) continue;
        for (const Cell& cell : layer.cells)
            quads.push_back(cell_quad(map, layer, cell, *shown[cell.content.tile]));
        for (const TileObject& object : layer.objects) {
            if (object.visible) quads.push_back(object_quad(map, layer, object, *shown[object.content.tile]));
        }
        if (!layer.image) continue;
        MapQuad& quad = quads.emplace_back(image_quad(map, layer, *layer.image));
        if (layer.repeat_x) repeat_over_canvas(quad.transform.origin.x, quad.area.width, map.canvas.width);
        if (layer.repeat_y) repeat_over_canvas(quad.transform.origin.y, quad.area.height, map.canvas.height);
    }
    return quads;
}

}  // namespace drawq::assets
