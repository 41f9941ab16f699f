#include "drawq/assets/map.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "assets/tiled/cell_data.hpp"
#include "assets/tiled/geometry.hpp"
#include "assets/tiled/objects.hpp"
#include "assets/tiled/properties.hpp"

namespace drawq::assets {
namespace {

Grid grid_in(const Node& root) {
    Grid grid;
    grid.orientation = root.choice<Orientation>("orientation", {{"orthogonal", Orientation::orthogonal},
                                                                {"isometric", Orientation::isometric},
                                                                {"staggered", Orientation::staggered},
                                                                {"hexagonal", Orientation::hexagonal}});
    grid.infinite = root.flag("infinite");
    const bool staggers =
        grid.orientation == Orientation::staggered || grid.orientation == Orientation::hexagonal;
    const std::int32_t least_side = staggers ? 2 : 1;
    grid.cell_size = {root.whole("tilewidth", least_side), root.whole("tileheight", least_side)};
    const std::int32_t least_cells = grid.infinite ? 0 : 1;
    grid.size = {root.whole("width", least_cells), root.whole("height", least_cells)};
    if (staggers) {
        grid.stagger_x = root.choice<bool>("staggeraxis", {{"y", false}, {"x", true}});
        grid.stagger_even = root.choice<bool>("staggerindex", {{"odd", false}, {"even", true}});
    }
    if (grid.orientation == Orientation::hexagonal) grid.hex_side = root.whole("hexsidelength", 0, 0);
    std::tie(grid.paints_leftwards, grid.paints_upwards) =
        root.choice<std::pair<bool, bool>>("renderorder", {{"right-down", {false, false}},
                                                           {"right-up", {false, true}},
                                                           {"left-down", {true, false}},
                                                           {"left-up", {true, true}}});
    return grid;
}

BlendMode blend_in(const Node& layer) {
    const std::string_view mode = layer.text("mode");
    if (mode.empty() || mode == "normal") return BlendMode::normal;
    if (mode == "add") return BlendMode::add;
    if (mode == "multiply") return BlendMode::multiply;
    return mode == "screen" ? BlendMode::screen : BlendMode::other;
}

/// What a layer's own values and those of its groups come to.
struct Appearance {
    bool visible = true;
    std::array<double, 4> color{1, 1, 1, 1};
    Point offset{};
    Point parallax{1, 1};

    [[nodiscard]] Appearance with(const Node& layer, LayerKind kind) const {
        const Color tint = color_in(layer, "tintcolor").value_or(Color{});
        const double opacity = std::clamp(layer.real("opacity", 1), 0.0, 1.0);
        // Before Tiled 0.15, an image layer in XML had a position in place of an offset.
        const bool positioned =
            kind == LayerKind::image && !layer.document().is_json() && !layer.has("offsetx");
        const auto scaled = [&](double outer, const char* key) {
            return std::clamp<double>(outer * layer.real(key, 1), -max_coordinate, max_coordinate);
        };
        return {visible && layer.flag("visible", true),
                {color[0] * tint.r / 255, color[1] * tint.g / 255, color[2] * tint.b / 255,
                 color[3] * tint.a / 255 * opacity},
                {offset.x + layer.real("offsetx", positioned ? layer.real("x", 0) : 0),
                 offset.y + layer.real("offsety", positioned ? layer.real("y", 0) : 0)},
                {scaled(parallax.x, "parallaxx"), scaled(parallax.y, "parallaxy")}};
    }

    void apply_to(Layer& layer) const {
        const auto byte = [&](std::size_t i) {
            return static_cast<std::uint8_t>(std::lround(color[i] * 255));
        };
        layer.visible = visible;
        layer.color = {byte(0), byte(1), byte(2), byte(3)};
        layer.offset = {static_cast<float>(offset.x), static_cast<float>(offset.y)};
        layer.parallax = {static_cast<float>(parallax.x), static_cast<float>(parallax.y)};
    }
};

class MapReader {
public:
    MapReader(const Node& root, const FileReader& reader)
        : root_(root), images_(reader), catalog_(map_, images_, reader), objects_(map_, catalog_, reader) {}

