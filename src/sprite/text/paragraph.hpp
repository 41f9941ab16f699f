// What a paragraph holds, and how a pen draws text.
//
// The glyphs of a bitmap font are sprites already. Those of an outline font or a distance field are baked at
// the size in pixels that they are shown at, and are then sprites too. A paragraph remembers the sprites of
// its last draw, so drawing it again at the same zoom looks nothing up.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "drawq/config.h"
#include "drawq/sprite/font.hpp"
#include "drawq/sprite/paragraph.hpp"
#include "drawq/sprite/style.hpp"
#include "sprite/baking/bakery.hpp"
#include "sprite/corners.hpp"

namespace drawq::sprite::detail {

class Pen;

/// All in pixels.
struct GlyphLook {
    float size;     ///< Of an em, or for a distance field of a texel.
    Vec2 shift;     ///< Of the glyph within its pixel, from 0 up to 1.
    float outline;  ///< How much fatter than the glyph it is on each side.
};

/// An outline font. It lets drawq::sprite do without the libraries that read one.
class GlyphPainter {
public:
    virtual ~GlyphPainter() = default;
    /// In white. The offset is from the glyph's origin on the baseline.
    virtual Result<Bitmap> paint(std::uint32_t glyph, const GlyphLook& look) = 0;
};

struct PlacedGlyph {
    /// Its offset is the glyph's place. A glyph of an outline font has nothing else here, and the place is
    /// that of its origin.
    Sprite sprite;
    Color color{};
    std::uint32_t painter = 0;
    std::uint32_t id = 0;
};

/// The sprites of a paragraph at one zoom. Their offsets are in pixels.
struct BakedGlyphs {
    std::shared_ptr<const void> era;  ///< Of the bakery, or null if there is nothing here.
    float zoom = 0;
    bool is_filtered = false;
    std::uint64_t page_versions = 0;  ///< Their sum, for a distance field.
    std::vector<PlacedGlyph> outlines;
    std::vector<PlacedGlyph> glyphs;
    std::vector<Bakery::Sheet*> sheets;
};

struct ParagraphData {
    explicit ParagraphData(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : glyphs(memory) {}

    /// Keeps the memory.
    DRAWQ_API void clear();
    /// Takes what distinguishes a distance field, and the pages.
    DRAWQ_API void use_font(const Font& font);
    /// `pen` is at the top of the line.
    DRAWQ_API Status add(const Font& font, const Glyph& glyph, Vec2 pen, Color color);

    std::pmr::vector<PlacedGlyph> glyphs;
    std::vector<std::shared_ptr<GlyphPainter>> painters;  ///< Empty unless the font is an outline font.
    float em = 1;
    DistanceField field = DistanceField::none;
    float distance_range = 0;
    std::vector<Texture> pages;
    float outline = 0;
    Color outline_color;

    Vec2 size;
    Vec2 box;                ///< A flip mirrors the text within this.
    Bounds ink = no_bounds;  ///< It holds all glyphs, without their outlines.
    std::string label;

    mutable BakedGlyphs baked;
};

/// Mirrors what lies in a box at the origin within that box.
Transform flipped_within(Vec2 size, Flip flip);
/// Holds all that the paragraph draws, but for a pixel or two of rounding.
Bounds extent_of_paragraph(const ParagraphData& paragraph, Flip flip);
/// The offset is from the top left corner of `area`.
Bitmap paint_from_field(const Image& page, const Rect& area, float distance_range, const GlyphLook& look);

void draw_paragraph(Pen& pen, const ParagraphData& paragraph, const Transform& transform, const Style& style);
/// `scratch` is only for its memory.
void draw_bitmap_text(Pen& pen, const Font& font, std::string_view text, const Transform& transform,
                      const Style& style, ParagraphData& scratch);

}  // namespace drawq::sprite::detail
