#include "capture/painter.hpp"

#include <algorithm>
#include <cmath>

#include "capture/check.hpp"
#include "straight_shader.hpp"

namespace drawq::capture {
namespace {

/// A canvas takes this factor to be applied already, so the colour that it gets must be premultiplied.
bool weighs_by_alpha(const Blend& blend) {
    return blend.src_color == Factor::src_alpha && blend.color_op < BlendOp::min;
}

bool has_opaque_color(const Shape& shape) {
    if (shape.triangles.empty()) return shape.color.a == 255;
    return std::ranges::all_of(shape.triangles, [](const sprite::Vertex& v) { return v.color.a == 255; });
}

/// Whether a pixel may get a mix of several texels.
bool mixes_texels(const Shape& shape) {
    if (shape.filter == Filter::nearest || shape.texture == Texture::none) return false;
    const auto& [across, down, origin] = shape.place;
    return !shape.triangles.empty() || across.y != 0 || down.x != 0 ||
           std::abs(across.x) != static_cast<float>(shape.area.width) ||
           std::abs(down.y) != static_cast<float>(shape.area.height) || origin.x != std::floor(origin.x) ||
           origin.y != std::floor(origin.y);
}

bool has_opaque_pixels(const TextureData& texture) {
    for (std::size_t i = 3; i < texture.pixels.size(); i += 4) {
        if (texture.pixels[i] != std::byte{255}) return false;
    }
    return !texture.pixels.empty();
}

sprite::Box box_of(const Rect& rect) {
    return {static_cast<float>(rect.x), static_cast<float>(rect.y), static_cast<float>(rect.width),
            static_cast<float>(rect.height)};
}

std::array<float, 4> fractions_of(Color color) {
    const auto part = [](std::uint8_t level) { return static_cast<float>(level) / 255; };
    return {part(color.r), part(color.g), part(color.b), part(color.a)};
}

/// The rectangle as triangles, whose filter may reach the texels around the area.
std::array<sprite::Vertex, 6> triangles_of(const Shape& shape) {
    const sprite::Box area = box_of(shape.area);
    const auto corner = [&](float u, float v) {
        return sprite::Vertex{shape.place * sprite::Vec2{u, v},
                              {area.x + u * area.width, area.y + v * area.height}};
    };
    return {corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 0), corner(1, 1), corner(0, 1)};
}

}  // namespace

Painter::Painter(const Capture& capture, Holdings& holdings, sprite::Canvas canvas)
    : capture_(capture), holdings_(holdings), canvas_(std::move(canvas)), textures_(capture.textures.size()) {
    std::vector<const Painting*> paintings;
    for (const Step& step : capture.steps) {
        if (const auto* const painting = std::get_if<Painting>(&step)) paintings.push_back(painting);
    }
    for (std::size_t i = 0; i < textures_.size(); ++i)
        textures_[i].is_opaque = has_opaque_pixels(capture.textures[i]);
    std::vector<bool> was_sampled(textures_.size() + 1);
    for (const Painting* painting : paintings) {
        if (painting->target != Texture::none)
            make_target(*painting, was_sampled[static_cast<std::size_t>(painting->target)]);
        for (const Shape& shape : painting->shapes)
            was_sampled[static_cast<std::size_t>(shape.texture)] = true;
    }
    for (const Painting* painting : paintings) {
        for (const Shape& shape : painting->shapes) {
            if (!holdings.failure.ok()) return;
            const Way way = way_of(shape, painting->is_opaque);
            texture_for(shape, way);
            if (way != Way::straight_shader || straight_ != Shader::none) continue;
            ShaderSource source = straight_shader;
            source.name = "straight alpha";
            straight_ = holdings.hold(holdings.device.create_shader(source));
        }
    }
}

