// The draws of a canvas.
#include "c/sprite/handles.hpp"

using namespace drawq;
using namespace drawq::capi;

namespace {

constexpr sprite::Style default_style;

/// Leaves out the effect.
DRAWQ_ALWAYS_INLINE inline sprite::Style plain_style_of(const drawq_style& given, Input& in) {
    sprite::Style style{.color = as<Color>(given.color),
                        .flip = as<sprite::Flip>(given.flip),
                        .label = text_of(given.label),
                        .added = as<Color>(given.added),
                        .values = std::to_array(given.values)};
    // The canvas reads the filter and wrap in one word with the blend, and stalls if that was written in
    // pieces. So what is the default stays as it was written.
    if (given.filter != DRAWQ_FILTER_NEAREST)
        style.filter = in.named<Filter>(given.filter, "there is no such filter");
    if (given.wrap != DRAWQ_WRAP_CLAMP) style.wrap = in.named<Wrap>(given.wrap, "there is no such wrap");
    if (given.blend != nullptr) {
        style.blend = as<Blend>(*given.blend);
        in.require(is_named(style.blend), "there is no such blend factor or operation");
    }
    return style;
}

/// An effect takes room that is slow to fill, so it has a function of its own.
template <class Paint>
DRAWQ_NEVER_INLINE Fault paint_with_effect(const drawq_style& given, const Paint& paint) {
    Input in;
    Bindings room;
    const drawq_effect& from = *given.effect;
    const sprite::Effect effect{.shader = as<Shader>(from.shader),
                                .uniforms = in.bytes(from.uniforms, from.uniform_size),
                                .textures = in.textures(from.textures, from.texture_count, room),
                                .moves_vertices = from.moves_vertices,
                                .reads_target = from.reads_target};
    sprite::Style style = plain_style_of(given, in);
    style.effect = &effect;
    if (!in.failed()) paint(style);
    return in.fault();
}

/// Guards `paint`, and gives it the style.
template <class Paint>
DRAWQ_ALWAYS_INLINE inline drawq_status guard_paint(drawq_canvas* canvas, Fault refusal,
                                                    const drawq_style* given, Paint paint) {
    return guard_canvas(canvas, refusal, [&] {
        if (given == nullptr) {
            paint(default_style);
            return Fault{};
        }
        if (given->effect != nullptr) return paint_with_effect(*given, Paint(paint));
        Input in;
        const sprite::Style style = plain_style_of(*given, in);
        if (!in.failed()) paint(style);
        return in.fault();
    });
}

Fault first_fault(Fault earlier, const Input& in) {
    return earlier ? earlier : in.fault();
}

const sprite::Sprite& sprite_of(const drawq_sprite* given) {
    return *pointer_as<sprite::Sprite>(given);
}

sprite::Figure figure_of(const drawq_figure& given, Input& in) {
    const std::span<const sprite::Vec2> points = in.array<sprite::Vec2>(given.points, given.point_count);
    switch (given.kind) {
        case DRAWQ_FIGURE_POLYLINE: return sprite::Polyline{points};
        case DRAWQ_FIGURE_POLYGON: return sprite::Polygon{points};
        case DRAWQ_FIGURE_CIRCLE: return sprite::Circle{as<sprite::Vec2>(given.center), given.radius};
        case DRAWQ_FIGURE_ROUNDED_BOX: return sprite::RoundedBox{as<sprite::Box>(given.box), given.radius};
        default: in.require(false, "there is no such kind of figure"); return {};
    }
}

}  // namespace

DRAWQ_INLINE_CALLS drawq_status drawq_canvas_draw(drawq_canvas* canvas, const drawq_sprite* sprite,
                                                  const drawq_transform* transform,
                                                  const drawq_style* style) {
    return guard_paint(canvas, DRAWQ_GIVEN(canvas, sprite), style, [=](const sprite::Style& how) {
        canvas->canvas->draw(sprite_of(sprite), transform_of(transform), how);
    });
}

