#include "sprite/text/characters.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

namespace drawq::sprite::detail {
namespace {

const Glyph* find_glyph(const Font& font, char32_t code) {
    const auto found = std::ranges::lower_bound(font.glyphs, code, {}, &Glyph::code);
    return found != font.glyphs.end() && found->code == code ? &*found : nullptr;
}

bool is_control(char32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0);
}

}  // namespace

// The standard library has no decoder that neither allocates nor depends on the locale.
char32_t take_character(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    const int length = std::countl_one(lead);
    if (lead == '\r' && text.starts_with('\n')) {
        text.remove_prefix(1);
        return U'\n';
    }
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

bool is_invisible(char32_t code) {
    // Unicode's property Default_Ignorable_Code_Point.
    static constexpr std::array<std::pair<char32_t, char32_t>, 17> ranges{{{0xAD, 0xAD},
                                                                           {0x34F, 0x34F},
                                                                           {0x61C, 0x61C},
                                                                           {0x115F, 0x1160},
                                                                           {0x17B4, 0x17B5},
                                                                           {0x180B, 0x180F},
                                                                           {0x200B, 0x200F},
                                                                           {0x202A, 0x202E},
                                                                           {0x2060, 0x206F},
                                                                           {0x3164, 0x3164},
                                                                           {0xFE00, 0xFE0F},
                                                                           {0xFEFF, 0xFEFF},
                                                                           {0xFFA0, 0xFFA0},
                                                                           {0xFFF0, 0xFFF8},
                                                                           {0x1BCA0, 0x1BCA3},
                                                                           {0x1D173, 0x1D17A},
                                                                           {0xE0000, 0xE0FFF}}};
    if (code < ranges[0].first) return is_control(code);
    return std::ranges::any_of(ranges,
                               [&](auto range) { return code >= range.first && code <= range.second; });
}

float blank_width(char32_t code) {
    // From the en quad to the hair space, with an em of four spaces.
    static constexpr std::array<float, 11> typographic{2, 4, 2, 4, 4 / 3.0F, 1, 2 / 3.0F, 2, 1, 0.8F, 0.4F};
    if (code >= 0x2000 && code <= 0x200A) return typographic[code - 0x2000];
    if (code == 0x3000) return 4;
    return code == U' ' || code == 0xA0 || code == 0x1680 || code == 0x202F || code == 0x205F ? 1 : 0;
}

float next_tab_stop(float pen, float space) {
    const float tab = spaces_a_tab * space;
    return tab > 0 ? (std::floor(pen / tab) + 1) * tab : pen;
}

float space_of(const Font& font) {
    const Glyph* const space = find_glyph(font, U' ');
    return space != nullptr ? space->advance : font.line_height / 4;
}

BitmapStep step_for(const Font& font, char32_t character) {
    // Fonts for games often keep icons at the codes of controls.
    const bool is_hidden = is_invisible(character);
    const Glyph* glyph = is_hidden && !is_control(character) ? nullptr : find_glyph(font, character);
    if (glyph == nullptr) {
        if (is_hidden) return {};
        if (const float spaces = blank_width(character); spaces > 0)
            return {nullptr, spaces * space_of(font)};
        glyph = find_glyph(font, replacement_character);
    }
    if (glyph == nullptr) glyph = find_glyph(font, U'?');
    return {glyph, glyph != nullptr ? glyph->advance : 0};
}

float kerning_between(const Font& font, const Glyph& first, const Glyph& second) {
    const auto pair_of = [](const Kerning& kerning) { return std::pair(kerning.first, kerning.second); };
    const std::pair wanted(first.code, second.code);
    const auto found = std::ranges::lower_bound(font.kerning, wanted, {}, pair_of);
    return found != font.kerning.end() && pair_of(*found) == wanted ? found->amount : 0;
}

}  // namespace drawq::sprite::detail
