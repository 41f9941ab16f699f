// One .ttf or .otf font. HarfBuzz shapes with it and FreeType paints its glyphs; both read the same bytes.
#pragma once

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

#include <memory>
#include <string>

#include "sprite/text/paragraph.hpp"

namespace drawq::text::detail {

template <auto Free>
struct Freeing {
    void operator()(auto* object) const { Free(object); }
};

/// Lengths are in ems, and y points down.
class OutlineFont final : public sprite::detail::GlyphPainter {
public:
    static Result<std::shared_ptr<OutlineFont>> open(std::string bytes, std::string_view name,
                                                     std::uint32_t index);

    Result<sprite::detail::Bitmap> paint(std::uint32_t glyph, const sprite::detail::GlyphLook& look) override;

    [[nodiscard]] bool has(char32_t character) const;
    [[nodiscard]] bool has_ink(std::uint32_t glyph) const;
    /// Its positions are in `unit`s.
    [[nodiscard]] hb_font_t* shaper() const { return shaper_.get(); }

    float unit = 0;
    float ascent = 0;
    float line_height = 0;
    float space = 0;
    Bounds ink;  ///< It holds any glyph, from that glyph's origin.

private:
    [[nodiscard]] Status failure(Error error, std::string_view cause) const;

    std::string name_;
    std::string bytes_;
    // A library of its own lets different fonts be used on different threads. It frees the face.
    std::unique_ptr<FT_LibraryRec_, Freeing<FT_Done_FreeType>> library_;
    FT_Face face_ = nullptr;
    hb_codepoint_t space_glyph_ = 0;
    std::unique_ptr<hb_font_t, Freeing<hb_font_destroy>> shaper_;
};

}  // namespace drawq::text::detail
