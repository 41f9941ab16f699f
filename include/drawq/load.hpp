// From files to things that a canvas draws. Link drawq::load, which joins drawq::assets to drawq::sprite.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "drawq/assets/file.hpp"
#include "drawq/assets/map.hpp"
#include "drawq/assets/sheet.hpp"
#include "drawq/sprite/canvas.hpp"

namespace drawq::load {

/// A Tiled map that draws itself, one unit a pixel, with the corner of `Map::canvas` at the origin. Each tile
/// is a draw, so the canvas culls them. It is a plain value that does not own its textures: they must live
/// as long as it is drawn. Threads may share one while none of them calls `set_time`.
class TileMap {
public:
    /// `textures` has one for each of `map.images`, in premultiplied colour; with fewer, drawing a picture
    /// that has none is a `stale_handle`. Every index in `map` must be in range, as from `assets::read_map`.
    TileMap(assets::Map map, std::vector<Texture> textures);

    [[nodiscard]] const assets::Map& map() const { return map_; }

    /// Moves animated tiles to a time since they began.
    void set_time(double seconds);

    /// The visible layers, each with its tint, opacity and blend mode.
    void draw(sprite::Canvas& canvas) const;
    /// One of `Map::layers`, so that characters can go between two, or each can have a camera for parallax.
    /// A layer that is hidden, or past the last, has nothing to draw.
    void draw_layer(sprite::Canvas& canvas, std::size_t layer) const;

private:
    void draw_quads(sprite::Canvas& canvas, std::span<const assets::MapQuad> quads) const;

    assets::Map map_;
    std::vector<Texture> textures_;
    std::vector<assets::MapQuad> quads_;
    double seconds_ = 0;
    bool animated_;
};

/// The frames of a sheet, by name. They do not own their textures.
struct Sprites : std::map<std::string, sprite::Sprite, std::less<>> {
    using map::map;

    assets::SheetData
        data;  ///< The frames' order, durations, borders and meshes, the animations and the scale.

    /// What an animation shows at a time since it began. Like `at`, this throws if there is none of that
    /// name.
    [[nodiscard]] const sprite::Sprite& at_time(std::string_view animation, double seconds) const;
};

/// Reads files and makes their textures, anew at each call. It destroys them all with itself, so keep it as
/// long as anything that it gave is drawn: one for each level, say. The device must outlive it, and it is
/// used from the device's thread. To read on another thread, call `drawq::assets` there.
class Loader {
public:
    explicit Loader(Device& device, assets::FileReader reader = {})
        : device_(device), reader_(std::move(reader)) {}
    Loader(const Loader&) = delete;
    Loader& operator=(const Loader&) = delete;
    ~Loader();

    Result<sprite::Sprite> image(const std::filesystem::path& path);
    Result<Sprites> sheet(const std::filesystem::path& path);
    Result<sprite::Font> font(const std::filesystem::path& path);
    /// The map's pictures keep their sizes, and their pixels move to the device.
    Result<TileMap> map(const std::filesystem::path& path);

    /// Of all the files so far: what was missing in them, and so left out or replaced.
    [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

private:
    Result<std::vector<Texture>> upload(const std::filesystem::path& path,
                                        std::span<assets::ImageFile> pictures, bool are_colors = true);

    Device& device_;
    assets::FileReader reader_;
    std::vector<std::string> warnings_;
    std::vector<Texture> textures_;
};

}  // namespace drawq::load
