// Bitmap fonts. docs/formats.md lists what is read.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "drawq/assets/file.hpp"
#include "drawq/config.h"
#include "drawq/sprite/font.hpp"

namespace drawq::assets {

/// A plain value. Every glyph lies inside its page.
struct FontFile {
    sprite::Font font;
    std::vector<ImageFile> pages;  ///< `Glyph::page` is an index here.
    std::vector<std::string> warnings{};
};

/// A BMFont file in its text, XML, JSON or binary form.
DRAWQ_API Result<FontFile> read_font(const std::filesystem::path& path, const FileReader& reader = {});

/// Whether the name ends in .ttf, .otf or .ttc, in any case. `text::Typeface` reads those, and `read_font`
/// not.
[[nodiscard]] DRAWQ_API bool is_outline_font(const std::filesystem::path& path);

}  // namespace drawq::assets
