// A map's layers as lists of chunks, and the animations that their quads refer to.
#pragma once

#include <bit>
#include <map>
#include <vector>

#include "drawq/assets/map.hpp"
#include "sprite/chunks/chunk_draw.hpp"

namespace drawq::load::detail {

using sprite::detail::ChunkList;
using sprite::detail::ChunkQuad;

struct LayerChunks {
    ChunkList cells;              ///< Each is tagged with its `assets::Cell`.
    ChunkList objects;            ///< Each is tagged with the y at which it stands.
    bool objects_go_down = true;  ///< None stands above the one before it.
    std::vector<float> rows;
};

inline assets::Cell cell_of(const ChunkQuad& quad) {
    return std::bit_cast<assets::Cell>(quad.tag);
}

inline float object_y(const ChunkQuad& quad) {
    return std::bit_cast<float>(quad.tag[0]);
}

/// The y at which a cell stands.
float cell_y(const assets::Map& map, const assets::Layer& layer, const assets::Cell& cell);

/// Every function takes the map that it was made from.
struct MapChunks {
    MapChunks() = default;
    MapChunks(const assets::Map& map, std::vector<Texture> given);

    void set_time(const assets::Map& map, double time);
    /// The index of a cell's quad, or of the first that is painted after it, and whether it has one.
    [[nodiscard]] std::pair<std::size_t, bool> find_cell(const assets::Map& map, std::size_t layer,
                                                         assets::CellIndex index) const;
    /// The first and the end of the cells that stand from `from_y` up to `to_y`.
    [[nodiscard]] std::pair<std::size_t, std::size_t> cells_between(const assets::Map& map, std::size_t layer,
                                                                    float from_y, float to_y) const;
    void set_cell(const assets::Map& map, std::size_t layer, assets::CellIndex index,
                  std::optional<assets::PlacedTile> content);

    std::vector<Texture> textures;
    std::vector<LayerChunks> layers;
    sprite::detail::Flipbook flipbook;  ///< It has a clock for each of `Map::tiles`.

private:
    /// `lay_out` gives the `MapQuad` that shows a tile in the place of `tile`.
    template <class LayOut>
    ChunkQuad quad_of(const assets::Map& map, std::uint32_t tile, LayOut lay_out);
    ChunkQuad quad_of_cell(const assets::Map& map, const assets::Layer& layer, const assets::Cell& cell);
    void add_layer(const assets::Map& map, const assets::Layer& layer);

    std::vector<std::uint32_t> animated_tiles_;
    /// By tile, and by how far each frame moves the corners. The list is empty if they all stay.
    std::map<std::pair<std::uint32_t, std::vector<std::array<std::uint32_t, 8>>>, std::uint32_t> animations_;
};

}  // namespace drawq::load::detail
