// Tiled maps, as plain values. docs/formats.md lists what is read.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "drawq/assets/file.hpp"
#include "drawq/sprite/atlas.hpp"
#include "drawq/sprite/transform.hpp"

namespace drawq::assets {

/// In all tile layers together. This also bounds what their data decompresses to, at 4 bytes a cell.
inline constexpr std::uint64_t max_map_cells = std::uint64_t{1} << 26;
/// The same, for the cells that are not empty.
inline constexpr std::uint64_t max_map_tiles = std::uint64_t{1} << 24;
/// For groups within groups, and for tilesets and templates that refer to others.
inline constexpr std::uint32_t max_map_nesting = 128;

enum class Orientation { orthogonal, isometric, staggered, hexagonal };

struct Grid {
    Orientation orientation = Orientation::orthogonal;
    Size size;  ///< In cells. An infinite map has cells outside it.
    Size cell_size;
    bool infinite = false;
    bool stagger_x = false;     ///< Every other column is shifted, not every other row.
    bool stagger_even = false;  ///< The even ones are shifted, not the odd ones.
    std::int32_t hex_side = 0;  ///< In pixels. 0 unless the map is hexagonal.
};

struct Tileset {
    std::string name;
    sprite::Vec2 offset;         ///< Moves each of its tiles, in texels.
    sprite::Vec2 object_anchor;  ///< Where an object's position lies in it, as a fraction of its size.
    bool at_cell_size = false;   ///< Tile layers scale its tiles to the grid.
    bool keeps_aspect = false;   ///< A scaled tile is fitted and centred, not stretched.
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

struct PlacedTile {
    std::uint32_t tile = 0;  ///< In `Map::tiles`.
    sprite::Flip flip;       ///< In a hexagonal map, `diagonal` is a turn of 60 degrees after the other two.
    bool turn_120 = false;   ///< In a hexagonal map.
};

struct Cell {
    std::int32_t column = 0;
    std::int32_t row = 0;
    PlacedTile content;
};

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
    sprite::Vec2 parallax{1, 1};  ///< For a game's camera. `lay_out` does not apply it.

    std::vector<Cell> cells;             ///< Those that are not empty, in painting order.
    std::vector<TileObject> objects;     ///< In painting order.
    std::optional<std::uint32_t> image;  ///< In `Map::images`.
    bool repeat_x = false;
    bool repeat_y = false;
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
};

/// A map with its tilesets, templates and pictures. A file whose name ends in .json, .tmj, .tsj or .tj is
/// JSON, and any other is XML.
Result<Map> read_map(const std::filesystem::path& path, const FileReader& reader = {});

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
[[nodiscard]] std::vector<MapQuad> lay_out(const Map& map, double seconds = 0);

}  // namespace drawq::assets
