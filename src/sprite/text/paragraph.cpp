#include "sprite/text/paragraph.hpp"

#include <utility>

namespace drawq::sprite {
namespace detail {

const ParagraphData* data_of(const Paragraph& paragraph) {
    return paragraph.data_.get();
}

ParagraphData& rewrite(Paragraph& paragraph) {
    if (paragraph.data_.use_count() != 1) paragraph.data_ = std::make_shared<ParagraphData>();
    paragraph.data_->clear();
    return *paragraph.data_;
}

void ParagraphData::clear() {
    glyphs.clear();
    painters.clear();
    pages.clear();
    label.clear();
    em = 1;
    field = DistanceField::none;
    outline = 0;
    size = box = {};
    ink = no_bounds;
    baked.era = nullptr;
}

void ParagraphData::use_font(const Font& font) {
    field = font.field;
    distance_range = font.distance_range;
    if (field != DistanceField::none) pages = font.pages;
}

Status ParagraphData::add(const Font& font, const Glyph& glyph, Vec2 pen, Color color) {
    if (glyph.area.width <= 0 || glyph.area.height <= 0) return {};
    if (glyph.page >= font.pages.size()) [[unlikely]] {
        return {Error::invalid_argument,
                "a glyph is on page " + std::to_string(glyph.page) + ", for which the font has no texture"};
    }
    const Vec2 corner = pen + glyph.offset;
    glyphs.push_back({{font.pages[glyph.page], {.area = glyph.area, .offset = corner}}, color});
    ink = joined(ink, {corner.x, corner.y, corner.x + static_cast<float>(glyph.area.width),
                       corner.y + static_cast<float>(glyph.area.height)});
    return {};
}

Transform flipped_within(Vec2 size, Flip flip) {
    if (flip.diagonal) std::swap(size.x, size.y);
    Transform mirror{
        {flip.x ? -1.0F : 1.0F, 0}, {0, flip.y ? -1.0F : 1.0F}, {flip.x ? size.x : 0, flip.y ? size.y : 0}};
    if (flip.diagonal) std::swap(mirror.x_axis, mirror.y_axis);
    return mirror;
}

Bounds extent_of_paragraph(const ParagraphData& paragraph, Flip flip) {
    const Lanes edges = Lanes::load(&paragraph.ink) + Lanes(-1, -1, 1, 1) * Lanes(paragraph.outline);
    return bounds_of(WideTransform(flipped_within(paragraph.box, flip)) * corners_of(edges));
}

}  // namespace detail

Vec2 Paragraph::size() const {
    return data_ != nullptr ? data_->size : Vec2{};
}

}  // namespace drawq::sprite
