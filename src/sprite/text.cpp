// Lays out UTF-8 text in a bitmap font.
#include <algorithm>
#include <bit>
#include <string>
#include <utility>

#include "drawq/sprite/canvas.hpp"

namespace drawq::sprite {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

/// Removes the first character of `text`, or the start of a broken one. The standard library has no decoder
/// that neither allocates nor depends on the locale.
char32_t take_character(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    const int length = std::countl_one(lead);
    if (length == 0) return lead;
    if (length == 1 || length > 4) return replacement_character;

    char32_t code = lead & (0x7FU >> length);
    for (int i = 1; i < length; ++i) {
        if (text.empty() || (text.front() & 0xC0) != 0x80) return replacement_character;
        code = code << 6 | static_cast<char32_t>(text.front() & 0x3F);
        text.remove_prefix(1);
    }
    const char32_t least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < least || code > 0x10FFFF || is_surrogate ? replacement_character : code;
}

const Glyph* glyph_for(const Font& font, char32_t character) {
    for (const char32_t code : {character, replacement_character, U'?'}) {
        const auto found = std::ranges::lower_bound(font.glyphs, code, {}, &Glyph::code);
        if (found != font.glyphs.end() && found->code == code) return &*found;
    }
    return nullptr;
}

float kerning_between(const Font& font, const Glyph& first, const Glyph& second) {
    const auto pair_of = [](const Kerning& kerning) { return std::pair(kerning.first, kerning.second); };
    const std::pair wanted(first.code, second.code);
    const auto found = std::ranges::lower_bound(font.kerning, wanted, {}, pair_of);
    return found != font.kerning.end() && pair_of(*found) == wanted ? found->amount : 0;
}

/// Calls `place` with each glyph and its top left corner, and gives the size of the text.
template <class Place>
Vec2 lay_out(const Font& font, std::string_view text, Place place) {
    if (text.empty()) return {};
    Vec2 pen;
    float width = 0;
    const Glyph* previous = nullptr;
    while (!text.empty()) {
        const char32_t character = take_character(text);
        if (character == U'\n') {
            pen = {0, pen.y + font.line_height};
            previous = nullptr;
            continue;
        }
        const Glyph* glyph = character == U'\r' ? nullptr : glyph_for(font, character);
        if (glyph == nullptr) continue;
        if (previous != nullptr) pen.x += kerning_between(font, *previous, *glyph);
        place(*glyph, Vec2{pen.x + glyph->offset.x, pen.y + glyph->offset.y});
        pen.x += glyph->advance;
        width = std::max(width, pen.x);
        previous = glyph;
    }
    return {width, pen.y + font.line_height};
}

}  // namespace

Vec2 measure(const Font& font, std::string_view text) {
    return lay_out(font, text, [](const Glyph&, Vec2) {});
}

void Canvas::draw_text(const Font& font, std::string_view text, const Transform& transform,
                       const Style& style) {
    Style glyph_style = style;
    glyph_style.flip = {};
    if (style.label.empty()) glyph_style.label = text;

    Transform placed = transform;
    if (style.flip != Flip{}) {
        Vec2 size = measure(font, text);
        if (style.flip.diagonal) std::swap(size.x, size.y);
        if (style.flip.x) placed = placed * translate(size.x, 0) * scale(-1, 1);
        if (style.flip.y) placed = placed * translate(0, size.y) * scale(1, -1);
        if (style.flip.diagonal) std::swap(placed.x_axis, placed.y_axis);
    }

    lay_out(font, text, [&](const Glyph& glyph, Vec2 corner) {
        if (glyph.area.width <= 0 || glyph.area.height <= 0) return;
        if (glyph.page < font.pages.size()) {
            draw(Sprite{font.pages[glyph.page], {.area = glyph.area, .offset = corner}}, placed, glyph_style);
        } else {
            fail({Error::invalid_argument, "a glyph is on page " + std::to_string(glyph.page) +
                                               ", for which the font has no texture"});
        }
    });
}

}  // namespace drawq::sprite
