// Transforms, sprites and fonts.
#include "c/sprite/handles.hpp"

using namespace drawq;
using namespace drawq::capi;

drawq_transform drawq_place(float x, float y, float degrees, float scale_x, float scale_y) {
    const sprite::Transform turn = sprite::rotate(degrees);
    return as<drawq_transform>(sprite::Transform{turn.x_axis * scale_x, turn.y_axis * scale_y, {x, y}});
}

drawq_transform drawq_combine(const drawq_transform* outer, const drawq_transform* inner) {
    return as<drawq_transform>(transform_of(outer) * transform_of(inner));
}

drawq_status drawq_invert(const drawq_transform* transform, drawq_transform* inverse, drawq_error* error) {
    return make(inverse, error, DRAWQ_GIVEN(inverse), [&]() -> Result<sprite::Transform> {
        const std::optional<sprite::Transform> undone = sprite::inverse(transform_of(transform));
        if (!undone) return status_of(invalid("the transform has no inverse"));
        return *undone;
    });
}

drawq_transform drawq_look_at(drawq_vec2 center, drawq_size size, float zoom, float degrees) {
    return as<drawq_transform>(sprite::look_at(as<sprite::Vec2>(center), as<Size>(size), zoom, degrees));
}

drawq_status drawq_create_sprite(drawq_backend* device, drawq_size size, const drawq_color* pixels,
                                 const char* name, drawq_sprite* sprite, drawq_error* error) {
    return make(sprite, error, DRAWQ_DEVICE_GIVEN(device, pixels, sprite), [&]() -> Result<sprite::Sprite> {
        // The size says how many pixels to read, so it cannot wait for the device's own check.
        if (size.width <= 0 || size.height <= 0) return status_of(invalid("the picture has no pixels"));
        if (std::max(size.width, size.height) > device->device().capabilities().max_texture_size) {
            return status_of(
                {DRAWQ_ERROR_LIMIT_EXCEEDED, "the picture is larger than the device's textures"});
        }
        const Color* const first = pointer_as<Color>(pixels);
        const size_t count = static_cast<size_t>(size.width) * static_cast<size_t>(size.height);
        return sprite::create_sprite(device->device(), {as<Size>(size), {first, first + count}},
                                     text_of(name));
    });
}

drawq_status drawq_font_create(const drawq_font_desc* desc, drawq_font** font, drawq_error* error) {
    return make(font, error, DRAWQ_GIVEN(desc, font), [&]() -> Result<drawq_font*> {
        Input in;
        const auto copy = [](auto given) { return std::vector(given.begin(), given.end()); };
        sprite::Font converted{.line_height = desc->line_height,
                               .base = desc->base,
                               .glyphs = copy(in.array<sprite::Glyph>(desc->glyphs, desc->glyph_count)),
                               .kerning = copy(in.array<sprite::Kerning>(desc->kerning, desc->kerning_count)),
                               .pages = copy(in.array<Texture>(desc->pages, desc->page_count)),
                               .field = static_cast<sprite::DistanceField>(desc->field),
                               .distance_range = desc->distance_range};
        in.require(is_named(converted.field), "there is no such distance field");
        if (in.failed()) return in.status();
        return new drawq_font{std::move(converted)};
    });
}

void drawq_font_destroy(drawq_font* font) {
    delete font;
}

drawq_status drawq_measure_text(const drawq_font* font, const char* text, drawq_vec2* size,
                                drawq_error* error) {
    return make(size, error, DRAWQ_GIVEN(font, size),
                [&] { return sprite::measure(font->font, text_of(text)); });
}