    /// Cheap steps come first, so that most faults are found before cells and pictures are decoded.
    Map read() && {
        if (root_.has("jsonVersion")) root_.refuse("an LDtk project is not read", Error::unsupported_file);
        if (root_.has("ogmoVersion")) root_.refuse("an Ogmo level is not read", Error::unsupported_file);
        check_kind(root_, "map");
        map_.grid = grid_in(root_);
        map_.class_name = root_.text("class");
        map_.properties = properties_of(root_);
        map_.background = color_in(root_, "backgroundcolor").value_or(map_.background);
        map_.parallax_origin = vec2_in(root_, "parallaxoriginx", "parallaxoriginy");
        for (const Node& tileset : listed(root_, "tileset", "tilesets")) catalog_.add_tileset(tileset, gids_);
        add_layers(root_, {}, std::nullopt, 0);
        objects_.read_collision_shapes();

        for (const auto& [layer, block] : blocks_) add_cells(block, map_.layers[layer].cells);
        catalog_.finish();
        const std::optional<Rect> canvas = canvas_of(map_.grid, map_.layers);
        if (!canvas) {
            root_.refuse("the map reaches past the limit of " + std::to_string(max_coordinate) + " pixels",
                         Error::limit_exceeded);
        }
        map_.canvas = *canvas;
        map_.images = images_.decode();
        for (Layer& layer : map_.layers) sort_for_painting(layer.cells, map_.grid);
        return std::move(map_);
    }

private:
    void add_layers(const Node& parent, const Appearance& around, std::optional<std::uint32_t> group,
                    std::uint32_t depth) {
        if (depth > max_map_nesting) {
            parent.refuse("groups are nested past the limit of " + std::to_string(max_map_nesting),
                          Error::limit_exceeded);
        }
        for (const auto& [node, kind] : layers_in(parent)) {
            const Appearance appearance = around.with(node, kind);
            if (kind == LayerKind::group) {
                map_.groups.push_back({std::string(node.text("name")), std::string(node.text("class")),
                                       properties_of(node), group});
                add_layers(node, appearance, static_cast<std::uint32_t>(map_.groups.size() - 1), depth + 1);
                continue;
            }
            Layer& layer = map_.layers.emplace_back();
            layer.name = node.text("name");
            layer.class_name = node.text("class");
            layer.properties = properties_of(node);
            layer.group = group;
            layer.blend = blend_in(node);
            appearance.apply_to(layer);
            if (kind == LayerKind::tiles) note_blocks(node);
            if (kind == LayerKind::objects) objects_.read_layer(node, gids_);
            if (kind == LayerKind::image) read_image_layer(node, layer);
        }
    }

    void read_image_layer(const Node& node, Layer& layer) {
        if (const auto source = image_in(node, images_, map_.warnings))
            layer.image = images_.use(*source).index;
        layer.repeat_x = node.flag("repeatx");
        layer.repeat_y = node.flag("repeaty");
    }

    void note_blocks(const Node& layer) {
        for (const CellBlock& block : blocks_in(layer, map_.grid.infinite)) {
            cell_count_ += block.count();
            if (cell_count_ > max_map_cells) {
                layer.refuse("with this layer the map is past the limit of " + std::to_string(max_map_cells) +
                                 " cells",
                             Error::limit_exceeded);
            }
            blocks_.emplace_back(map_.layers.size() - 1, block);
        }
    }

    void add_cells(const CellBlock& block, std::vector<Cell>& cells) {
        const std::vector<std::uint32_t> gids = read_gids(block);
        const auto is_filled = [](std::uint32_t gid) { return (gid & gid_number_mask) != 0; };
        const auto filled = static_cast<std::size_t>(std::ranges::count_if(gids, is_filled));
        tile_count_ += filled;
        if (tile_count_ > max_map_tiles) {
            block.data.refuse(
                "with this data the map is past the limit of " + std::to_string(max_map_tiles) + " tiles",
                Error::limit_exceeded);
        }
        if (cells.empty()) cells.reserve(filled);

        const auto width = static_cast<std::size_t>(block.area.width);
        for (std::size_t i = 0; i < gids.size(); ++i) {
            if (!is_filled(gids[i])) continue;
            const std::int32_t column = block.area.x + static_cast<std::int32_t>(i % width);
            const std::int32_t row = block.area.y + static_cast<std::int32_t>(i / width);
            if (const std::optional<PlacedTile> content = catalog_.find(gids_, gids[i])) {
                cells.push_back({column, row, *content});
            } else {
                catalog_.warn_of_missing(
                    block.data, "column " + std::to_string(column) + ", row " + std::to_string(row) + ": ",
                    gids_, gids[i]);
            }
        }
    }

    Node root_;
    Map map_;
    ImageSet images_;
    TileCatalog catalog_;
    ObjectReader objects_;
    GidTable gids_;
    std::vector<std::pair<std::size_t, CellBlock>> blocks_;  // Each with the index of its layer.
    std::uint64_t cell_count_ = 0;
    std::uint64_t tile_count_ = 0;
};

}  // namespace

Result<Map> read_map(const std::filesystem::path& path, const FileReader& reader) {
    return catch_refusal(path, [&] {
        std::string bytes = value_of(read_with(reader, path));
        const Syntax syntax = syntax_of(path, bytes);
        const Document document(path, std::move(bytes), syntax);
        return MapReader(document.root(), reader).read();
    });
}

}  // namespace drawq::assets
