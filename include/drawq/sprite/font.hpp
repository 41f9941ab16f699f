// Bitmap fonts. These are plain values.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "drawq/config.h"
#include "drawq/handles.hpp"
#include "drawq/pixels.hpp"
#include "drawq/sprite/transform.hpp"

namespace drawq::sprite {

struct Glyph {
    char32_t code = 0;
    Rect area{};    ///< In its page. It may be empty, as a space's is.
    Vec2 offset{};  ///< From the pen, which is at the top of the line, to the glyph's top left corner.
    float advance = 0;
    std::uint32_t page = 0;
    bool operator==(const Glyph&) const = default;
};

/// Moves the pen when `second` follows `first`.
struct Kerning {
    char32_t first = 0;
    char32_t second = 0;
    float amount = 0;
    bool operator==(const Kerning&) const = default;
};

/// What the pages of a font hold. The pages of a distance field are not premultiplied. There 0.5 is the
/// glyph's edge, and more is inside.
enum class DistanceField : std::uint8_t {
    none,    ///< Pictures of the glyphs.
    single,  ///< One distance, the same in all four channels.
    multi,   ///< Three distances in red, green and blue, whose median counts.
};

/// A character that the font lacks, or a byte that is not UTF-8, is shown as U+FFFD, or else as '?', or else
/// not at all. A blank that it lacks is a gap, and a joiner or another invisible character is nothing.
struct Font {
    float line_height = 0;
    float base = 0;                  ///< From the top of a line to its baseline.
    std::vector<Glyph> glyphs{};     ///< In ascending order of `code`.
    std::vector<Kerning> kerning{};  ///< In ascending order of `first`, then `second`.
    std::vector<Texture> pages{};    ///< By `Glyph::page`. The font does not own them.
    DistanceField field = DistanceField::none;
    float distance_range = 0;  ///< The texels over which a distance goes from 0 to 1. 0 in a bitmap font.
    bool operator==(const Font&) const = default;
};

/// The advance of the widest line, and the height of all lines. `text` is UTF-8.
[[nodiscard]] DRAWQ_API Vec2 measure(const Font& font, std::string_view text);

}  // namespace drawq::sprite
