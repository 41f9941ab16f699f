#include <algorithm>
#include <cmath>

#include "assets/tiled/geometry.hpp"
#include "drawq/assets/map.hpp"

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

/// As in Tiled, a frame still shows at the instant that it ends.
std::uint32_t frame_shown(const std::vector<AnimationFrame>& frames, double milliseconds) {
    double period = 0;
    for (const AnimationFrame& frame : frames) period += frame.milliseconds;
    const bool stops =
        std::ranges::any_of(frames, [](const AnimationFrame& f) { return f.milliseconds == 0; });
    if (!stops && milliseconds != 0) {
        milliseconds = std::fmod(milliseconds, period);
        if (milliseconds <= 0) milliseconds += period;
    }
    for (const AnimationFrame& frame : frames) {
        if (frame.milliseconds == 0 || milliseconds <= frame.milliseconds) return frame.tile;
        milliseconds -= frame.milliseconds;
    }
    return frames.front().tile;
}

class MapLayout {
public:
    MapLayout(const Map& map, double seconds) : map_(map) {
        const double milliseconds = std::round(seconds * 1e6) / 1e3;  // So that 0.3 s is not past 300 ms.
        shown_.reserve(map.tiles.size());
        for (const Tile& tile : map.tiles) {
            shown_.push_back(tile.animation.empty() ? &tile
                                                    : &map.tiles[frame_shown(tile.animation, milliseconds)]);
        }
    }

    std::vector<MapQuad> quads() && {
        std::size_t most = 0;
        for (const Layer& layer : map_.layers)
            most += layer.visible ? layer.cells.size() + layer.objects.size() + 1 : 0;
        quads_.reserve(most);
        for (const Layer& layer : map_.layers) {
            if (!layer.visible) continue;
            for (const Cell& cell : layer.cells) add_cell(layer, cell);
            for (const TileObject& object : layer.objects) {
                if (object.visible) add_object(layer, object);
            }
            if (layer.image) add_image(layer);
        }
        return std::move(quads_);
    }

private:
    /// A tile fitted into a box, by the position of its centre from the box's top left corner.
    struct Fitted {
        const Tile* tile;
        Point centre;
        Axes axes;
    };

    [[nodiscard]] Fitted fit(const PlacedTile& content, Point box) const {
        const Tile* tile = shown_[content.tile];
        const Tileset& tileset = map_.tilesets[tile->tileset];
        Point scale{box.x / tile->area.width, box.y / tile->area.height};
        if (tileset.keeps_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
        Fitted fitted{tile,
                      {box.x / 2 + tileset.offset.x * scale.x, box.y / 2 + tileset.offset.y * scale.y},
                      {{scale.x, 0}, {0, scale.y}}};

        const sprite::Flip flip = content.flip;
        const bool hexagonal = map_.grid.orientation == Orientation::hexagonal;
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

    void add_cell(const Layer& layer, const Cell& cell) {
        const Tile& own = map_.tiles[cell.content.tile];
        const Size size = map_.tilesets[own.tileset].at_cell_size ? map_.grid.cell_size
                                                                  : Size{own.area.width, own.area.height};
        const Point box{static_cast<double>(size.width), static_cast<double>(size.height)};
        const Fitted fitted = fit(cell.content, box);
        const Point top_left = cell_corner(map_.grid, cell.column, cell.row) + Point{0, -box.y};
        add(layer, fitted.tile->image, fitted.tile->area, top_left + fitted.centre, fitted.axes);
    }

    void add_object(const Layer& layer, const TileObject& object) {
        const Point box{object.size.x, object.size.y};
        const Fitted fitted = fit(object.content, box);
        const sprite::Vec2 anchor = map_.tilesets[fitted.tile->tileset].object_anchor;
        const Axes turn = turned(object.rotation);
        const Point from_anchor = fitted.centre + Point{-anchor.x * box.x, -anchor.y * box.y};
        add(layer, fitted.tile->image, fitted.tile->area,
            object_point(map_.grid, object.position) + turn * from_anchor, turn * fitted.axes);
        Color& color = quads_.back().color;
        color.a = static_cast<std::uint8_t>(std::lround(static_cast<float>(color.a) * object.opacity));
    }

    void add_image(const Layer& layer) {
        const Size size = map_.images[*layer.image].image.size;
        MapQuad& quad = add(layer, *layer.image, {0, 0, size.width, size.height},
                            {size.width / 2.0, size.height / 2.0}, {});
        // Starts on a whole copy at or before the canvas's edge, and runs to the other edge.
        const auto repeat = [](float& start, std::int32_t& length, std::int32_t canvas) {
            const auto copy = static_cast<float>(length);
            start = std::fmod(start, copy);
            if (start > 0) start -= copy;
            length = canvas - static_cast<std::int32_t>(start);
        };
        if (layer.repeat_x) repeat(quad.transform.origin.x, quad.area.width, map_.canvas.width);
        if (layer.repeat_y) repeat(quad.transform.origin.y, quad.area.height, map_.canvas.height);
    }

    MapQuad& add(const Layer& layer, std::uint32_t image, const Rect& area, Point centre, const Axes& axes) {
        const Point origin = centre + axes * Point{-area.width / 2.0, -area.height / 2.0} +
                             Point{layer.offset.x, layer.offset.y} +
                             Point{-1.0 * map_.canvas.x, -1.0 * map_.canvas.y};

        const auto narrow = [](Point p) {
            return sprite::Vec2{static_cast<float>(p.x), static_cast<float>(p.y)};
        };
        quads_.push_back({static_cast<std::uint32_t>(&layer - map_.layers.data()),
                          image,
                          area,
                          {narrow(axes.x), narrow(axes.y), narrow(without_ties(origin, axes))},
                          layer.color});
        return quads_.back();
    }

    const Map& map_;
    std::vector<const Tile*> shown_;  // For each tile, what its animation shows.
    std::vector<MapQuad> quads_;
};

}  // namespace

std::vector<MapQuad> lay_out(const Map& map, double seconds) {
    return MapLayout(map, seconds).quads();
}

}  // namespace drawq::assets
