// Tiled maps, as plain values. docs/formats.md lists what is read.
//
// A map holds what is drawn (layers of cells and tile objects, which `lay_out` turns into quads) and what a
// game reads (objects, properties and collision shapes). Positions are kept as the file has them. The
// functions at the end take and give points on the canvas, which are the points of `lay_out`'s quads.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "drawq/assets/file.hpp"
#include "drawq/assets/properties.hpp"
#include "drawq/config.h"
#include "drawq/sprite/atlas.hpp"
#include "drawq/sprite/transform.hpp"

namespace drawq::assets {

/// In all tile layers together. This also bounds what their data decompresses to, at 4 bytes a cell.
inline constexpr std::uint64_t max_map_cells = std::uint64_t{1} << 26;
/// The same, for the cells that are not empty.
inline constexpr std::uint64_t max_map_tiles = std::uint64_t{1} << 24;
/// For groups within groups, properties within properties, and tilesets and templates that refer to others.
inline constexpr std::uint32_t max_map_nesting = 128;
/// For all that objects copy from their templates and tiles.
inline constexpr std::size_t max_map_inherited_bytes = std::size_t{256} << 20;

enum class Orientation { orthogonal, isometric, staggered, hexagonal };

struct Grid {
    Orientation orientation = Orientation::orthogonal;
    Size size;  ///< In cells. An infinite map has cells outside it.
    Size cell_size;
    bool infinite = false;
    bool stagger_x = false;         ///< Every other column is shifted, not every other row.
    bool stagger_even = false;      ///< The even ones are shifted, not the odd ones.
    std::int32_t hex_side = 0;      ///< In pixels. 0 unless the map is hexagonal.
    bool paints_leftwards = false;  ///< The render order, which counts in orthogonal maps alone.
    bool paints_upwards = false;
};

struct PlacedTile {
    std::uint32_t tile = 0;  ///< In `Map::tiles`.
    sprite::Flip flip;       ///< In a hexagonal map, `diagonal` is a turn of 60 degrees after the other two.
    bool turn_120 = false;   ///< In a hexagonal map.
};

enum class Shape { rectangle, point, ellipse, capsule, polygon, polyline, text, tile };
/// `start` is left or top.
enum class TextAlignment { start, center, end, justify };

struct ObjectText {
    std::string content;
    std::string font_family;
    float pixel_size = 16;
    Color color{0, 0, 0, 255};
    TextAlignment horizontal = TextAlignment::start;
    TextAlignment vertical = TextAlignment::start;
    bool wrap = false;
    bool bold = false;
    bool italic = false;
    bool underline = false;
    bool strikeout = false;
    bool kerning = true;
};

/// An object of any shape. What it does not state comes from its template, and its class and properties then
/// from its tile.
struct Object {
    ObjectId id = ObjectId::none;
    std::uint32_t layer = 0;  ///< In `Map::layers`. It is 0 for a collision shape.
    std::string name;
    std::string class_name;
    Shape shape = Shape::rectangle;
    sprite::Vec2 position;  ///< As in the file: an isometric map measures it along the grid's axes.
    sprite::Vec2 size;
    float rotation = 0;  ///< Degrees clockwise about `position`.
    float opacity = 1;
    bool visible = true;
    std::vector<sprite::Vec2> points;  ///< Of a polygon or polyline, counted from `position`.
    std::optional<ObjectText> text;
    std::optional<PlacedTile> tile;  ///< A tile object lacks it if its tile is missing.
    Properties properties;
};

/// What a tileset says about one of its tiles.
struct TileData {
    std::string class_name;
    Properties properties;
    std::vector<Object> collision;  ///< In texels from the top left corner of the tile, before any flip.
};

struct Tileset {
    std::string name;
    sprite::Vec2 offset;         ///< Moves each of its tiles, in texels.
    sprite::Vec2 object_anchor;  ///< Where an object's position lies in it, as a fraction of its size.
    bool at_cell_size = false;   ///< Tile layers scale its tiles to the grid.
    bool keeps_aspect = false;   ///< A scaled tile is fitted and centred, not stretched.
    std::string class_name{};
    Properties properties{};
    std::map<std::uint32_t, TileData> tiles{};  ///< By `Tile::id`, whether or not the layers use them.
};

struct AnimationFrame {
    std::uint32_t tile = 0;          ///< In `Map::tiles`.
    std::uint32_t milliseconds = 0;  ///< With 0, the animation stops here.
};

struct Tile {
    std::uint32_t tileset = 0;  ///< In `Map::tilesets`.
    std::uint32_t id = 0;       ///< As Tiled shows it, within the tileset.
    std::uint32_t image = 0;    ///< In `Map::images`.
    Rect area;
    std::vector<AnimationFrame> animation;
};

struct Cell {
    std::int32_t column = 0;
    std::int32_t row = 0;
    PlacedTile content;
};

/// The part of an `Object` that is drawn.
struct TileObject {
    std::uint32_t id = 0;  ///< As Tiled shows it.
    PlacedTile content;
    sprite::Vec2 position;  ///< As in the file: an isometric map measures it along the grid's axes.
    sprite::Vec2 size;
    float rotation = 0;  ///< Degrees clockwise about `position`.
    float opacity = 1;
    bool visible = true;
};

/// `other` is any of Tiled's modes that fixed-function blending cannot give.
enum class BlendMode { normal, add, multiply, screen, other };

/// A tile, object or image layer. The groups around it are folded into its values.
struct Layer {
    std::string name;
    bool visible = true;
    Color color;  ///< The tint, with the opacity in its alpha.
    BlendMode blend = BlendMode::normal;
    sprite::Vec2 offset;
    sprite::Vec2 parallax{1, 1};  ///< For a game's camera. `lay_out` does not apply it; see `parallax_shift`.

