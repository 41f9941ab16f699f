// Tile objects and their templates.
#pragma once

#include <vector>

#include "assets/tiled/tile_catalog.hpp"

namespace drawq::assets {

/// Every function may throw `Refusal`.
class ObjectReader {
public:
    ObjectReader(const Map& map, TileCatalog& catalog, const FileReader& reader)
        : map_(map), catalog_(catalog), templates_(reader, "template") {}

    /// The objects that show a tile, in painting order.
    std::vector<TileObject> read_layer(const Node& layer, const GidTable& table);

private:
    struct Object {
        TileObject values;
        bool has_tile = false;
    };

    Object read_object(const Node& node, const GidTable& table);
    Object read_template(const Node& root);

    const Map& map_;
    TileCatalog& catalog_;
    LinkedFiles<Object> templates_;
};

}  // namespace drawq::assets
