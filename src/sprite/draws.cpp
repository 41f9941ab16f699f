// From sprites, batches and triangles to the recorder.
#include <limits>
#include <string>

#include "sprite/canvas_impl.hpp"
#include "sprite/far_quads.hpp"

namespace drawq::sprite {
namespace {

using detail::Corners;

Color modulated(Color a, Color b) {
    const auto product = [](unsigned x, unsigned y) {
        return static_cast<std::uint8_t>((x * y + 127) / 255);
    };
    return {product(a.r, b.r), product(a.g, b.g), product(a.b, b.b), product(a.a, b.a)};
}

[[gnu::always_inline]] inline Corners texels_to_sample(const Corners& texels, const Corners& pixels,
                                                       const Style& style) {
    return style.filter == Filter::nearest ? detail::with_ties_broken(texels, pixels) : texels;
}

Bounds joined(const Bounds& a, const Bounds& b) {
    return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
            std::max(a.bottom, b.bottom)};
}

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

}  // namespace

void Canvas::Impl::submit(Texture texture, const Style& style, detail::StencilUse stencil,
                          std::span<const detail::Quad> drawn, const Bounds& extent) {
    Recorder& recorder = *layer.recorder;
    const bool may_be_anywhere = style.effect != nullptr && style.effect->moves_vertices;
    const Bounds bounds =
        may_be_anywhere ? layer.clip.visible : detail::intersection(extent, layer.clip.visible);
    if (detail::is_empty(bounds)) return recorder.count_culled(1);
    if (detail::reaches_far(extent) && !may_be_anywhere) [[unlikely]] {
        detail::cut_far_quads(drawn, layer.surface, cut_quads);
        drawn = cut_quads;
    }
    Draw draw{.scissor = layer.clip.scissor, .stencil_reference = layer.clip.stencil_level};
    if (!states.find(texture, style, stencil, draw, recorder)) return;
    if (recorder.explains() && !style.label.empty()) recorder.label(style.label);
    recorder.submit(std::uint64_t{0}, draw, std::as_bytes(drawn), bounds);
}

void Canvas::Impl::draw_quad(Texture texture, const AtlasFrame& picture, const Corners& pixels,
                             const Style& style) {
    if (!has_begun()) return;
    const Bounds bounds = detail::bounds_of(pixels);
    // Most of a large world ends here, before its vertices are made.
    if (style.effect == nullptr && detail::is_empty(detail::intersection(bounds, layer.clip.visible))) {
        return layer.recorder->count_culled(1);
    }
    const detail::Edges edges = style.wrap == Wrap::clamp ? detail::edges_of(picture.area) : detail::Edges{};
    const detail::Quad quad = detail::quad_of(
        pixels, texels_to_sample(detail::texels_of(picture), pixels, style), edges, style.color);
    submit(texture, style, layer.clip.stencil_use(), {&quad, 1}, bounds);
}

void Canvas::Impl::draw_quads(Texture texture, const Transform& transform, const Style& style) {
    constexpr float inf = std::numeric_limits<float>::infinity();
    Bounds bounds{inf, inf, -inf, -inf};
    std::size_t kept = 0;
    for (const detail::Quad& source : quads) {
        const Corners pixels = on_surface(detail::gathered(source, &QuadVertex::position), transform);
        if (!detail::is_finite(pixels)) continue;
        bounds = joined(bounds, detail::bounds_of(pixels));
        const Corners texels = texels_to_sample(detail::gathered(source, &QuadVertex::texel), pixels, style);
        detail::Quad quad = detail::quad_of(
            pixels, texels, style.wrap == Wrap::clamp ? source[0].edges : detail::Edges{}, {});
        for (std::size_t i = 0; i < 4; ++i) quad[i].color = modulated(source[i].color, style.color);
        quads[kept++] = quad;
    }
    submit(texture, style, layer.clip.stencil_use(), std::span(quads).first(kept), bounds);
}

// Flattened, so that the corners stay in registers from the transform to the recorder.
[[gnu::flatten]] void Canvas::draw(const Sprite& sprite, const Transform& transform, const Style& style) {
    const Corners pixels = impl_->on_surface(detail::outline_of(sprite.frame, style.flip), transform);
    impl_->draw_quad(sprite.texture, sprite.frame, pixels, style);
}

void Canvas::fill(const Box& box, const Transform& transform, const Style& style) {
    impl_->draw_quad(Texture::none, {.area = {0, 0, 1, 1}},
                     impl_->on_surface(detail::corners_of(box), transform), style);
}

void Canvas::draw(const QuadBatch& batch, const Transform& transform, const Style& style) {
    if (!impl_->has_begun()) return;
    const std::span<const QuadVertex> vertices = batch.vertices();
    impl_->quads.clear();
    for (std::size_t i = 0; i < vertices.size(); i += 4) {
        impl_->quads.push_back({vertices[i], vertices[i + 1], vertices[i + 2], vertices[i + 3]});
    }
    impl_->draw_quads(batch.texture(), transform, style);
}

void Canvas::draw_triangles(const Sprite& sprite, std::span<const Vertex> vertices,
                            std::span<const std::uint32_t> indices, const Transform& transform,
                            const Style& style) {
    if (!impl_->has_begun()) return;
    if (Status status = check_triangles(vertices.size(), indices); !status.ok()) {
        impl_->layer.recorder->fail(std::move(status));
        return;
    }
    const detail::Edges edges = detail::edges_of(sprite.frame.area);
    const auto corner = [&](std::size_t i) {
        const Vertex& vertex = vertices[indices.empty() ? i : indices[i]];
        return QuadVertex{vertex.position, vertex.texel, edges, vertex.color, 0};
    };
    // As a quad whose second half has no area, a triangle shares calls with sprites.
    impl_->quads.clear();
    for (std::size_t i = 0; i < (indices.empty() ? vertices.size() : indices.size()); i += 3) {
        impl_->quads.push_back({corner(i), corner(i + 1), corner(i + 2), corner(i + 2)});
    }
    impl_->draw_quads(sprite.texture, transform, style);
}

void Canvas::call_back(Callback callback) {
    if (impl_->has_begun()) impl_->layer.recorder->submit(std::uint64_t{0}, std::move(callback));
}

}  // namespace drawq::sprite