void Painter::make_target(const Painting& painting, bool was_sampled) {
    Forms& forms = entry(textures_, painting.target);
    const TextureData& data = entry(capture_.textures, painting.target);
    if (forms.target == Target::none) {
        const TextureDesc desc{.size = data.size, .name = data.name};
        forms.stored = holdings_.hold(holdings_.device.create_texture(desc));
        forms.target = holdings_.hold(holdings_.device.create_target({forms.stored}));
        if (was_sampled || !painting.clear) {
            forms.start = holdings_.hold(holdings_.device.create_texture(desc, data.pixels));
        } else {
            forms.is_opaque = true;
        }
    }
    const auto keeps_alpha = [&](const Shape& shape) {
        const Blend& blend = shape.blend;
        const bool gives_one = blend.src_alpha == Factor::one &&
                               (blend.dst_alpha == Factor::one_minus_src_alpha || is_opaque(shape));
        return blend.alpha_op == BlendOp::add && (blend.dst_alpha == Factor::one || gives_one);
    };
    forms.is_opaque &= painting.is_opaque || (painting.clear.value_or(Color{}).a == 255 &&
                                              std::ranges::all_of(painting.shapes, keeps_alpha));
}

bool Painter::is_opaque(const Shape& shape) const {
    return has_opaque_color(shape) &&
           (shape.texture == Texture::none || entry(textures_, shape.texture).is_opaque);
}

Painter::Way Painter::way_of(const Shape& shape, bool on_opaque) const {
    const Forms* const forms = shape.texture != Texture::none ? &entry(textures_, shape.texture) : nullptr;
    const bool has_alpha = forms != nullptr && !forms->is_opaque;
    const bool is_target = forms != nullptr && forms->target != Target::none;
    if (!weighs_by_alpha(shape.blend)) {
        if (!has_opaque_color(shape)) return Way::straight_shader;
        // The alpha that such a shape writes is never seen, and without it a canvas knows what the shape
        // hides.
        const bool drops_alpha = on_opaque && shape.blend == blend::none && has_alpha && !is_target &&
                                 !entry(capture_.textures, shape.texture).pixels.empty();
        return drops_alpha ? Way::without_alpha : Way::as_stored;
    }
    if (!has_alpha) return Way::as_stored;
    return is_target || mixes_texels(shape) ? Way::straight_shader : Way::premultiplied;
}

// Each form of a texture is made when a shape first needs it, which the constructor sees to.
Texture Painter::texture_for(const Shape& shape, Way way) {
    if (shape.texture == Texture::none) return Texture::none;
    Forms& forms = entry(textures_, shape.texture);
    Texture& texture = way == Way::premultiplied   ? forms.premultiplied
                       : way == Way::without_alpha ? forms.without_alpha
                                                   : forms.stored;
    if (texture != Texture::none) return texture;
    const TextureData& data = entry(capture_.textures, shape.texture);
    std::span<const std::byte> pixels = data.pixels;
    Image image{data.size, {}};
    if (&texture != &forms.stored && !pixels.empty()) {
        image.pixels.resize(pixels.size() / sizeof(Color));
        std::ranges::copy(pixels, std::as_writable_bytes(std::span(image.pixels)).begin());
        if (way == Way::premultiplied) {
            premultiply(image);
        } else {
            for (Color& pixel : image.pixels) pixel.a = 255;
        }
        pixels = std::as_bytes(std::span(image.pixels));
    }
    const TextureDesc desc{.size = data.size, .name = data.name, .paged = !pixels.empty()};
    return texture = holdings_.hold(holdings_.device.create_texture(desc, pixels));
}

// The usual blends keep an opaque target opaque as they are, and a canvas can hide draws only with those.
Blend Painter::blend_on_opaque(const Shape& shape, Way way) const {
    Blend blend = shape.blend;
    if (blend == blend::alpha || way == Way::without_alpha || (blend == blend::none && is_opaque(shape)))
        return blend;
    blend.src_alpha = Factor::zero;
    blend.dst_alpha = Factor::one;
    blend.alpha_op = BlendOp::add;
    return blend;
}

