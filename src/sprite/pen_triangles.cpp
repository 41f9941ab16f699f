// Triangles. Interfaces and text arrive as triangles too, but most of theirs are the two halves of a
// rectangle in one colour. Those become one sprite, which takes a quarter of the bytes and can hide and be
// hidden.
#include <cmath>
#include <string>

#include "sprite/pen.hpp"

namespace drawq::sprite::detail {
namespace {

Status check_triangles(std::size_t vertex_count, std::span<const std::uint32_t> indices) {
    const std::size_t corners = indices.empty() ? vertex_count : indices.size();
    if (corners % 3 != 0) {
        return {Error::invalid_argument, std::to_string(corners) + " corners are not whole triangles"};
    }
    for (const std::uint32_t index : indices) {
        if (index >= vertex_count) {
            return {Error::invalid_argument, "a triangle names vertex " + std::to_string(index) + " of " +
                                                 std::to_string(vertex_count)};
        }
    }
    return {};
}

/// The quad that two triangles make, if they share their longest edge and have one colour.
std::optional<Quad> joined_halves(const Quad& first, const Quad& second) {
    const auto is_same = [](const QuadVertex& a, const QuadVertex& b) {
        return a.position == b.position && a.texel == b.texel;
    };
    const Color color = first[0].color;
    for (std::size_t i = 0; i < 3; ++i) {
        if (first[i].color != color || second[i].color != color) return std::nullopt;
    }
    for (std::size_t own = 0; own < 3; ++own) {
        const QuadVertex& a = first[(own + 1) % 3];
        const QuadVertex& b = first[(own + 2) % 3];
        if (a.position.x == b.position.x || a.position.y == b.position.y) continue;
        for (std::size_t other = 0; other < 3; ++other) {
            const QuadVertex& c = second[(other + 1) % 3];
            const QuadVertex& d = second[(other + 2) % 3];
            if ((is_same(a, c) && is_same(b, d)) || (is_same(a, d) && is_same(b, c))) {
                return Quad{first[own], a, b, second[other]};
            }
        }
    }
    return std::nullopt;
}

/// Turns and mirrors a quad's order of corners until its texels go right and down, if they are upright.
void order_by_texels(Quad& quad) {
    if (quad[0].texel.y != quad[1].texel.y) std::swap(quad[1], quad[2]);
    if (quad[0].texel.x > quad[1].texel.x) quad = {quad[1], quad[0], quad[3], quad[2]};
    if (quad[0].texel.y > quad[2].texel.y) quad = {quad[2], quad[3], quad[0], quad[1]};
}

}  // namespace

// The sprite samples only its own texels, where the triangles could reach their neighbours. So it stands in
// for them only if no pixel would: with one texel, with the nearest filter, or on the pixel grid.
bool Pen::draw_as_sprite(Texture texture, Quad quad, const Style& given_style) {
    order_by_texels(quad);
    const Corners pixels = gathered(quad, &QuadVertex::position);
    const Corners texels = gathered(quad, &QuadVertex::texel);
    if (!(is_upright(pixels) || is_on_its_side(pixels)) || !is_upright(texels) || !is_within(texels, 0xFFFF))
        return false;

    Style style = given_style;
    style.color = quad[0].color;
    Lanes edges(texels.x[0], texels.y[0], texels.x[3], texels.y[3]);
    const bool is_one_texel = quad[0].texel == quad[3].texel;
    if (is_one_texel) edges = edges + Lanes(-0.5F, -0.5F, 0.5F, 0.5F);
    const Bounds limits = is_empty(bounds_of(quad[0].edges)) ? Bounds{0, 0} : bounds_of(quad[0].edges);
    const Bounds area{edges[0], edges[1], edges[2], edges[3]};
    if (is_white(texture)) {
        draw_sprite({setup_.white, white_texel, false}, pixels, style);
        return true;
    }
    if (equal(ceil(edges), edges) != all_lanes || is_empty(area) || intersection(area, limits) != area)
        return false;

    const Shorts whole = to_shorts(edges);
    const Rect rect{whole[0], whole[1], whole[2] - whole[0], whole[3] - whole[1]};
    if (style.filter == Filter::linear) {
        Placement placed{};
        const Fit fit = place_sprite(pixels, Lanes::load_ints(&rect), false, window_, placed);
        if (fit == Fit::outside) return true;
        // Along a side of one texel a sprite counts as aligned at any size, but the triangles would blur.
        const bool has_thin_side = rect.width == 1 || rect.height == 1;
        if (!is_one_texel && (fit != Fit::inside || (placed.flags & flag::aligned) == 0 || has_thin_side))
            return false;
    }
    draw_sprite({texture, rect, false}, pixels, style);
    return true;
}

void Pen::draw_triangles(const Sprite& sprite, std::span<const Vertex> vertices,
                         std::span<const std::uint32_t> indices, const Transform& transform,
                         const Style& given_style) {
    if (Status status = check_triangles(vertices.size(), indices); !status.ok())
        return fail(std::move(status));
    const Style style = for_texture(sprite.texture, given_style);
    const Shorts limits = limits_of(sprite.frame.area);
    const bool is_tinted = style.color != Color{};
    // As a quad whose second half has no area, a triangle shares calls with sprites.
    const auto triangle_at = [&](std::size_t first) {
        const auto corner = [&](std::size_t i) {
            const Vertex& vertex = vertices[indices.empty() ? i : indices[i]];
            const Color color = is_tinted ? modulated(vertex.color, style.color) : vertex.color;
            return QuadVertex{vertex.position, vertex.texel, limits, color, 0};
        };
        Quad quad{corner(first), corner(first + 1), corner(first + 2), corner(first + 2)};
        const Corners pixels = on_surface(gathered(quad, &QuadVertex::position), transform);
        for (std::size_t i = 0; i < quad.size(); ++i) quad[i].position = {pixels.x[i], pixels.y[i]};
        return quad;
    };
    const OneDraw all(*this);
    const std::size_t count = indices.empty() ? vertices.size() : indices.size();
    const bool joins_halves = takes_records_ && style.effect == nullptr && style.wrap == Wrap::clamp;
    for (std::size_t first = 0; first < count; first += 3) {
        const Quad triangle = triangle_at(first);
        if (joins_halves && first + 3 < count) {
            const std::optional<Quad> quad = joined_halves(triangle, triangle_at(first + 3));
            if (quad && draw_as_sprite(sprite.texture, *quad, style)) {
                first += 3;
                continue;
            }
        }
        draw_quad(sprite.texture, triangle, style);
    }
}

}  // namespace drawq::sprite::detail
