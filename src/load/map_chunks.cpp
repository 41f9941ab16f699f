#include "load/map_chunks.hpp"

#include <cmath>

#include "assets/tiled/geometry.hpp"
#include "assets/tiled/lay_out.hpp"

namespace drawq::load::detail {
namespace {

using sprite::detail::Corners;
using sprite::detail::Lanes;

// No device makes this handle, so a draw with it is reported. `Texture::none` would be drawn white.
constexpr Texture missing_texture{~std::uint64_t{0}};

bool frames_lie_alike(const assets::Map& map, const assets::Tile& tile) {
    return std::ranges::all_of(tile.animation, [&](const assets::AnimationFrame& frame) {
        const assets::Tile& shown = map.tiles[frame.tile];
        return shown.tileset == tile.tileset && shown.area.width == tile.area.width &&
               shown.area.height == tile.area.height;
    });
}

}  // namespace

float cell_y(const assets::Map& map, const assets::Layer& layer, const assets::Cell& cell) {
    return static_cast<float>(assets::cell_corner(map.grid, cell.column, cell.row).y + layer.offset.y -
                              map.canvas.y);
}

template <class LayOut>
ChunkQuad MapChunks::quad_of(const assets::Map& map, std::uint32_t tile, LayOut lay_out) {
    const auto showing = [&](std::uint32_t shown) {
        const assets::MapQuad quad = lay_out(map.tiles[shown]);
        return sprite::detail::chunk_quad_of({textures[quad.image], {quad.area}}, quad.transform, quad.color,
                                             {});
    };
    ChunkQuad quad = showing(tile);
    const std::vector<assets::AnimationFrame>& frames = map.tiles[tile].animation;
    if (frames.empty()) return quad;

    decltype(animations_)::key_type key{tile, {}};
    auto& shifts = key.second;
    if (!frames_lie_alike(map, map.tiles[tile])) {
        for (const assets::AnimationFrame& frame : frames) {
            const Corners corners = showing(frame.tile).corners;
            (corners.x - quad.corners.x).store(shifts.emplace_back().data());
            (corners.y - quad.corners.y).store(&shifts.back()[4]);
        }
    }
    const auto [entry, is_new] =
        animations_.try_emplace(key, static_cast<std::uint32_t>(flipbook.animations.size()));
    quad.animation = entry->second;
    if (!is_new) return quad;

    flipbook.animations.push_back({tile, static_cast<std::uint32_t>(flipbook.poses.size())});
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const auto shift =
            shifts.empty() ? std::array<float, 8>{} : std::bit_cast<std::array<float, 8>>(shifts[i]);
        const assets::Tile& shown = map.tiles[frames[i].tile];
        flipbook.poses.push_back(
            {{Lanes::load(&shift[0]), Lanes::load(&shift[4])}, shown.area, textures[shown.image]});
        for (const float each : shift) flipbook.most_shift = std::max(flipbook.most_shift, std::abs(each));
    }
    return quad;
}

ChunkQuad MapChunks::quad_of_cell(const assets::Map& map, const assets::Layer& layer,
                                  const assets::Cell& cell) {
    ChunkQuad quad = quad_of(map, cell.content.tile, [&](const assets::Tile& shown) {
        return assets::cell_quad(map, layer, cell, shown);
    });
    quad.tag = std::bit_cast<decltype(quad.tag)>(cell);
    return quad;
}

MapChunks::MapChunks(const assets::Map& map, std::vector<Texture> given) : textures(std::move(given)) {
    textures.resize(map.images.size(), missing_texture);
    flipbook.frames.resize(map.tiles.size());
    for (std::uint32_t tile = 0; tile < map.tiles.size(); ++tile) {
        if (!map.tiles[tile].animation.empty()) animated_tiles_.push_back(tile);
    }
    for (const assets::Layer& layer : map.layers) add_layer(map, layer);
}

