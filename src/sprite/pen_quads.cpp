// The draws that need more than the usual record: effects, clipped turned sprites, triangles, quads that
// reach far, and everything on a back end that takes vertices.
#include "sprite/far_quads.hpp"
#include "sprite/pen.hpp"

namespace drawq::sprite::detail {
namespace {

Shorts shorts_of(const Bounds& whole_pixels) {
    return to_shorts(Lanes::load(&whole_pixels));
}

/// An upright sprite keeps the pixels that it covers, so neighbours still meet.
Corners snapped(const Corners& corners) {
    if (!(is_upright(corners) || is_on_its_side(corners)) || !is_within(corners, farthest_corner))
        return corners;
    return {ceil(corners.x - Lanes(0.5F)), ceil(corners.y - Lanes(0.5F))};
}

float area_of(const Quad& quad) {
    const auto triangle = [](Vec2 a, Vec2 b, Vec2 c) {
        return std::abs((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
    };
    return triangle(quad[0].position, quad[1].position, quad[2].position) +
           triangle(quad[2].position, quad[1].position, quad[3].position);
}

}  // namespace

Style Pen::for_texture(Texture texture, Style style) const {
    if (style.filter == Filter::mipmap) style.filter = Filter::linear;  // Only sprites have reduced copies.
    if (is_white(texture)) {
        style.filter = Filter::nearest;
        style.wrap = Wrap::clamp;
    }
    return style;
}

void Pen::draw_sprite(const Source& given, const Corners& exact, const Style& given_style) {
    if (add_to_run(given, exact, given_style)) return;
    if (given_style.filter == Filter::mipmap) return draw_reduced(given, exact, given_style);
    const Corners pixels = setup_.snaps ? snapped(exact) : exact;
    const Style style = for_texture(given.texture, given_style);
    const bool is_solid = is_white(given.texture);
    // An effect may use the texture coordinate of a solid sprite, so that keeps its area.
    const Source source{given.texture, is_solid && style.effect == nullptr ? white_texel : given.area,
                        given.rotated};
    if (reads_records(style)) {
        Placement placed{};
        const Lanes area = Lanes::load_ints(&source.area);
        const Fit fit = place_sprite(in_texel_order(pixels, source.rotated), area,
                                     style.filter == Filter::nearest, window_, placed);
        if (fit == Fit::outside) return count_culled_quad();
        const Lanes edges = edges_of(area);
        const Lanes most = style.wrap == Wrap::clamp
                               ? picture_of(is_solid ? setup_.white : source.texture).size
                               : Lanes(0xFFFF);
        if (fit != Fit::unusual && (at_most(Lanes(0), edges) & at_most(edges, most)) == all_lanes) {
            return draw_record(source, placed, fit, style);
        }
    }
    draw_quad(source.texture,
              quad_of(pixels, texels_of(source.area, source.rotated), limits_of(source.area), style.color),
              style);
}

void Pen::draw_record(const Source& source, const Placement& placed, Fit fit, const Style& style) {
    const bool is_solid = is_white(source.texture);
    const UsedPicture picture = picture_of(is_solid ? setup_.white : source.texture);
    // An effect may sample anywhere, so only the canvas's own shaders know that a filter changes nothing.
    const bool needs_no_filter = setup_.slow_pixels && style.filter == Filter::linear &&
                                 style.effect == nullptr && (placed.flags & flag::aligned) != 0;
    const Filter filter = choose_filter(style.filter, is_solid || needs_no_filter, placed.pixels);
    const DrawState& state = open_run(picture, style, filter, true);

    const bool is_upright = (placed.flags & flag::form) == 0;
    const bool has_added = style.added != Color{0, 0, 0, 0};
    const bool has_extras = fit == Fit::across_clip || style.effect != nullptr || (has_added && !is_upright);
    Record record;
    placed.store(record, edges_of(source.area) + (state.is_paged ? picture.corner : Lanes(0)), style.color,
                 open_.flags | picture.number_flags | (has_extras ? flag::has_extras : 0));
    if (is_upright) std::memcpy(&record.shape[6], &style.added, sizeof style.added);
    list.append(record);
    list.pixels += placed.pixels;
    if (has_extras) add_extras(picture, style);
    if (has_extras || has_added) list.needs_general_shader |= style.effect == nullptr && !is_mask(mask_);
}

void Pen::add_extras(const UsedPicture& picture, const Style& style) {
    SpriteList::Run& run = list.runs.back();
    const Lanes place = edges_of(picture.corner.pick<0, 1, 0, 1>(picture.size));
    const bool maps_picture = run.state.is_paged && style.effect != nullptr;
    list.append(Extras{.values = style.values,
                       .cut = shorts_of(clip_.visible),
                       .added = style.added,
                       .picture = maps_picture ? to_shorts(place) : Shorts{}});
    ++run.extensions;
}

void Pen::draw_quad(Texture texture, const Quad& quad, const Style& style) {
    const Corners pixels = gathered(quad, &QuadVertex::position);
    const Bounds extent = bounds_of(pixels);
    const bool is_records = reads_records(style);
    const bool may_be_anywhere = !is_records && style.effect != nullptr && style.effect->moves_vertices;
    if (!is_finite(pixels) ||
        is_empty(may_be_anywhere ? clip_.visible : intersection(extent, clip_.visible))) {
        return count_culled_quad();
    }
    const auto add = [&](const Quad& piece) {
        is_records ? add_mapped_record(texture, piece, style) : add_vertices(texture, piece, style);
    };
    if (may_be_anywhere || is_within(pixels, farthest_corner)) return add(quad);
    const OneDraw pieces(*this);
    cut_far_quad(quad, surface_, cut_quads_);
    for (const Quad& piece : cut_quads_) add(piece);
}

void Pen::add_vertices(Texture texture, Quad quad, const Style& style) {
    if (style.added != Color{0, 0, 0, 0} || style.values != Style{}.values) {
        return fail(
            {Error::missing_feature,
             "an added colour or values need records, and this draw's back end or shader takes vertices"});
    }
    const Texture handle = texture == Texture::none ? setup_.white : texture;
    open_run(handle == Texture::none ? UsedPicture{} : picture_of(handle), style, style.filter, false);
    if (style.filter == Filter::nearest) break_ties(quad);
    if (style.wrap != Wrap::clamp) {
        for (QuadVertex& vertex : quad) vertex.edges = {};
    }
    list.append(quad);
    list.pixels += area_of(quad);
}

void Pen::add_mapped_record(Texture texture, const Quad& quad, const Style& style) {
    const bool is_solid = is_white(texture);
    const UsedPicture picture = picture_of(is_solid ? setup_.white : texture);
    // An interface draws its solid shapes with the centre of one white texel, which needs no filter either.
    const Vec2 first = quad[0].texel;
    const bool is_one_texel = first == quad[1].texel && first == quad[2].texel &&
                              first.x - std::floor(first.x) == 0.5F && first.y - std::floor(first.y) == 0.5F;
    const bool needs_no_filter =
        is_one_texel && setup_.slow_pixels && style.filter == Filter::linear && style.effect == nullptr;
    const DrawState& state = open_run(
        picture, style, choose_filter(style.filter, is_solid || needs_no_filter, area_of(quad)), true);
    const Lanes corner = state.is_paged ? picture.corner : Lanes(0);

    // A texture of its own would clamp at its edges. In a page, the limits have to.
    const Bounds given = bounds_of(quad[0].edges);
    const Lanes whole = Lanes(0).pick<0, 0, 0, 1>(picture.size);
    const Lanes limits =
        is_empty(given) ? whole
                        : min(max(Lanes::load(&given), Lanes(0, 0, 1, 1)), picture.size - Lanes(1, 1, 0, 0));

    const Corners pixels = gathered(quad, &QuadVertex::position);
    const bool has_extras = style.effect != nullptr;
    Record record;
    Placement{pixels.x, pixels.y, flag::mapped, 0}.store(
        record, limits + corner, quad[0].color,
        open_.flags | picture.number_flags | (has_extras ? flag::has_extras : 0));
    const auto texel = [&](std::size_t i) {
        return Vec2{quad[i].texel.x + corner[0], quad[i].texel.y + corner[1]};
    };
    list.append(record);
    list.append(Mapping{.texel_1 = texel(1),
                        .texel_2 = texel(2),
                        .cut = shorts_of(clip_.visible),
                        .added = style.added,
                        .color_1 = quad[1].color,
                        .texel_0 = texel(0),
                        .color_2 = quad[2].color});
    ++list.runs.back().extensions;
    if (has_extras) add_extras(picture, style);
    list.pixels += area_of(quad);
    list.needs_general_shader |= style.effect == nullptr && !is_mask(mask_);
}

}  // namespace drawq::sprite::detail
