#include "assets/tiled/tile_catalog.hpp"

#include <iterator>

#include "assets/tiled/properties.hpp"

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
        .keeps_aspect = node.choice<bool>("fillmode", {{"stretch", false}, {"preserve-aspect-fit", true}}),
        .class_name = std::string(node.text("class")),
        .properties = properties_of(node)};
}

constexpr std::uint32_t no_tileset = ~std::uint32_t{0};

/// The tileset that a global id falls in, and the tile's id there.
std::pair<std::uint32_t, std::uint32_t> split_gid(const GidTable& table, std::uint32_t gid) {
    const std::uint32_t number = gid & gid_number_mask;
    const auto after = table.upper_bound(number);
    if (after == table.begin()) return {no_tileset, number};
    return {std::prev(after)->second, number - std::prev(after)->first};
}

}  // namespace

void TileCatalog::add_tileset(const Node& node, GidTable& table) {
    const std::uint32_t first_gid = node.unsigned32("firstgid");
    if (first_gid == 0) node.refuse_value("firstgid", "at least 1");
    // Tiled gives a tileset with no tiles the same first id as the next one, which then counts.
    table[first_gid] = read_tileset(node);
}

std::uint32_t TileCatalog::read_tileset(const Node& node) {
    if (!node.has("source")) return add_source(node);
    const auto read = [this](const Node& root) { return read_tileset(root); };
    if (const std::uint32_t* linked = files_.follow(node, "source", read)) return *linked;
    // An empty tileset stands in for it, so that its ids do not fall to the tileset before.
    const std::uint32_t empty = add_source({node.document(), {}});
    map_.tilesets[empty].name = node.text("source");
    sources_[empty].is_missing = true;
    return empty;
}

std::uint32_t TileCatalog::add_source(const Node& node) {
    Source& source =
        sources_.emplace_back(Source{.node = node, .image = image_in(node, images_, map_.warnings)});
    source.is_missing = !source.image && names_image(node);
    if (source.image) {
        source.tile_size = {node.whole("tilewidth", 1), node.whole("tileheight", 1)};
        source.margin = node.whole("margin", 0, 0);
        source.spacing = node.whole("spacing", 0, 0);
    }
    const auto index = static_cast<std::uint32_t>(sources_.size() - 1);
    for (const Node& tile : listed(node, "tile", "tiles")) {
        // JSON from before Tiled 1.2 has the id as the member's name.
        const std::uint32_t id = tile.unsigned32("id", to_number<std::uint32_t>(tile.name()));
        const std::optional<ImageSet::Source> image = image_in(tile, images_, map_.warnings);
        if (!image && names_image(tile)) warned_of_.emplace(index, id);
        source.described.insert_or_assign(id, Described{tile, image});
    }
    read_tile_data(source);
    map_.tilesets.push_back(tileset_in(node, map_.grid.orientation));
    return index;
}

void TileCatalog::read_tile_data(Source& source) {
    for (const auto& [id, described] : source.described) {
        TileData data{class_of(described.node), properties_of(described.node), {}};
        const Node group = described.node.child("objectgroup");
        if (data.class_name.empty() && data.properties.empty() && !group) continue;
        TileData& kept = source.data[id] = std::move(data);
        if (group) collision_groups_.emplace_back(group, &kept);
    }
    // JSON from before Tiled 1.2 keeps the properties of all tiles together.
    std::map<std::string_view, Node> types;
    for (const Node& tile : source.node.child("tilepropertytypes").children())
        types.emplace(tile.name(), tile);
    for (const Node& tile : source.node.child("tileproperties").children()) {
        const auto type = types.extract(tile.name());
        const std::optional<std::uint32_t> id = to_number<std::uint32_t>(tile.name());
        if (!id) tile.refuse("expected the id of a tile");
        source.data[*id].properties =
            properties_from_members(tile, type ? type.mapped() : Node(tile.document(), {}));
    }
}

std::optional<PlacedTile> TileCatalog::find(const GidTable& table, std::uint32_t gid) {
    const auto [tileset, id] = split_gid(table, gid);
    const std::optional<std::uint32_t> tile = tileset == no_tileset ? std::nullopt : use(tileset, id);
    if (!tile) return std::nullopt;
    const auto bit = [gid](unsigned index) { return (gid >> index & 1) != 0; };
    return PlacedTile{*tile, {.x = bit(31), .y = bit(30), .diagonal = bit(29)}, bit(28)};
}

void TileCatalog::warn_of_missing(const Node& place, std::string_view where, const GidTable& table,
                                  std::uint32_t gid) {
    const auto [tileset, id] = split_gid(table, gid);
    if (map_.warnings.size() > max_warnings || (tileset != no_tileset && sources_[tileset].is_missing))
        return;
    if (!warned_of_.emplace(tileset, id).second) return;
    const std::string cause = tileset == no_tileset
                                  ? "no tileset begins at or before it"
                                  : "the tileset " + in_quotes(map_.tilesets[tileset].name) +
                                        " has no picture for tile " + std::to_string(id);
    warn(map_.warnings, place,
         std::string(where) + "gid " + std::to_string(gid & gid_number_mask) + " is left out: " + cause);
}

const TileData* TileCatalog::data_of(const GidTable& table, std::uint32_t gid) const {
    const auto [tileset, id] = split_gid(table, gid);
    if (tileset == no_tileset) return nullptr;
    const auto found = sources_[tileset].data.find(id);
    return found == sources_[tileset].data.end() ? nullptr : &found->second;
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
    if (is_inside(tile.area, image.size)) return true;
    if (warned_of_.emplace(tile.tileset, tile.id).second) {
        warn(map_.warnings, node, explain_outside("the tile", tile.area, image.size));
    }
    return false;
}

void TileCatalog::read_animations() {
    // NOLINTNEXTLINE(modernize-loop-convert): the tiles grow meanwhile.
    for (std::size_t index = 0; index < map_.tiles.size(); ++index) {
        const std::uint32_t tileset = map_.tiles[index].tileset;
        const auto described = sources_[tileset].described.find(map_.tiles[index].id);
        if (described == sources_[tileset].described.end()) continue;
        for (const Node& frame : described->second.node.child("animation").children()) {
            const std::optional<std::uint32_t> tile = use(tileset, frame.unsigned32("tileid"));
            if (tile) {
                map_.tiles[index].animation.push_back({*tile, frame.unsigned32("duration")});
            } else {
                warn(
                    map_.warnings, frame,
                    "the frame is left out: there is no picture for tile " + printable(frame.text("tileid")));
            }
        }
    }
}

void TileCatalog::finish() {
    read_animations();
    for (std::size_t i = 0; i < sources_.size(); ++i) map_.tilesets[i].tiles = std::move(sources_[i].data);
}

}  // namespace drawq::assets
