// From global tile ids to parts of pictures.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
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
        : map_(map), images_(images), files_(reader, "tileset", map.warnings) {}

    void add_tileset(const Node& node, GidTable& table);
    /// Nothing if no tileset has such a tile.
    std::optional<PlacedTile> find(const GidTable& table, std::uint32_t gid);
    /// Says why `find` gave nothing, unless a warning already does. `where` begins the message.
    void warn_of_missing(const Node& place, std::string_view where, const GidTable& table, std::uint32_t gid);
    /// Null if the tile has none. It is valid until `finish`.
    [[nodiscard]] const TileData* data_of(const GidTable& table, std::uint32_t gid) const;
    /// The object groups of the tiles so far, each with where its shapes belong.
    [[nodiscard]] const std::vector<std::pair<Node, TileData*>>& collision_groups() const {
        return collision_groups_;
    }
    /// Call it last: it adds the tiles that the used ones are animated with, and gives the tilesets their
    /// data.
    void finish();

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
        std::map<std::uint32_t, TileData> data{};
        bool is_missing = false;  // Its file or its picture is, and a warning says so.
    };

    std::uint32_t read_tileset(const Node& node);
    std::uint32_t add_source(const Node& node);
    void read_tile_data(Source& source);
    void read_animations();
    std::optional<std::uint32_t> use(std::uint32_t tileset, std::uint32_t id);
    bool cut_from_grid(const Source& source, Tile& tile);
    bool take_own_image(const Source& source, Tile& tile);

    Map& map_;
    ImageSet& images_;
    LinkedFiles<std::uint32_t> files_;
    std::deque<Source> sources_;  // In step with `Map::tilesets`.
    std::vector<std::pair<Node, TileData*>> collision_groups_;
    std::set<std::pair<std::uint32_t, std::uint32_t>> warned_of_;  // By tileset and id.
};

}  // namespace drawq::assets
