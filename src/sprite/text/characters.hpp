// What characters mean to a line of text, whatever its font.
#pragma once

#include <string_view>

#include "drawq/config.h"
#include "drawq/sprite/font.hpp"

namespace drawq::sprite::detail {

inline constexpr char32_t replacement_character = 0xFFFD;
/// Tab stops lie this many spaces apart.
inline constexpr float spaces_a_tab = 4;

/// Removes the first character of `text`, or the start of a broken one, which gives U+FFFD. A carriage return
/// and a line feed together give one line feed.
DRAWQ_API char32_t take_character(std::string_view& text);

[[nodiscard]] constexpr bool is_line_break(char32_t code) {
    return code == U'\n' || code == U'\r' || code == 0x2028 || code == 0x2029;
}
/// Controls, joiners, variation selectors and the like, which have neither a picture nor a width.
[[nodiscard]] DRAWQ_API bool is_invisible(char32_t code);
/// The width of a blank character in spaces, or 0 for any other.
[[nodiscard]] DRAWQ_API float blank_width(char32_t code);
/// Where a tab takes a pen.
[[nodiscard]] DRAWQ_API float next_tab_stop(float pen, float space);

/// How a bitmap font shows a character that is neither a tab nor a line break.
struct BitmapStep {
    const Glyph* glyph = nullptr;
    float advance = 0;
};
[[nodiscard]] DRAWQ_API BitmapStep step_for(const Font& font, char32_t character);
/// A font that has no space gets one a quarter as wide as its lines are high.
[[nodiscard]] DRAWQ_API float space_of(const Font& font);
[[nodiscard]] DRAWQ_API float kerning_between(const Font& font, const Glyph& first, const Glyph& second);

}  // namespace drawq::sprite::detail
