// From files to things that a canvas draws. Link drawq::load, which joins drawq::assets to drawq::sprite.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "drawq/assets/file.hpp"
#include "drawq/assets/map.hpp"
#include "drawq/assets/sheet.hpp"
#include "drawq/config.h"
#include "drawq/sprite/canvas.hpp"
#include "drawq/sprite/tree.hpp"
#include "drawq/text.hpp"

namespace drawq::load {

namespace detail {
struct MapChunks;
}  // namespace detail

struct MapStyle {
    Color color{};  ///< Multiplies the layers' own.
    Filter filter = Filter::nearest;
    /// Whether layers move by their parallax factors. By default they do in `draw` and not in `draw_layer`.
    std::optional<bool> parallax{};
    /// The point of the map that parallax is measured from. By default it is the one that the camera puts in
    /// the middle of what the clips leave of the surface.
    std::optional<sprite::Vec2> view_center{};
};

/// A Tiled map that draws itself, one unit a pixel, with the corner of `Map::canvas` at the origin. A frame
/// costs what is in view, however large the map is; see docs/maps.md.
///
/// It is a plain value that does not own its textures: they must live as long as it is drawn. Threads may
/// share one while none of them changes it.
class DRAWQ_API TileMap {
public:
    /// `textures` has one for each of `map.images`, in premultiplied colour; with fewer, drawing a picture
    /// that has none is a `stale_handle`. Every index in `map` must be in range and its cells in painting
    /// order, as from `assets::read_map`.
    TileMap(assets::Map map, std::vector<Texture> textures);

    /// As it was given: `set_cell` does not change it.
    [[nodiscard]] const assets::Map& map() const { return map_; }

    /// Moves animated tiles to a time since they began.
    void set_time(double seconds);

    /// What a cell of one of `Map::layers` holds now.
    [[nodiscard]] std::optional<assets::PlacedTile> cell(std::size_t layer, assets::CellIndex index) const;
    /// Puts one of `Map::tiles` in a cell, which may be empty or lie outside the map, or else empties it.
    Status set_cell(std::size_t layer, assets::CellIndex index, std::optional<assets::PlacedTile> content);

    /// The visible layers, each with its tint, opacity and blend mode. A repeating picture fills the view.
    void draw(sprite::Canvas& canvas, const MapStyle& style = {}) const;
    /// One of `Map::layers`, so that characters can go between two, or each can have a camera of its own.
    /// A layer that is hidden, or past the last, has nothing to draw.
    void draw_layer(sprite::Canvas& canvas, std::size_t layer, const MapStyle& style = {}) const;
    /// The part of it that stands at `from_y` or further down, but above `to_y`. A tile stands on the bottom
    /// edge of its cell, an object at its position, and a picture at its top edge, all before parallax.
    void draw_layer(sprite::Canvas& canvas, std::size_t layer, float from_y, float to_y,
                    const MapStyle& style = {}) const;
    /// Each y at which something in the layer stands, in ascending order. It is valid until the map changes.
    [[nodiscard]] std::span<const float> rows(std::size_t layer) const;
    /// Adds a node for each of those rows. Under a parent with `y_sort`, characters then walk behind the
    /// layer's tiles and objects. The nodes draw this map as it is at the time, so it must stay where it is
    /// until they are removed. It gives their own parent, which has `joins_y_sort`.
    Result<sprite::NodeId> add_rows(sprite::Tree& tree, sprite::NodeId parent, std::size_t layer,
                                    const MapStyle& style = {}) const;

private:
    assets::Map map_;
    std::shared_ptr<detail::MapChunks> chunks_;
};

/// The frames of a sheet, by name. They do not own their textures.
struct Sprites : std::map<std::string, sprite::Sprite, std::less<>> {
    using map::map;

    assets::SheetData
        data;  ///< The frames' order, durations, borders and meshes, the animations and the scale.

    /// What an animation shows at a time since it began. Like `at`, this throws if there is none of that
    /// name.
    [[nodiscard]] DRAWQ_API const sprite::Sprite& at_time(std::string_view animation, double seconds) const;
};

/// Reads files and makes their textures. A file is read once: asking for it again gives the same textures,
/// and so does a picture that several files name. The loader destroys them all with itself, so keep it as
/// long as anything that it gave is drawn: one for each level, say. It is used from the device's thread. To
/// read on another thread, call `drawq::assets` there.
class DRAWQ_API Loader {
public:
    explicit Loader(Device& device, assets::FileReader reader = {});
    Loader(Loader&&) noexcept;
    Loader& operator=(Loader&&) noexcept;
    ~Loader();

    Result<sprite::Sprite> image(const std::filesystem::path& path);
    Result<Sprites> sheet(const std::filesystem::path& path);
    /// A bitmap font or a distance field.
    Result<sprite::Font> font(const std::filesystem::path& path);
    /// A .ttf, .otf or .ttc file, or any that `font` reads. In a build without drawq::text it is an error.
    Result<text::Typeface> typeface(const std::filesystem::path& path);
    /// The map's pictures keep their sizes, and their pixels move to the device.
    Result<TileMap> map(const std::filesystem::path& path);

    /// Of all the files so far: what was missing in them, and so left out or replaced.
    [[nodiscard]] const std::vector<std::string>& warnings() const;

private:
    struct DRAWQ_HIDDEN Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace drawq::load
