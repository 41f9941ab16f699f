// A map's layer as nodes of a tree, one for each row.
#include <algorithm>

#include "assets/tiled/lay_out.hpp"
#include "drawq/load.hpp"
#include "load/map_chunks.hpp"
#include "sprite/quad.hpp"

namespace drawq::load {
namespace {

/// How far above or below its row anything in a layer can be drawn, whichever tile a cell gets or shows
/// later.
float reach_of_rows(const assets::Map& map, const detail::MapChunks& chunks, std::size_t layer) {
    float reach = 0;
    const auto add = [&](const detail::ChunkQuad& quad, float y) {
        const Bounds bounds = sprite::detail::bounds_of(quad.corners);
        reach = std::max({reach, y - bounds.top, bounds.bottom - y});
    };
    const detail::LayerChunks& quads = chunks.layers[layer];
    for (std::size_t i = 0; i < quads.objects.size(); ++i)
        add(quads.objects[i], detail::object_y(quads.objects[i]));
    for (std::uint32_t tile = 0; tile < map.tiles.size() && quads.objects.size() == 0; ++tile) {
        for (const bool is_turned : {false, true}) {
            assets::Cell cell{};
            cell.content = {.tile = tile, .flip = {.diagonal = is_turned}};
            const assets::MapQuad quad = assets::cell_quad(map, map.layers[layer], cell, map.tiles[tile]);
            add(sprite::detail::chunk_quad_of({.frame = {quad.area}}, quad.transform, {}, {}),
                detail::cell_y(map, map.layers[layer], cell));
        }
    }
    // A hexagon may be turned by other angles too, which takes it less than twice as far.
    return 2 * reach + chunks.flipbook.most_shift;
}

}  // namespace

Result<sprite::NodeId> TileMap::add_rows(sprite::Tree& tree, sprite::NodeId parent, std::size_t layer,
                                         const MapStyle& style) const {
    if (layer >= map_.layers.size())
        return Status(Error::invalid_argument, "the map has no layer of that index");
    Result<sprite::NodeId> holder = tree.add({.joins_y_sort = true}, parent);
    if (!holder.ok()) return holder;
    constexpr float infinity = std::numeric_limits<float>::infinity();
    constexpr float wide = 1e9F;
    const float reach = reach_of_rows(map_, *chunks_, layer);
    const std::span<const float> ys = rows(layer);
    for (std::size_t i = 0; i < std::max<std::size_t>(ys.size(), 1); ++i) {
        // Together the nodes draw every y, so a cell that is set later in a new row is drawn too.
        const float y = ys.empty() ? 0 : ys[i];
        const float from = i == 0 ? -infinity : y;
        const float to = i + 1 < ys.size() ? ys[i + 1] : infinity;
        sprite::Drawing row{[this, layer, from, to, style](sprite::Canvas& canvas, const sprite::Style& own) {
            MapStyle faded = style;
            faded.color = sprite::detail::modulated(style.color, own.color);
            draw_layer(canvas, layer, from, to, faded);
        }};
        if (std::isfinite(to - from) && !style.parallax.value_or(false))
            row.extent = sprite::Box{-wide, from - reach, 2 * wide, to - from + 2 * reach};
        const Result<sprite::NodeId> added = tree.add(
            {.content = std::move(row), .content_transform = sprite::translate(0, -y), .position = {0, y}},
            *holder);
        if (!added.ok()) return added.status();
    }
    return holder;
}

}  // namespace drawq::load