drawq_status drawq_canvas_draw_crowd(drawq_canvas* canvas, const drawq_sprite* sprites, size_t sprite_count,
                                     const drawq_crowd* crowd, const drawq_style* style) {
    Input in;
    const drawq_crowd given = or_zeros(crowd);
    const std::span<const sprite::Sprite> shown = in.array<sprite::Sprite>(sprites, sprite_count);
    const sprite::Crowd converted{.positions = in.array<sprite::Vec2>(given.positions, given.count),
                                  .rotations = optional_array<float>(given.rotations, given.count),
                                  .scales = optional_array<float>(given.scales, given.count),
                                  .colors = optional_array<Color>(given.colors, given.count),
                                  .frames = optional_array<uint32_t>(given.frames, given.count)};
    return guard_paint(canvas, first_fault(DRAWQ_GIVEN(canvas, crowd), in), style,
                       [&](const sprite::Style& how) { canvas->canvas->draw(shown, converted, how); });
}

drawq_status drawq_canvas_fill(drawq_canvas* canvas, const drawq_box* box, const drawq_transform* transform,
                               const drawq_style* style) {
    return guard_paint(canvas, DRAWQ_GIVEN(canvas, box), style, [&](const sprite::Style& how) {
        canvas->canvas->fill(as<sprite::Box>(*box), transform_of(transform), how);
    });
}

drawq_status drawq_canvas_draw_triangles(drawq_canvas* canvas, const drawq_sprite* sprite,
                                         const drawq_vertex* vertices, size_t vertex_count,
                                         const uint32_t* indices, size_t index_count,
                                         const drawq_transform* transform, const drawq_style* style) {
    Input in;
    const std::span<const sprite::Vertex> corners = in.array<sprite::Vertex>(vertices, vertex_count);
    const std::span<const uint32_t> order = in.array<uint32_t>(indices, index_count);
    return guard_paint(
        canvas, first_fault(DRAWQ_GIVEN(canvas, sprite), in), style, [&](const sprite::Style& how) {
            canvas->canvas->draw_triangles(sprite_of(sprite), corners, order, transform_of(transform), how);
        });
}

drawq_status drawq_canvas_draw_text(drawq_canvas* canvas, const drawq_font* font, const char* text,
                                    const drawq_transform* transform, const drawq_style* style) {
    return guard_paint(canvas, DRAWQ_GIVEN(canvas, font), style, [&](const sprite::Style& how) {
        canvas->canvas->draw_text(font->font, text_of(text), transform_of(transform), how);
    });
}

drawq_status drawq_canvas_fill_figure(drawq_canvas* canvas, const drawq_figure* figure,
                                      const drawq_transform* transform, const drawq_style* style) {
    Input in;
    const sprite::Figure converted = figure_of(or_zeros(figure), in);
    return guard_paint(canvas, first_fault(DRAWQ_GIVEN(canvas, figure), in), style,
                       [&](const sprite::Style& how) {
                           canvas->canvas->fill_figure(converted, transform_of(transform), how);
                       });
}

drawq_status drawq_canvas_stroke(drawq_canvas* canvas, const drawq_figure* figure, float width,
                                 const drawq_transform* transform, const drawq_style* style) {
    Input in;
    const sprite::Figure converted = figure_of(or_zeros(figure), in);
    return guard_paint(canvas, first_fault(DRAWQ_GIVEN(canvas, figure), in), style,
                       [&](const sprite::Style& how) {
                           canvas->canvas->stroke(converted, width, transform_of(transform), how);
                       });
}

drawq_status drawq_canvas_draw_panel(drawq_canvas* canvas, const drawq_sprite* sprite,
                                     const drawq_borders* borders, const drawq_box* box,
                                     const drawq_transform* transform, const drawq_style* style) {
    return guard_paint(canvas, DRAWQ_GIVEN(canvas, sprite, borders, box), style,
                       [&](const sprite::Style& how) {
                           canvas->canvas->draw_panel(sprite_of(sprite), as<sprite::Borders>(*borders),
                                                      as<sprite::Box>(*box), transform_of(transform), how);
                       });
}

drawq_status drawq_canvas_draw_repeated(drawq_canvas* canvas, const drawq_sprite* sprite,
                                        const drawq_box* box, const drawq_transform* transform,
                                        const drawq_style* style) {
    return guard_paint(canvas, DRAWQ_GIVEN(canvas, sprite, box), style, [&](const sprite::Style& how) {
        canvas->canvas->draw_repeated(sprite_of(sprite), as<sprite::Box>(*box), transform_of(transform), how);
    });
}