void Painter::draw(const Shape& shape, bool on_opaque) {
    const Way way = way_of(shape, on_opaque);
    const Texture texture = texture_for(shape, way);
    sprite::Style style{.color = shape.triangles.empty() ? shape.color : Color{},
                        .blend = on_opaque ? blend_on_opaque(shape, way) : shape.blend,
                        .filter = shape.filter};
    // The same sums, in a form that a canvas does not take for its own preset, which does more.
    if (style.blend == blend::multiply) {
        style.blend.src_alpha = Factor::dst_alpha;
        style.blend.dst_alpha = Factor::one_minus_src_alpha;
    }
    if (canvas_.explains())
        style.label = texture == Texture::none ? std::string_view("fill")
                                               : entry(capture_.textures, shape.texture).name;

    std::span<const sprite::Vertex> triangles = shape.triangles;
    const std::array<float, 4> weighs{weighs_by_alpha(shape.blend) ? 1.0F : 0.0F};
    const sprite::Effect straight{.shader = straight_, .uniforms = bytes_of(weighs)};
    if (way == Way::straight_shader) {
        const auto is_like_first = [&](const sprite::Vertex& v) { return v.color == triangles[0].color; };
        if (!triangles.empty() && std::ranges::all_of(triangles, is_like_first)) {
            style.color = triangles[0].color;
            white_corners_ = shape.triangles;
            for (sprite::Vertex& corner : white_corners_) corner.color = {};
            triangles = white_corners_;
        }
        style.effect = &straight;
        style.values = fractions_of(std::exchange(style.color, {}));
    }

    if (triangles.empty() && texture == Texture::none) return canvas_.fill({0, 0, 1, 1}, shape.place, style);
    const Size size = texture == Texture::none ? Size{1, 1} : entry(capture_.textures, shape.texture).size;
    const sprite::Sprite whole{texture, {{0, 0, size.width, size.height}}};
    if (!triangles.empty()) return canvas_.draw_triangles(whole, triangles, {}, {}, style);
    if (mixes_texels(shape) && shape.area != whole.frame.area)
        return canvas_.draw_triangles(whole, triangles_of(shape), {}, {}, style);
    const sprite::Box area = box_of(shape.area);
    const auto& [across, down, origin] = shape.place;
    canvas_.draw({texture, {shape.area}},
                 {{across.x / area.width, across.y / area.width},
                  {down.x / area.height, down.y / area.height},
                  origin},
                 style);
}

Status Painter::rewind() {
    for (const Forms& forms : textures_) {
        if (forms.start == Texture::none) continue;
        if (Status status = holdings_.device.copy(forms.start, forms.stored); !status.ok()) return status;
    }
    return {};
}

Status Painter::paint(Frame& frame, const Painting& painting, sprite::Surface picture,
                      const sprite::Transform& camera) {
    const bool is_picture = painting.target == Texture::none;
    sprite::Surface surface = picture;
    if (!is_picture) {
        const TextureData& data = entry(capture_.textures, painting.target);
        surface = {data.name, entry(textures_, painting.target).target, data.size};
    }
    if (painting.clear) surface.clear = painting.clear;
    if (surface.clear && painting.is_opaque) surface.clear->a = 255;
    // A canvas would premultiply the colour, so a pass of its own clears to any other than these.
    if (surface.clear && surface.clear->a != 255 && *surface.clear != Color{0, 0, 0, 0}) {
        Pass& clearing = frame.add_pass({.view = {surface.target, surface.size},
                                         .clear = {fractions_of(*std::exchange(surface.clear, {}))}});
        if (Status status = clearing.finish(); !status.ok()) return status;
    }

    Pass& pass = canvas_.begin(frame, surface);
    if (is_picture) canvas_.set_camera(camera);
    Rect clip = no_scissor;
    for (const Shape& shape : painting.shapes) {
        if (shape.clip != clip) {
            if (clip != no_scissor) canvas_.pop_clip();
            clip = shape.clip;
            if (clip != no_scissor) canvas_.push_clip(box_of(clip));
        }
        draw(shape, painting.is_opaque);
    }
    if (clip != no_scissor) canvas_.pop_clip();
    return pass.finish();
}

}  // namespace drawq::capture
