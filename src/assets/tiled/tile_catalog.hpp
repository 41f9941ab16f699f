// From global tile ids to parts of pictures.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "assets/tiled/linked_files.hpp"

namespace drawq::assets {

/// The tilesets of one map or template: from each first global id to an index in `Map::tilesets`.
using GidTable = std::map<std::uint32_t, std::uint32_t>;

/// Global ids keep their flips above these bits.
inline constexpr std::uint32_t gid_number_mask = 0x0FFFFFFF;

/// Fills a map's tilesets, and adds each tile when it is first used. Every function may throw `Refusal`.
class TileCatalog {
public:
    TileCatalog(Map& map, ImageSet& images, const FileReader& reader)
        : map_(map), images_(images), files_(reader, "tileset") {}

    void add_tileset(const Node& node, GidTable& table);
    /// Nothing if no tileset has such a tile.
    std::optional<PlacedTile> find(const GidTable& table, std::uint32_t gid);
    /// Why `find` gave nothing.
    [[nodiscard]] std::string explain_missing(const GidTable& table, std::uint32_t gid) const;
    /// Call it last: it adds the tiles that the used ones are animated with.
    void read_animations();

private:
    struct Described {
        Node node;
        std::optional<ImageSet::Source> image;
    };

    struct Source {
        Node node;
        std::optional<ImageSet::Source> image;  // None in a collection of images.
        Size tile_size{};
        std::int32_t margin = 0;
        std::int32_t spacing = 0;
        std::map<std::uint32_t, Described> described{};
        std::unordered_map<std::uint32_t, std::uint32_t> used{};  // From a tile's id to its index in the map.
    };

    std::uint32_t read_tileset(const Node& node);
    Source read_source(const Node& node);
    std::optional<std::uint32_t> use(std::uint32_t tileset, std::uint32_t id);
    bool cut_from_grid(const Source& source, Tile& tile);
    bool take_own_image(const Source& source, Tile& tile);

    Map& map_;
    ImageSet& images_;
    LinkedFiles<std::uint32_t> files_;
    std::vector<Source> sources_;  // In step with `Map::tilesets`.
};

}  // namespace drawq::assets
