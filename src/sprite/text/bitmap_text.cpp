// Lays out UTF-8 text in a bitmap font, from left to right and with no wrapping.
#include <algorithm>

#include "sprite/pen.hpp"
#include "sprite/text/characters.hpp"
#include "sprite/text/paragraph.hpp"

namespace drawq::sprite {
namespace detail {
namespace {

/// Calls `place` with each glyph and the pen's place for it, and gives the size of the text.
template <class Place>
Vec2 lay_out(const Font& font, std::string_view text, Place place) {
    if (text.empty()) return {};
    Vec2 pen;
    float width = 0;
    const Glyph* previous = nullptr;
    while (!text.empty()) {
        const char32_t character = take_character(text);
        if (is_line_break(character) || character == U'\t') {
            pen = character == U'\t' ? Vec2{next_tab_stop(pen.x, space_of(font)), pen.y}
                                     : Vec2{0, pen.y + font.line_height};
            previous = nullptr;
        } else if (const auto [glyph, advance] = step_for(font, character);
                   glyph != nullptr || advance != 0) {
            if (glyph != nullptr && previous != nullptr) pen.x += kerning_between(font, *previous, *glyph);
            if (glyph != nullptr) place(*glyph, pen);
            pen.x += advance;
            previous = glyph;
        }
        width = std::max(width, pen.x);
    }
    return {width, pen.y + font.line_height};
}

}  // namespace

void draw_bitmap_text(Pen& pen, const Font& font, std::string_view text, const Transform& transform,
                      const Style& style, ParagraphData& scratch) {
    scratch.clear();
    scratch.use_font(font);
    scratch.box = lay_out(font, text, [&](const Glyph& glyph, Vec2 place) {
        if (Status status = scratch.add(font, glyph, place, {}); !status.ok()) pen.fail(std::move(status));
    });
    Style labelled = style;
    if (style.label.empty()) labelled.label = text;
    draw_paragraph(pen, scratch, transform, labelled);
}

}  // namespace detail

Vec2 measure(const Font& font, std::string_view text) {
    return detail::lay_out(font, text, [](const Glyph&, Vec2) {});
}

}  // namespace drawq::sprite
