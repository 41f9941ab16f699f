// From a text to blocks, from blocks to lines, and from lines to a paragraph.
#include "text/typesetter.hpp"

#include <linebreak.h>

#include <algorithm>
#include <cmath>

#include "sprite/text/characters.hpp"

namespace drawq::text::detail {
namespace {

constexpr char32_t soft_hyphen = 0xAD;
constexpr char32_t zero_width_space = 0x200B;
constexpr std::size_t most_label_bytes = 256;

Status check_format(std::string_view text, const Format& format, const Fonts& fonts) {
    const auto invalid = [](const char* cause) { return Status(Error::invalid_argument, cause); };
    if (text.size() > max_text_bytes) return {Error::limit_exceeded, "a text has at most 16 MiB"};
    if (!(format.size > 0)) return invalid("a font's size must be above 0");
    if (!(format.outline >= 0)) return invalid("the width of a text's outline must be 0 or more");
    if (std::max(format.size, format.outline) > max_font_size)
        return {Error::limit_exceeded, "a font's size and its outline are at most 4,096"};
    if (format.wrap_width && !(*format.wrap_width >= 0 && std::isfinite(*format.wrap_width)))
        return invalid("the width that a text wraps at must be finite, and 0 or more");
    if (!std::isfinite(format.line_spacing)) return invalid("the spacing of lines must be finite");
    if (format.outline > 0 && fonts.bitmap && fonts.bitmap->field == sprite::DistanceField::none)
        return invalid("only an outline font or a distance field can be given an outline");
    for (const ColorRun& run : format.colors) {
        if (run.first > run.last || run.last > text.size())
            return invalid("a run of colour lies outside its text");
    }
    return {};
}

void find_breaks(const std::vector<std::uint32_t>& codes, std::vector<char>& breaks) {
    // libunibreak builds an index of its tables, which never changes afterwards.
    [[maybe_unused]] static const bool is_ready = (init_linebreak(), true);
    breaks.resize(codes.size());
    set_linebreaks_utf32(codes.data(), codes.size(), nullptr, breaks.data());
}

}  // namespace

Status Typesetter::lay_out(std::string_view text, const Format& format, sprite::detail::ParagraphData& out) {
    if (Status status = check_format(text, format, fonts); !status.ok() || text.empty()) return status;
    format_ = &format;
    out_ = &out;
    out.label = text.substr(0, most_label_bytes);
    out.outline = format.outline;
    out.outline_color = format.outline_color;
    if (fonts.bitmap) {
        out.use_font(*fonts.bitmap);
        space_ = sprite::detail::space_of(*fonts.bitmap);
        line_height_ = fonts.bitmap->line_height * format.line_spacing;
    } else {
        out.painters.assign(fonts.outlines.begin(), fonts.outlines.end());
        out.em = format.size;
        space_ = fonts.outlines[0]->space * format.size;
        line_height_ = fonts.outlines[0]->line_height * format.size * format.line_spacing;
    }
    colors_.assign(format.colors.empty() ? 0 : text.size(), {});
    for (const ColorRun& run : format.colors)
        std::fill_n(colors_.data() + run.first, run.last - run.first, run.color);

    lines_.clear();
    std::string_view rest = text;
    for (bool has_more = true; has_more;) {
        codes_.clear();
        characters_.clear();
        has_more = false;
        while (!rest.empty() && !has_more) {
            const std::size_t byte = text.size() - rest.size();
            const char32_t code = sprite::detail::take_character(rest);
            has_more = sprite::detail::is_line_break(code);
            if (has_more) continue;
            codes_.push_back(code);
            characters_.push_back({byte});
        }
        if (Status status = set_block(); !status.ok()) return status;
    }
    align_lines();
    return {};
}

bool Typesetter::hangs(std::size_t character) const {
    const char32_t code = codes_[character];
    const bool joins_words = code == 0xA0 || code == 0x2007 || code == 0x202F;
    return code == U'\t' || (sprite::detail::blank_width(code) > 0 && !joins_words) ||
           code == zero_width_space;
}

float Typesetter::pen_after(float pen, std::size_t character, float advance) const {
    return codes_[character] == U'\t' ? sprite::detail::next_tab_stop(pen, space_) : pen + advance;
}

std::size_t Typesetter::find_break(std::size_t first, float width) const {
    // A text must fit the width that it was measured to have, in whatever order its advances are added up.
    const float limit = width * (1 + 1e-5F);
    std::size_t between_words = first;
    std::size_t between_glyphs = first;
    float pen = 0;
    for (std::size_t i = first; i < codes_.size(); ++i) {
        if (i > first && characters_[i].starts_glyph) {
            // A character with no width, such as an accent, stays with the letter before it.
            if (characters_[i].advance != 0 || (hangs(i - 1) && !hangs(i))) between_glyphs = i;
            if (breaks_[i - 1] != LINEBREAK_NOBREAK && codes_[i - 1] != soft_hyphen && !hangs(i))
                between_words = i;
        }
        pen = pen_after(pen, i, characters_[i].advance);
        if (pen > limit && !hangs(i) && between_glyphs != first)
            return between_words != first ? between_words : between_glyphs;
    }
    return codes_.size();
}

Status Typesetter::set_block() {
    if (Status status = find_directions(); !status.ok()) return status;
    find_scripts_and_fonts();
    shape(0, codes_.size());
    if (!format_->wrap_width) return add_line();
    float whole = 0;
    for (const ShapedGlyph& glyph : glyphs_) {
        characters_[glyph.character].starts_glyph = true;
        characters_[glyph.character].advance += glyph.advance;
        whole = pen_after(whole, glyph.character, glyph.advance);
    }
    if (whole <= *format_->wrap_width) return add_line();

    find_breaks(codes_, breaks_);
    for (std::size_t first = 0, next = 0; first < codes_.size(); first = next) {
        std::size_t last = next = find_break(first, *format_->wrap_width);
        while (last > first && hangs(last - 1)) --last;
        shape(first, last);
        if (Status status = add_line(); !status.ok()) return status;
    }
    return {};
}

Status Typesetter::add_line() {
    sprite::Vec2 pen{0, static_cast<float>(lines_.size()) * line_height_};
    for (const ShapedGlyph& glyph : glyphs_) {
        const Character& character = characters_[glyph.character];
        const Color color = colors_.empty() ? Color{} : colors_[character.byte];
        sprite::Vec2 place = pen + glyph.offset;
        pen.x = pen_after(pen.x, glyph.character, glyph.advance);
        if (!glyph.has_ink) continue;
        if (fonts.bitmap) {
            if (Status status = out_->add(*fonts.bitmap, *glyph.picture, place, color); !status.ok())
                return status;
            continue;
        }
        place.y += fonts.outlines[0]->ascent * format_->size;
        out_->glyphs.push_back({{.frame = {.offset = place}}, color, character.font, glyph.id});
        const Bounds& ink = fonts.outlines[character.font]->ink;
        const float em = format_->size;
        out_->ink = sprite::detail::joined(out_->ink, {place.x + ink.left * em, place.y + ink.top * em,
                                                       place.x + ink.right * em, place.y + ink.bottom * em});
    }
    lines_.push_back({out_->glyphs.size(), pen.x});
    out_->size = {std::max(out_->size.x, pen.x), pen.y + line_height_};
    return {};
}

void Typesetter::align_lines() {
    out_->box = {format_->wrap_width.value_or(out_->size.x), out_->size.y};
    if (format_->align == Align::left) return;
    const Bounds ink = out_->ink;
    std::size_t next = 0;
    for (const Line& line : lines_) {
        const float shift = (out_->box.x - line.width) * (format_->align == Align::center ? 0.5F : 1);
        if (next < line.end)
            out_->ink =
                sprite::detail::joined(out_->ink, {ink.left + shift, ink.top, ink.right + shift, ink.bottom});
        for (; next < line.end; ++next) out_->glyphs[next].sprite.frame.offset.x += shift;
    }
}

}  // namespace drawq::text::detail
