// What a game asks of a map that has been read.
#include <algorithm>
#include <cmath>

#include "assets/document.hpp"
#include "assets/tiled/geometry.hpp"
#include "drawq/assets/map.hpp"

namespace drawq::assets {
namespace {

template <class Item, class Key, class Member>
const Item* first_with(const std::vector<Item>& items, const Key& key, Member member) {
    const auto found = std::ranges::find_if(items, [&](const Item& item) { return item.*member == key; });
    return found == items.end() ? nullptr : &*found;
}

/// Where the origin of a layer's own pixel space lies on the canvas.
Point origin_on_canvas(const Map& map, const Layer& layer) {
    return {double{layer.offset.x} - map.canvas.x, double{layer.offset.y} - map.canvas.y};
}

sprite::Vec2 on_canvas(const Map& map, const Layer& layer, Point point) {
    const Point origin = origin_on_canvas(map, layer);
    return {static_cast<float>(origin.x + point.x), static_cast<float>(origin.y + point.y)};
}

}  // namespace

const Layer* find_layer(const Map& map, std::string_view name) {
    return first_with(map.layers, name, &Layer::name);
}

const Object* find_object(const Map& map, std::string_view name) {
    return first_with(map.objects, name, &Object::name);
}

const Object* find_object(const Map& map, ObjectId id) {
    return id == ObjectId::none ? nullptr : first_with(map.objects, id, &Object::id);
}

const TileData& tile_data(const Map& map, std::uint32_t tile) {
    static const TileData none;
    const auto& described = map.tilesets[map.tiles[tile].tileset].tiles;
    const auto found = described.find(map.tiles[tile].id);
    return found == described.end() ? none : found->second;
}

const Cell* find_cell(const Map& map, const Layer& layer, CellIndex index) {
    const auto key = [&](const Cell& cell) { return painting_key(map.grid, {cell.column, cell.row}); };
    const PaintingKey wanted = painting_key(map.grid, index);
    const auto found = std::ranges::lower_bound(layer.cells, wanted, {}, key);
    return found != layer.cells.end() && key(*found) == wanted ? &*found : nullptr;
}

CellIndex cell_at(const Map& map, const Layer& layer, sprite::Vec2 point) {
    const Point origin = origin_on_canvas(map, layer);
    return cell_under(map.grid, {point.x - origin.x, point.y - origin.y});
}

sprite::Vec2 cell_center(const Map& map, const Layer& layer, CellIndex index) {
    return on_canvas(map, layer, middle_of_cell(map.grid, index));
}

sprite::Vec2 object_to_canvas(const Map& map, const Object& object, sprite::Vec2 point) {
    // Tiled projects an object first, and then turns it on the screen.
    const Point pivot = object_point(map.grid, object.position);
    const Point moved = object_point(map.grid, {object.position.x + point.x, object.position.y + point.y});
    const Point turn = unit_turned(object.rotation);
    const Point arm{moved.x - pivot.x, moved.y - pivot.y};
    return on_canvas(map, map.layers[object.layer],
                     {pivot.x + turn.x * arm.x - turn.y * arm.y, pivot.y + turn.y * arm.x + turn.x * arm.y});
}

sprite::Vec2 parallax_shift(const Map& map, const Layer& layer, sprite::Vec2 view_center) {
    const auto shift = [](double factor, double center, double corner, double origin) {
        return static_cast<float>((1 - factor) * (center + corner - origin));
    };
    return {shift(layer.parallax.x, view_center.x, map.canvas.x, map.parallax_origin.x),
            shift(layer.parallax.y, view_center.y, map.canvas.y, map.parallax_origin.y)};
}

}  // namespace drawq::assets
