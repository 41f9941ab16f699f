// What c/mirrors.hpp and c/enums.hpp do for the core, for the sprite layer.
#pragma once

#include "c/enums.hpp"
#include "c/mirrors.hpp"
#include "drawq/sprite/canvas.hpp"

namespace drawq::capi {

DRAWQ_MIRROR(drawq_vec2, sprite::Vec2, DRAWQ_AT(x), DRAWQ_AT(y));
DRAWQ_MIRROR(drawq_box, sprite::Box, DRAWQ_AT(x), DRAWQ_AT(y), DRAWQ_AT(width), DRAWQ_AT(height));
DRAWQ_MIRROR(drawq_transform, sprite::Transform, DRAWQ_AT(x_axis), DRAWQ_AT(y_axis), DRAWQ_AT(origin));
DRAWQ_MIRROR(drawq_atlas_frame, sprite::AtlasFrame, DRAWQ_AT(area), DRAWQ_AT(rotated), DRAWQ_AT(untrimmed),
             DRAWQ_AT(offset), DRAWQ_AT(pivot));
DRAWQ_MIRROR(drawq_sprite, sprite::Sprite, DRAWQ_AT(texture), DRAWQ_AT(frame));
DRAWQ_MIRROR(drawq_flip, sprite::Flip, DRAWQ_AT(x), DRAWQ_AT(y), DRAWQ_AT(diagonal));
DRAWQ_MIRROR(drawq_vertex, sprite::Vertex, DRAWQ_AT(position), DRAWQ_AT(texel), DRAWQ_AT(color));
DRAWQ_MIRROR(drawq_quad_vertex, sprite::QuadVertex, DRAWQ_AT(position), DRAWQ_AT(texel), DRAWQ_AT(edges),
             DRAWQ_AT(color), DRAWQ_AT(slot));
DRAWQ_MIRROR(drawq_borders, sprite::Borders, DRAWQ_AT(left), DRAWQ_AT(top), DRAWQ_AT(right),
             DRAWQ_AT(bottom));
DRAWQ_MIRROR(drawq_glyph, sprite::Glyph, DRAWQ_AT(code), DRAWQ_AT(area), DRAWQ_AT(offset), DRAWQ_AT(advance),
             DRAWQ_AT(page));
DRAWQ_MIRROR(drawq_kerning, sprite::Kerning, DRAWQ_AT(first), DRAWQ_AT(second), DRAWQ_AT(amount));
DRAWQ_MIRROR(drawq_canvas_handles, sprite::CanvasHandles, DRAWQ_AT(plain), DRAWQ_AT(grayscale),
             DRAWQ_AT(white));

constexpr bool is_named(sprite::DistanceField value) {
    switch (value) {
        case tie<DRAWQ_DISTANCE_FIELD_NONE, sprite::DistanceField::none>():
        case tie<DRAWQ_DISTANCE_FIELD_SINGLE, sprite::DistanceField::single>():
        case tie<DRAWQ_DISTANCE_FIELD_MULTI, sprite::DistanceField::multi>(): return true;
    }
    return false;
}

inline const sprite::Transform& transform_of(const drawq_transform* given) {
    static constexpr sprite::Transform unchanged;
    return given != nullptr ? *pointer_as<sprite::Transform>(given) : unchanged;
}

}  // namespace drawq::capi
