// From a paragraph to sprites.
#include <algorithm>
#include <cmath>

#include "sprite/pen.hpp"
#include "sprite/text/paragraph.hpp"

namespace drawq::sprite::detail {
namespace {

/// A glyph that is shown larger is baked at this size and magnified.
constexpr float most_baked_pixels = 1024;
/// Smaller glyphs are baked at four places within a pixel, which keeps their spacing even.
constexpr float least_pixels_on_the_grid = 48;
/// Baking may move a glyph's edge by this many pixels, with the rounding of its place and size.
constexpr float baking_error = 3;

void draw_glyphs(Pen& pen, std::span<const PlacedGlyph> glyphs, const Transform& transform, Style style) {
    const Color tint = style.color;
    Color last;
    for (const PlacedGlyph& glyph : glyphs) {
        if (glyph.color != last) style.color = modulated(last = glyph.color, tint);
        const Sprite& sprite = glyph.sprite;
        if (pen.try_sprite(sprite, transform, style)) continue;
        pen.draw_sprite({sprite.texture, sprite.frame.area, false},
                        pen.on_surface(outline_of(sprite.frame, {}), transform), style);
    }
}

/// Keeps seven bits, so that a text that grows and shrinks comes back to sizes that are baked already.
float rounded_size(float size) {
    return std::bit_cast<float>((std::bit_cast<std::uint32_t>(size) + 0x10000U) & ~0x1FFFFU);
}

/// What the size of a paragraph's glyphs is judged by, in its own units.
float glyph_size_of(const ParagraphData& paragraph) {
    if (paragraph.field == DistanceField::none) return paragraph.em + paragraph.outline;
    std::int32_t longest = 1;
    for (const PlacedGlyph& glyph : paragraph.glyphs)
        longest = std::max({longest, glyph.sprite.frame.area.width, glyph.sprite.frame.area.height});
    return static_cast<float>(longest);
}

Result<Bakery::Baked> bake_glyph(Bakery& bakery, const ParagraphData& paragraph, const PlacedGlyph& glyph,
                                 const GlyphLook& look) {
    Bakery::Key key{Bakery::Kind::outline_glyph,
                    0,
                    {static_cast<std::int32_t>(glyph.id)},
                    {look.size, look.shift.x, look.shift.y, look.outline}};
    if (paragraph.field == DistanceField::none) {
        const std::shared_ptr<GlyphPainter>& painter = paragraph.painters[glyph.painter];
        key.source = reinterpret_cast<std::uintptr_t>(painter.get());
        return bakery.get(key, painter, [&] { return painter->paint(glyph.id, look); });
    }
    const Texture page = glyph.sprite.texture;
    key = {Bakery::Kind::field_glyph, bakery.version_of(page), glyph.sprite.frame.area, key.settings};
    key.settings.back() = paragraph.distance_range;
    if (!bakery.can_read(page, key.part) ||
        !(paragraph.distance_range > 0 && paragraph.distance_range < 1e6F)) {
        return Status(Error::invalid_argument,
                      "a distance field needs a range, and glyphs within pages that were made with pixels");
    }
    return bakery.get(key, nullptr, [&]() -> Result<Bitmap> {
        const Result<const Image*> pixels = bakery.pixels_of(page);
        if (!pixels.ok()) return pixels.status();
        return paint_from_field(**pixels, key.part, paragraph.distance_range, look);
    });
}

/// Fills `sprites` with the glyphs, or with their outlines if those have a width.
Status bake_glyphs(Bakery& bakery, const ParagraphData& paragraph, float outline, float steps,
                   std::vector<PlacedGlyph>& sprites) {
    BakedGlyphs& baked = paragraph.baked;
    // The glyphs of an outline font stand on one baseline, which is sharpest between two rows of pixels.
    const float steps_down = paragraph.field == DistanceField::none ? 1 : steps;
    GlyphLook look{rounded_size(paragraph.em * baked.zoom), {}, rounded_size(outline * baked.zoom)};
    for (const PlacedGlyph& glyph : paragraph.glyphs) {
        const Vec2 exact = glyph.sprite.frame.offset * baked.zoom;
        const Vec2 place{std::floor(exact.x * steps + 0.5F) / steps,
                         std::floor(exact.y * steps_down + 0.5F) / steps_down};
        const Vec2 pixel{std::floor(place.x), std::floor(place.y)};
        look.shift = place - pixel;
        if (!std::isfinite(look.shift.x + look.shift.y)) continue;
        const Result<Bakery::Baked> picture = bake_glyph(bakery, paragraph, glyph, look);
        if (!picture.ok()) return picture.status();
        Sprite sprite = picture->sprite;
        Rect& area = sprite.frame.area;
        if (area.width == 0 || area.height == 0) continue;
        sprite.frame.offset += pixel;
        // With the clear texels around it, the filter smooths the glyph's outermost edges too.
        if (baked.is_filtered) {
            area = {area.x - 1, area.y - 1, area.width + 2, area.height + 2};
            sprite.frame.offset -= {1, 1};
        }
        const Color rim = modulated(paragraph.outline_color, {.a = glyph.color.a});
        sprites.push_back({sprite, outline > 0 ? rim : glyph.color});
        if (std::ranges::find(baked.sheets, picture->sheet) == baked.sheets.end())
            baked.sheets.push_back(picture->sheet);
    }
    return {};
}

Status bake(Bakery& bakery, const ParagraphData& paragraph, float zoom, bool is_filtered, float steps) {
    BakedGlyphs& baked = paragraph.baked;
    std::uint64_t page_versions = 0;
    for (const Texture page : paragraph.pages) page_versions += bakery.version_of(page);
    if (baked.era == bakery.era() && baked.zoom == zoom && baked.is_filtered == is_filtered &&
        baked.page_versions == page_versions) {
        for (Bakery::Sheet* sheet : baked.sheets) bakery.use(*sheet);
        return {};
    }
    baked.era = nullptr;
    baked.zoom = zoom;
    baked.is_filtered = is_filtered;
    baked.page_versions = page_versions;
    baked.outlines.clear();
    baked.glyphs.clear();
    baked.sheets.clear();
    Status status = bake_glyphs(bakery, paragraph, 0, steps, baked.glyphs);
    if (status.ok() && paragraph.outline > 0)
        status = bake_glyphs(bakery, paragraph, paragraph.outline, steps, baked.outlines);
    if (status.ok()) baked.era = bakery.era();
    return status;
}

/// If a transform takes whole pixels to whole pixels, but for rounding and its origin, makes it do so
/// exactly.
bool put_on_grid(Transform& transform) {
    const auto whole = [](Vec2 v) { return Vec2{std::floor(v.x + 0.5F), std::floor(v.y + 0.5F)}; };
    const Transform exact{whole(transform.x_axis), whole(transform.y_axis), whole(transform.origin)};
    const Vec2 across = transform.x_axis - exact.x_axis;
    const Vec2 down = transform.y_axis - exact.y_axis;
    if (dot(across, across) + dot(down, down) > 1e-9F || dot(exact.x_axis, exact.x_axis) != 1 ||
        dot(exact.y_axis, exact.y_axis) != 1) {
        return false;
    }
    transform = exact;
    return true;
}

void draw_baked(Pen& pen, const ParagraphData& paragraph, const Transform& to_pixels, Style style) {
    const float glyph_size = glyph_size_of(paragraph);
    const float zoom = std::min(std::max(length(to_pixels.x_axis), length(to_pixels.y_axis)),
                                most_baked_pixels / glyph_size);
    if (!(zoom > 0)) {
        pen.list.culled += paragraph.glyphs.size();
        return;
    }
    Transform rest{to_pixels.x_axis / zoom, to_pixels.y_axis / zoom, to_pixels.origin};
    const bool is_on_grid = put_on_grid(rest);
    Bakery* const bakery = pen.bakery();
    if (bakery == nullptr) return;
    const float steps = glyph_size * zoom < least_pixels_on_the_grid ? 4 : 1;
    if (Status status = bake(*bakery, paragraph, zoom, !is_on_grid, steps); !status.ok())
        return pen.fail(std::move(status));

    // On the grid both filters give the same pixels, so the one in use saves a call.
    style.filter = is_on_grid ? pen.last_filter() : Filter::linear;
    style.wrap = Wrap::clamp;
    const Transform camera = pen.camera();
    pen.set_camera({});
    draw_glyphs(pen, paragraph.baked.outlines, rest, style);
    draw_glyphs(pen, paragraph.baked.glyphs, rest, style);
    pen.set_camera(camera);
}

}  // namespace

void draw_paragraph(Pen& pen, const ParagraphData& paragraph, const Transform& transform,
                    const Style& style) {
    if (paragraph.glyphs.empty()) return;
    const Transform placed =
        style.flip == Flip{} ? transform : transform * flipped_within(paragraph.box, style.flip);
    Style each = style;
    each.flip = {};
    if (style.label.empty()) each.label = paragraph.label;

    const Lanes outward(-1, -1, 1, 1);
    const Bounds pixels = bounds_of(
        pen.on_surface(corners_of(Lanes::load(&paragraph.ink) + outward * Lanes(paragraph.outline)), placed));
    const Lanes reach = Lanes::load(&pixels) + outward * Lanes(baking_error);
    const bool is_bitmap = paragraph.painters.empty() && paragraph.field == DistanceField::none;
    if (is_bitmap) {
        draw_glyphs(pen, paragraph.glyphs, placed, each);
    } else if (is_empty(pixels) ||
               ((style.effect == nullptr || !style.effect->moves_vertices) &&
                is_empty(intersection({reach[0], reach[1], reach[2], reach[3]}, pen.visible())))) {
        pen.list.culled += paragraph.glyphs.size();
    } else {
        draw_baked(pen, paragraph, pen.camera() * placed, each);
    }
}

}  // namespace drawq::sprite::detail
