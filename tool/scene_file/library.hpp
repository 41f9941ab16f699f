// The pictures, sheets and fonts that a scene file names. Each is read once, however often it is named.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "drawq/device.hpp"
#include "drawq/sprite/tree.hpp"
#include "drawq/text.hpp"
#include "scene_file/values.hpp"

namespace drawq::tool::scene_file {

/// What a picture's file is taken to hold.
enum class Alpha { straight, premultiplied };

/// Each function refuses the value that names the file if it fails. What they give points into the library.
class Library {
public:
    /// `keep` is given each texture that is made.
    Library(std::filesystem::path scene_file, Device& device, std::function<void(Texture)> keep)
        : scene_file_(std::move(scene_file)), device_(device), keep_(std::move(keep)) {}

    void add_sheet(const Value& name);
    sprite::Sprite image(const Value& name, Alpha alpha);
    sprite::Sprite frame(const Value& name, Alpha alpha);
    /// With no text yet.
    sprite::Text font(const Value& name, Alpha alpha);
    [[nodiscard]] bool is_outline_font(const Value& name) const;
    sprite::Paragraph lay_out(const Value& font_name, Alpha alpha, std::string_view words,
                              const text::Format& format);

    /// Frees the pixels. Nothing more can be asked for.
    void finish() { pictures_.clear(); }

private:
    using Path = std::filesystem::path;

    struct Picture {
        std::string name;
        Image image;
        std::array<Texture, 2> textures{};  // By `Alpha`, made on first use.
        bool is_straight = false;           // Known to be, whatever a node's blend says.
    };

    struct SheetFrame {
        sprite::AtlasFrame frame;
        Picture* picture;
        std::size_t sheet;
        std::optional<std::size_t> other_sheet{};  // Another that has a frame of this name.
    };

    struct PagedFont {
        std::vector<Picture*> pictures;
        std::array<sprite::Font, 2> fonts;  // By `Alpha`. Each gets its pages on first use.
    };

    [[nodiscard]] Path path_of(const Value& name) const;
    Picture& add_picture(const Value& name, const Path& path, Image image);
    Texture texture_of(const Value& name, Picture& picture, Alpha alpha);

    Path scene_file_;
    Device& device_;
    std::function<void(Texture)> keep_;
    std::multimap<Path, Picture> pictures_;  // By canonical path.
    std::map<Path, Picture*> images_;        // By the path as written.
    std::uint64_t pixels_ = 0;
    std::vector<Path> sheets_;
    std::map<std::string, SheetFrame> frames_;
    std::map<Path, PagedFont> fonts_;
    std::map<std::pair<Path, Alpha>, text::Typeface> typefaces_;
};

}  // namespace drawq::tool::scene_file
