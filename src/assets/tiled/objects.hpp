// Objects, their templates, and what they inherit.
#pragma once

#include <cstddef>
#include <cstdint>

#include "assets/tiled/tile_catalog.hpp"

namespace drawq::assets {

/// Every function may throw `Refusal`.
class ObjectReader {
public:
    ObjectReader(Map& map, TileCatalog& catalog, const FileReader& reader)
        : map_(map), catalog_(catalog), templates_(reader, "template", map.warnings) {}

    /// Adds all the objects to the map, and those that show a tile to its last layer.
    void read_layer(const Node& layer, const GidTable& table);
    /// Call it after the layers, whose templates may bring tilesets.
    void read_collision_shapes();

private:
    /// An object with the values of its template, but not yet with those of its tile.
    struct Stated {
        Object object;
        const TileData* tile_data = nullptr;
    };

    Object read_object(const Node& node, const GidTable& table);
    Stated read_stated(const Node& node, const GidTable& table);
    Stated read_template(const Node& root);
    void count_inherited(const Node& node, std::size_t bytes);

    Map& map_;
    TileCatalog& catalog_;
    LinkedFiles<Stated> templates_;
    std::size_t inherited_bytes_ = 0;
};

}  // namespace drawq::assets