void MapChunks::add_layer(const assets::Map& map, const assets::Layer& layer) {
    LayerChunks& chunks = layers.emplace_back();
    std::vector<float>& rows = chunks.rows;
    const auto add_row = [&](float y) {
        if (!std::isnan(y) && (rows.empty() || rows.back() != y)) rows.push_back(y);
    };
    for (const assets::Cell& cell : layer.cells) {
        chunks.cells.insert(chunks.cells.size(), quad_of_cell(map, layer, cell));
        add_row(cell_y(map, layer, cell));
    }
    float last_y = -std::numeric_limits<float>::infinity();
    for (const assets::TileObject& object : layer.objects) {
        if (!object.visible) continue;
        ChunkQuad quad = quad_of(map, object.content.tile, [&](const assets::Tile& shown) {
            return assets::object_quad(map, layer, object, shown);
        });
        const auto y = static_cast<float>(assets::object_point(map.grid, object.position).y + layer.offset.y -
                                          map.canvas.y);
        quad.tag[0] = std::bit_cast<std::uint32_t>(y);
        chunks.objects.insert(chunks.objects.size(), quad);
        chunks.objects_go_down &= y >= std::exchange(last_y, y);
        add_row(y);
    }
    if (layer.image) add_row(assets::image_quad(map, layer, *layer.image).transform.origin.y);
    std::ranges::sort(rows);
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
}

void MapChunks::set_time(const assets::Map& map, double time) {
    for (const std::uint32_t tile : animated_tiles_)
        flipbook.frames[tile] =
            static_cast<std::uint32_t>(assets::frame_shown(map.tiles[tile].animation, time));
}

std::pair<std::size_t, bool> MapChunks::find_cell(const assets::Map& map, std::size_t layer,
                                                  assets::CellIndex index) const {
    const auto key_of = [&](const ChunkQuad& quad) {
        const assets::Cell cell = cell_of(quad);
        return assets::painting_key(map.grid, {cell.column, cell.row});
    };
    const assets::PaintingKey wanted = assets::painting_key(map.grid, index);
    const ChunkList& cells = layers[layer].cells;
    const std::size_t at =
        cells.partition_point([&](const ChunkQuad& quad) { return key_of(quad) < wanted; });
    return {at, at < cells.size() && key_of(cells[at]) == wanted};
}

// Every orientation paints row by row: downwards, unless the map says otherwise.
std::pair<std::size_t, std::size_t> MapChunks::cells_between(const assets::Map& map, std::size_t layer,
                                                             float from_y, float to_y) const {
    const bool goes_up = map.grid.orientation == assets::Orientation::orthogonal && map.grid.paints_upwards;
    const auto crossing = [&](float y) {
        return layers[layer].cells.partition_point([&](const ChunkQuad& quad) {
            return (cell_y(map, map.layers[layer], cell_of(quad)) < y) != goes_up;
        });
    };
    return {crossing(goes_up ? to_y : from_y), crossing(goes_up ? from_y : to_y)};
}

void MapChunks::set_cell(const assets::Map& map, std::size_t layer, assets::CellIndex index,
                         std::optional<assets::PlacedTile> content) {
    const auto [at, is_filled] = find_cell(map, layer, index);
    if (!content && !is_filled) return;
    ChunkList& cells = layers[layer].cells;
    std::vector<float>& rows = layers[layer].rows;
    const assets::Cell cell{index.column, index.row, content.value_or(assets::PlacedTile{})};
    const float y = cell_y(map, map.layers[layer], cell);
    const auto row = std::ranges::lower_bound(rows, y);
    const bool has_row = row != rows.end() && *row == y;
    if (content) {
        const ChunkQuad quad = quad_of_cell(map, map.layers[layer], cell);
        is_filled ? cells.set(at, quad) : cells.insert(at, quad);
        if (!has_row) rows.insert(row, y);
        return;
    }
    cells.erase(at);
    const auto stands_there = [&](std::size_t other) {
        return other < cells.size() && cell_y(map, map.layers[layer], cell_of(cells[other])) == y;
    };
    if (has_row && !stands_there(at) && (at == 0 || !stands_there(at - 1))) rows.erase(row);
}

}  // namespace drawq::load::detail