    std::vector<Cell> cells;             ///< Those that are not empty, in painting order.
    std::vector<TileObject> objects;     ///< Those that show a tile, in painting order.
    std::optional<std::uint32_t> image;  ///< In `Map::images`.
    bool repeat_x = false;
    bool repeat_y = false;

    std::string class_name{};
    Properties properties{};               ///< Its own. Tiled does not hand a group's down.
    std::optional<std::uint32_t> group{};  ///< The one directly around it, in `Map::groups`.
};

struct Group {
    std::string name;
    std::string class_name;
    Properties properties;
    std::optional<std::uint32_t> group;  ///< The one directly around it, in `Map::groups`.
};

struct Map {
    Grid grid;
    /// The part of the map's pixel space that Tiled's `tmxrasterizer` would draw.
    Rect canvas;
    std::vector<Layer> layers;  ///< From the bottom up.
    std::vector<Tileset> tilesets;
    std::vector<Tile> tiles;  ///< Only those that the layers use.
    /// Only those that the layers use, with colour keys applied. An embedded one has an empty path.
    std::vector<ImageFile> images;

    std::vector<Object> objects{};  ///< Those of all layers, hidden ones too, in the file's order.
    std::vector<Group> groups{};
    std::string class_name{};
    Properties properties{};
    Color background{0, 0, 0, 0};  ///< For a game to clear with. `lay_out` does not draw it.
    sprite::Vec2 parallax_origin{};
    /// Each names a file or a tile that is missing. What needs it is left out, and the rest is whole.
    std::vector<std::string> warnings{};
};

/// A map with its tilesets, templates and pictures. Each file may be XML or JSON.
DRAWQ_API Result<Map> read_map(const std::filesystem::path& path, const FileReader& reader = {});

/// Part of a picture, placed on a map's canvas.
struct MapQuad {
    std::uint32_t layer = 0;  ///< In `Map::layers`, which has the blend mode.
    std::uint32_t image = 0;  ///< In `Map::images`.
    Rect area;                ///< In a repeating image layer it reaches past the picture, which then wraps.
    /// From texels, counted from the corner of `area`, to pixels, counted from the corner of the canvas.
    sprite::Transform transform;
    Color color;  ///< Multiplies the picture.
};

/// All that is visible at a time since the animations began, in painting order. Every index in `map` must be
/// in range, as it is from `read_map`.
[[nodiscard]] DRAWQ_API std::vector<MapQuad> lay_out(const Map& map, double seconds = 0);

/// The first of that name or id, or null. These search the whole list.
[[nodiscard]] DRAWQ_API const Layer* find_layer(const Map& map, std::string_view name);
[[nodiscard]] DRAWQ_API const Object* find_object(const Map& map, std::string_view name);
[[nodiscard]] DRAWQ_API const Object* find_object(const Map& map, ObjectId id);

/// The class, properties and collision shapes of one of `Map::tiles`. They are empty if it has none.
[[nodiscard]] DRAWQ_API const TileData& tile_data(const Map& map, std::uint32_t tile);

struct CellIndex {
    std::int32_t column = 0;
    std::int32_t row = 0;
    bool operator==(const CellIndex&) const = default;
};

/// The cell of a layer's grid that holds a point of the canvas. It may lie outside the map.
[[nodiscard]] DRAWQ_API CellIndex cell_at(const Map& map, const Layer& layer, sprite::Vec2 point);
/// The reverse: where the middle of a cell lies on the canvas.
[[nodiscard]] DRAWQ_API sprite::Vec2 cell_center(const Map& map, const Layer& layer, CellIndex index);
/// Null if the cell is empty. This is a binary search.
[[nodiscard]] DRAWQ_API const Cell* find_cell(const Map& map, const Layer& layer, CellIndex index);

/// Where one of `Map::objects` lies on the canvas, or a point that is counted from it, as its `points` are.
[[nodiscard]] DRAWQ_API sprite::Vec2 object_to_canvas(const Map& map, const Object& object,
                                                      sprite::Vec2 point = {});

/// How far parallax moves a layer when `view_center`, a point of the canvas, is in the middle of the view.
[[nodiscard]] DRAWQ_API sprite::Vec2 parallax_shift(const Map& map, const Layer& layer,
                                                    sprite::Vec2 view_center);

}  // namespace drawq::assets
