#include "text/outline_font.hpp"

#include FT_GLYPH_H
#include FT_OUTLINE_H
#include FT_STROKER_H

#include <algorithm>
#include <cmath>

namespace drawq::text::detail {
namespace {

/// FreeType counts positions in 64ths of a pixel, and scales in 65,536ths.
constexpr double pixel = 64;
constexpr double whole_scale = 65536;
/// No real glyph is larger than this at the largest size that a canvas asks for.
constexpr FT_Pos most_glyph_side = 8192;
constexpr std::size_t most_font_bytes = std::size_t{1} << 30;

using OwnedGlyph = std::unique_ptr<FT_GlyphRec, Freeing<FT_Done_Glyph>>;

/// Replaces a glyph with one that is `width` pixels fatter on each side.
bool fatten(FT_Library library, OwnedGlyph& glyph, float width) {
    FT_Stroker made = nullptr;
    if (FT_Stroker_New(library, &made) != 0) return false;
    const std::unique_ptr<FT_StrokerRec_, Freeing<FT_Stroker_Done>> stroker(made);
    FT_Stroker_Set(made, std::lround(width * pixel), FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
    FT_Glyph fat = glyph.get();
    if (FT_Glyph_StrokeBorder(&fat, made, /*inside=*/0, /*destroy=*/0) != 0) return false;
    glyph.reset(fat);
    return true;
}

FT_Outline& outline_of(const OwnedGlyph& glyph) {
    return reinterpret_cast<FT_OutlineGlyph>(glyph.get())->outline;
}

}  // namespace

Status OutlineFont::failure(Error error, std::string_view cause) const {
    return {error, name_ + ": " + std::string(cause)};
}

Result<std::shared_ptr<OutlineFont>> OutlineFont::open(std::string bytes, std::string_view name,
                                                       std::uint32_t index) {
    auto font = std::make_shared<OutlineFont>();
    font->name_ = name;
    font->bytes_ = std::move(bytes);
    const std::string& data = font->bytes_;
    if (data.size() > most_font_bytes) return font->failure(Error::limit_exceeded, "a font is at most 1 GiB");
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0)
        return font->failure(Error::missing_feature, "FreeType did not start");
    font->library_.reset(library);
    // The bits of FreeType's index above these choose a variation.
    if (index > 0xFFFF || FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(data.data()),
                                             static_cast<FT_Long>(data.size()), static_cast<FT_Long>(index),
                                             &font->face_) != 0) {
        return font->failure(Error::malformed_file, index == 0 ? "it is not a font, or is damaged"
                                                               : "it has no font " + std::to_string(index));
    }

    const std::unique_ptr<hb_blob_t, Freeing<hb_blob_destroy>> blob(hb_blob_create(
        data.data(), static_cast<unsigned>(data.size()), HB_MEMORY_MODE_READONLY, nullptr, nullptr));
    const std::unique_ptr<hb_face_t, Freeing<hb_face_destroy>> tables(hb_face_create(blob.get(), index));
    const FT_FaceRec& face = *font->face_;
    if (!FT_IS_SCALABLE(&face) || face.units_per_EM == 0 || hb_face_get_glyph_count(tables.get()) == 0) {
        return font->failure(Error::unsupported_file,
                             "only TrueType and OpenType fonts with outlines are read, and not from WOFF");
    }
    font->shaper_.reset(hb_font_create(tables.get()));
    hb_font_set_scale(font->shaper(), face.units_per_EM, face.units_per_EM);

    font->unit = 1 / static_cast<float>(face.units_per_EM);
    const auto ems = [&](FT_Pos units) { return static_cast<float>(units) * font->unit; };
    font->ascent = ems(face.ascender);
    font->line_height = ems(face.height);
    font->ink = {ems(face.bbox.xMin), -ems(face.bbox.yMax), ems(face.bbox.xMax), -ems(face.bbox.yMin)};
    hb_codepoint_t& space = font->space_glyph_;
    const bool has_space = hb_font_get_nominal_glyph(font->shaper(), U' ', &space) != 0;
    font->space = has_space ? ems(hb_font_get_glyph_h_advance(font->shaper(), space)) : 0.25F;
    return font;
}

bool OutlineFont::has(char32_t character) const {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(shaper(), character, &glyph) != 0;
}

bool OutlineFont::has_ink(std::uint32_t glyph) const {
    hb_glyph_extents_t extents{};
    return glyph != space_glyph_ && hb_font_get_glyph_extents(shaper(), glyph, &extents) != 0 &&
           extents.width != 0;
}

// Glyphs are not hinted, so a text has one shape and one width at every zoom.
Result<sprite::detail::Bitmap> OutlineFont::paint(std::uint32_t id, const sprite::detail::GlyphLook& look) {
    const auto broken = [&] {
        return failure(Error::malformed_file, "glyph " + std::to_string(id) + " is damaged");
    };
    FT_Glyph copy = nullptr;
    if (FT_Load_Glyph(face_, id, FT_LOAD_NO_SCALE) != 0 || face_->glyph->format != FT_GLYPH_FORMAT_OUTLINE ||
        FT_Get_Glyph(face_->glyph, &copy) != 0) {
        return broken();
    }
    OwnedGlyph glyph(copy);
    if (outline_of(glyph).n_points == 0) return sprite::detail::Bitmap{};
    const FT_Fixed scale = std::lround(double{look.size} * unit * pixel * whole_scale);
    const FT_Matrix to_pixels{scale, 0, 0, scale};
    FT_Outline_Transform(&outline_of(glyph), &to_pixels);
    FT_Outline_Translate(&outline_of(glyph), std::lround(look.shift.x * pixel),
                         -std::lround(look.shift.y * pixel));

    FT_BBox box{};
    const auto fits = [&] {
        FT_Glyph_Get_CBox(glyph.get(), FT_GLYPH_BBOX_PIXELS, &box);
        return std::max(box.xMax - box.xMin, box.yMax - box.yMin) <= most_glyph_side;
    };
    if (!fits() || (look.outline > 0 && !(fatten(library_.get(), glyph, look.outline) && fits())))
        return broken();
    const Size size{static_cast<std::int32_t>(box.xMax - box.xMin),
                    static_cast<std::int32_t>(box.yMax - box.yMin)};
    if (size.width == 0 || size.height == 0) return sprite::detail::Bitmap{};

    std::vector<unsigned char> levels(static_cast<std::size_t>(drawq::detail::area_of(size)));
    FT_Bitmap target{};
    target.rows = static_cast<unsigned>(size.height);
    target.width = static_cast<unsigned>(size.width);
    target.pitch = size.width;
    target.buffer = levels.data();
    target.num_grays = 256;
    target.pixel_mode = FT_PIXEL_MODE_GRAY;
    FT_Outline_Translate(&outline_of(glyph), -box.xMin * 64, -box.yMin * 64);
    if (FT_Outline_Get_Bitmap(library_.get(), &outline_of(glyph), &target) != 0) return broken();

    sprite::detail::Bitmap bitmap{{size, {}}, {static_cast<float>(box.xMin), static_cast<float>(-box.yMax)}};
    bitmap.image.pixels.reserve(levels.size());
    for (const unsigned char level : levels) bitmap.image.pixels.push_back({level, level, level, level});
    return bitmap;
}

}  // namespace drawq::text::detail
