// From a block's characters to runs, and from runs to glyphs.
#include <algorithm>

#include "sprite/text/characters.hpp"
#include "text/typesetter.hpp"

namespace drawq::text::detail {
namespace {

/// Hebrew starts here. No character before it goes from right to left.
constexpr char32_t first_right_to_left = 0x590;

bool has_direction_of_its_own(FriBidiCharType type) {
    return FRIBIDI_IS_RTL(type) || FRIBIDI_IS_ARABIC(type) || FRIBIDI_IS_EXPLICIT(type) ||
           FRIBIDI_IS_ISOLATE(type);
}

bool is_mark(hb_unicode_funcs_t* unicode, char32_t code) {
    const hb_unicode_general_category_t category = hb_unicode_general_category(unicode, code);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

}  // namespace

Status Typesetter::find_directions() {
    if (std::ranges::all_of(codes_, [](char32_t code) { return code < first_right_to_left; })) return {};
    const auto count = static_cast<FriBidiStrIndex>(codes_.size());
    types_.resize(codes_.size());
    fribidi_get_bidi_types(codes_.data(), count, types_.data());
    if (std::ranges::none_of(types_, has_direction_of_its_own)) return {};

    brackets_.resize(codes_.size());
    levels_.resize(codes_.size());
    fribidi_get_bracket_types(codes_.data(), count, types_.data(), brackets_.data());
    FriBidiParType direction = FRIBIDI_PAR_ON;
    if (fribidi_get_par_embedding_levels_ex(types_.data(), brackets_.data(), count, &direction,
                                            levels_.data()) == 0)
        return {Error::limit_exceeded, "there is no memory to find the directions of a text"};
    for (std::size_t i = 0; i < codes_.size(); ++i) characters_[i].level = levels_[i];
    return {};
}

// Digits, blanks and punctuation have no script of their own. They take that of the letters before them, or
// at the start of the block that of the first letter.
void Typesetter::find_scripts_and_fonts() {
    if (fonts.bitmap) return;
    hb_unicode_funcs_t* const unicode = hb_unicode_funcs_get_default();
    hb_script_t script = HB_SCRIPT_COMMON;
    for (std::size_t i = 0; i < codes_.size(); ++i) {
        const char32_t code = codes_[i];
        const hb_script_t own = hb_unicode_script(unicode, code);
        if (own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED && own != HB_SCRIPT_UNKNOWN) {
            for (std::size_t before = 0; script == HB_SCRIPT_COMMON && before < i; ++before)
                characters_[before].script = own;
            script = own;
        }
        characters_[i].script = script;
        if (fonts.outlines.size() == 1) continue;

        // An accent or a joiner works only within the run of its letter.
        const std::uint32_t last = i > 0 ? characters_[i - 1].font : 0;
        const bool stays =
            sprite::detail::is_invisible(code) || (is_mark(unicode, code) && fonts.outlines[last]->has(code));
        const auto first =
            std::ranges::find_if(fonts.outlines, [&](const auto& font) { return font->has(code); });
        characters_[i].font = stays ? last
                              : first == fonts.outlines.end()
                                  ? 0
                                  : static_cast<std::uint32_t>(first - fonts.outlines.begin());
    }
}

void Typesetter::shape(std::size_t first, std::size_t last) {
    runs_.clear();
    FriBidiLevel highest = 0;
    for (std::size_t i = first; i < last; ++i) {
        const Character& now = characters_[i];
        const Character& before = characters_[i == first ? i : i - 1];
        if (i == first || now.level != before.level || now.script != before.script || now.font != before.font)
            runs_.push_back({i, i, now.level});
        ++runs_.back().last;
        highest = std::max(highest, now.level);
    }
    // Rule L2 of Unicode's bidirectional algorithm.
    for (FriBidiLevel level = highest; level > 0; --level) {
        const auto is_within = [&](const Run& run) { return run.level >= level; };
        for (auto end = runs_.begin(); end != runs_.end();) {
            const auto start = std::find_if(end, runs_.end(), is_within);
            end = std::find_if_not(start, runs_.end(), is_within);
            std::reverse(start, end);
        }
    }
    glyphs_.clear();
    for (const Run& run : runs_) fonts.bitmap ? shape_bitmaps(run) : shape_outlines(run, first, last);
}

void Typesetter::shape_outlines(const Run& run, std::size_t line_first, std::size_t line_last) {
    const Character& leader = characters_[run.first];
    const OutlineFont& font = *fonts.outlines[leader.font];
    hb_buffer_t* const buffer = buffer_.get();
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_direction(buffer, run.level % 2 != 0 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, leader.script);
    hb_buffer_add_codepoints(buffer, &codes_[line_first], static_cast<int>(line_last - line_first),
                             static_cast<unsigned>(run.first - line_first),
                             static_cast<int>(run.last - run.first));
    hb_shape(font.shaper(), buffer, nullptr, 0);

    unsigned count = 0;
    const hb_glyph_info_t* const infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t* const positions = hb_buffer_get_glyph_positions(buffer, nullptr);
    const auto units = [&](hb_position_t value) {
        return static_cast<float>(value) * font.unit * format_->size;
    };
    for (unsigned i = 0; i < count; ++i) {
        const std::size_t character = line_first + infos[i].cluster;
        ShapedGlyph glyph{character,
                          units(positions[i].x_advance),
                          {units(positions[i].x_offset), -units(positions[i].y_offset)},
                          infos[i].codepoint};
        // Glyph 0 is the box that stands for what a font lacks. A blank or a control must never show it.
        const float spaces = sprite::detail::blank_width(codes_[character]);
        const bool has_no_ink = spaces > 0 || sprite::detail::is_invisible(codes_[character]);
        if (has_no_ink && glyph.id == 0) glyph.advance = spaces * space_;
        // An accent on a blank counts as that character too, so only the font can tell.
        glyph.has_ink = !has_no_ink || (glyph.id != 0 && font.has_ink(glyph.id));
        glyphs_.push_back(glyph);
    }
}

void Typesetter::shape_bitmaps(const Run& run) {
    const sprite::Font& font = *fonts.bitmap;
    const bool is_reversed = run.level % 2 != 0;
    const sprite::Glyph* previous = nullptr;
    for (std::size_t i = run.first; i < run.last; ++i) {
        const std::size_t character = is_reversed ? run.first + run.last - 1 - i : i;
        FriBidiChar code = codes_[character];
        if (is_reversed) fribidi_get_mirror_char(code, &code);
        const auto [glyph, advance] =
            code == U'\t' ? sprite::detail::BitmapStep{} : sprite::detail::step_for(font, code);
        const float kerning = glyph != nullptr && previous != nullptr
                                  ? sprite::detail::kerning_between(font, *previous, *glyph)
                                  : 0;
        glyphs_.push_back({character, kerning + advance, {kerning, 0}, 0, glyph, glyph != nullptr});
        if (glyph != nullptr || advance != 0 || code == U'\t') previous = glyph;
    }
}

}  // namespace drawq::text::detail
