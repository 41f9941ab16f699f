#include "drawq/assets/map.hpp"

#include <cmath>

#include "bundle.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace drawq;
    const fuzz::Bundle bundle(data, size);
    const auto map = assets::read_map(bundle.first(), bundle);
    if (!map.ok()) return 0;
    for (const assets::MapQuad& quad : assets::lay_out(*map, static_cast<double>(size) / 100)) {
        const assets::Layer& layer = map->layers.at(quad.layer);
        const Image& image = map->images.at(quad.image).image;
        fuzz::require(layer.repeat_x || layer.repeat_y || fuzz::is_inside(quad.area, image));
        const sprite::Vec2 corner = quad.transform * sprite::Vec2{1, 1};
        fuzz::require(std::isfinite(corner.x) && std::isfinite(corner.y));
    }
    for (const assets::Object& object : map->objects) {
        fuzz::require(object.layer < map->layers.size());
        const assets::Layer& layer = map->layers[object.layer];
        const assets::CellIndex cell =
            assets::cell_at(*map, layer, assets::object_to_canvas(*map, object, object.size));
        fuzz::require(std::isfinite(assets::cell_center(*map, layer, cell).x));
    }
    for (const assets::Layer& layer : map->layers) {
        for (const assets::Cell& cell : layer.cells)
            fuzz::require(assets::find_cell(*map, layer, {cell.column, cell.row}) != nullptr);
    }
    return 0;
}
