#include "assets/tiled/tile_catalog.hpp"

#include <iterator>

namespace drawq::assets {
namespace {

Tileset tileset_in(const Node& node, Orientation orientation) {
    const sprite::Vec2 usual_anchor{orientation == Orientation::isometric ? 0.5F : 0, 1};
    return {
        .name = std::string(node.text("name")),
        .offset = vec2_in(node.child("tileoffset"), "x", "y"),
        .object_anchor = node.choice<sprite::Vec2>("objectalignment", {{"unspecified", usual_anchor},
                                                                       {"topleft", {0, 0}},
                                                                       {"top", {0.5F, 0}},
                                                                       {"topright", {1, 0}},
                                                                       {"left", {0, 0.5F}},
                                                                       {"center", {0.5F, 0.5F}},
                                                                       {"right", {1, 0.5F}},
                                                                       {"bottomleft", {0, 1}},
                                                                       {"bottom", {0.5F, 1}},
                                                                       {"bottomright", {1, 1}}}),
        .at_cell_size = node.choice<bool>("tilerendersize", {{"tile", false}, {"grid", true}}),
        .keeps_aspect = node.choice<bool>("fillmode", {{"stretch", false}, {"preserve-aspect-fit", true}})};
}

}  // namespace

void TileCatalog::add_tileset(const Node& node, GidTable& table) {
    const std::uint32_t first_gid = node.unsigned32("firstgid");
    if (first_gid == 0) node.refuse_value("firstgid", "at least 1");
    // Tiled gives a tileset with no tiles the same first id as the next one, which then counts.
    table[first_gid] = read_tileset(node);
}

std::uint32_t TileCatalog::read_tileset(const Node& node) {
    if (node.has("source")) {
        return files_.follow(node, "source", [this](const Node& root) { return read_tileset(root); });
    }
    sources_.push_back(read_source(node));
    map_.tilesets.push_back(tileset_in(node, map_.grid.orientation));
    return static_cast<std::uint32_t>(sources_.size() - 1);
}

TileCatalog::Source TileCatalog::read_source(const Node& node) {
    Source source{.node = node, .image = image_in(node, images_)};
    if (source.image) {
        source.tile_size = {node.whole("tilewidth", 1), node.whole("tileheight", 1)};
        source.margin = node.whole("margin", 0, 0);
        source.spacing = node.whole("spacing", 0, 0);
    }
    for (const Node& tile : listed(node, "tile", "tiles")) {
        // JSON from before Tiled 1.2 has the id as the member's name.
        const std::uint32_t id = tile.unsigned32("id", to_number<std::uint32_t>(tile.name()));
        source.described.insert_or_assign(id, Described{tile, image_in(tile, images_)});
    }
    return source;
}

std::optional<PlacedTile> TileCatalog::find(const GidTable& table, std::uint32_t gid) {
    const std::uint32_t number = gid & gid_number_mask;
    const auto after = table.upper_bound(number);
    if (after == table.begin()) return std::nullopt;
    const auto [first_gid, tileset] = *std::prev(after);
    const std::optional<std::uint32_t> tile = use(tileset, number - first_gid);
    if (!tile) return std::nullopt;
    const auto bit = [gid](unsigned index) { return (gid >> index & 1) != 0; };
    return PlacedTile{*tile, {.x = bit(31), .y = bit(30), .diagonal = bit(29)}, bit(28)};
}

std::string TileCatalog::explain_missing(const GidTable& table, std::uint32_t gid) const {
    const std::uint32_t number = gid & gid_number_mask;
    const std::string start = "gid " + std::to_string(number) + " is out of range: ";
    const auto after = table.upper_bound(number);
    if (after == table.begin()) return start + "no tileset begins at or before it";
    const auto [first_gid, tileset] = *std::prev(after);
    return start + "the tileset " + in_quotes(map_.tilesets[tileset].name) + " has no picture for tile " +
           std::to_string(number - first_gid);
}

std::optional<std::uint32_t> TileCatalog::use(std::uint32_t tileset, std::uint32_t id) {
    Source& source = sources_[tileset];
    if (const auto known = source.used.find(id); known != source.used.end()) return known->second;
    Tile tile;
    tile.tileset = tileset;
    tile.id = id;
    if (!cut_from_grid(source, tile) && !take_own_image(source, tile)) return std::nullopt;
    map_.tiles.push_back(std::move(tile));
    return source.used[id] = static_cast<std::uint32_t>(map_.tiles.size() - 1);
}

/// Like Tiled, this goes by the picture's real size and not by the stated size, columns or tile count.
bool TileCatalog::cut_from_grid(const Source& source, Tile& tile) {
    if (!source.image) return false;
    const ImageSet::Used image = images_.use(*source.image);
    const Size pitch{source.tile_size.width + source.spacing, source.tile_size.height + source.spacing};
    const std::int32_t columns = (image.size.width - source.margin + source.spacing) / pitch.width;
    const std::int32_t rows = (image.size.height - source.margin + source.spacing) / pitch.height;
    if (columns <= 0 || rows <= 0 || tile.id >= static_cast<std::uint32_t>(columns * rows)) return false;
    const auto id = static_cast<std::int32_t>(tile.id);
    tile.image = image.index;
    tile.area = {source.margin + id % columns * pitch.width, source.margin + id / columns * pitch.height,
                 source.tile_size.width, source.tile_size.height};
    return true;
}

bool TileCatalog::take_own_image(const Source& source, Tile& tile) {
    const auto described = source.described.find(tile.id);
    if (described == source.described.end() || !described->second.image) return false;
    const Node& node = described->second.node;
    const ImageSet::Used image = images_.use(*described->second.image);
    tile.image = image.index;
    tile.area = {node.whole("x", 0, 0), node.whole("y", 0, 0), node.whole("width", 0, 0),
                 node.whole("height", 0, 0)};
    if (tile.area.width == 0) tile.area.width = image.size.width;
    if (tile.area.height == 0) tile.area.height = image.size.height;
    check_inside(node, "the tile", tile.area, image.size);
    return true;
}

void TileCatalog::read_animations() {
    // NOLINTNEXTLINE(modernize-loop-convert): the tiles grow meanwhile.
    for (std::size_t index = 0; index < map_.tiles.size(); ++index) {
        const std::uint32_t tileset = map_.tiles[index].tileset;
        const auto described = sources_[tileset].described.find(map_.tiles[index].id);
        if (described == sources_[tileset].described.end()) continue;
        for (const Node& frame : described->second.node.child("animation").children()) {
            const std::optional<std::uint32_t> tile = use(tileset, frame.unsigned32("tileid"));
            if (!tile) frame.refuse_value("tileid", "the id of a tile in this tileset");
            map_.tiles[index].animation.push_back({*tile, frame.unsigned32("duration")});
        }
    }
}

}  // namespace drawq::assets
