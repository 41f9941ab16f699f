#include "record/shim/notebook.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace drawq::record {
namespace {

/// The cells of a line from `from` up to `to`, which is the next line's first unless `has_end`.
void add_line(SDL_FPoint from, SDL_FPoint to, bool has_end, std::vector<SDL_FRect>& cells) {
    const float end = has_end ? 1 : 0;
    if (from.x == to.x || from.y == to.y) {
        const bool is_upright = from.x == to.x;
        const float start = is_upright ? from.y : from.x;
        const float stop = is_upright ? to.y : to.x;
        const float low = stop < start ? stop + 1 - end : start;
        const float length = std::abs(stop - start) + end;
        cells.push_back(is_upright ? SDL_FRect{from.x, low, 1, length} : SDL_FRect{low, from.y, length, 1});
        return;
    }
    const double x = std::round(from.x);
    const double y = std::round(from.y);
    const double across = std::round(to.x) - x;
    const double down = std::round(to.y) - y;
    const double steps = std::max({std::abs(across), std::abs(down), 0.0});
    // Each step takes the nearest cell, and at a tie the one further from the start.
    const auto along = [steps](double length, int step) {
        return step == 0 ? 0 : std::round(length * step / steps);
    };
    for (int step = 0; step < std::min(steps + end, 1e6); ++step)
        cells.push_back(
            {static_cast<float>(x + along(across, step)), static_cast<float>(y + along(down, step)), 1, 1});
}

Color draw_color(SDL_Renderer* renderer) {
    Color color;
    REAL(SDL_GetRenderDrawColor)(renderer, &color.r, &color.g, &color.b, &color.a);
    return color;
}

bool is_black(const capture::Bytes& pixels) {
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        if (i % 4 != 3 && pixels[i] != std::byte{0}) return false;
    }
    return true;
}

}  // namespace

void Notebook::note(const std::string& text) {
    if (std::ranges::find(capture_.notes, text) == capture_.notes.end()) capture_.notes.push_back(text);
}

// While a texture is the target, SDL gives that texture's size.
Size Notebook::window_size() const {
    SDL_Texture* const target = REAL(SDL_GetRenderTarget)(renderer_);
    const Placement placement(renderer_);
    Size size;
    REAL(SDL_SetRenderTarget)(renderer_, nullptr);
    REAL(SDL_GetRendererOutputSize)(renderer_, &size.width, &size.height);
    REAL(SDL_SetRenderTarget)(renderer_, target);
    if (target != nullptr) placement.restore(renderer_);
    return size;
}

Texture Notebook::add_texture(std::string name, Size size, capture::Bytes pixels) {
    capture_.textures.push_back({.name = std::move(name), .size = size, .pixels = std::move(pixels)});
    return Texture{capture_.textures.size()};
}

Texture Notebook::number_of(SDL_Texture* texture, bool needs_pixels) {
    if (texture == nullptr) return Texture::none;
    if (const auto found = numbers_.find(texture); found != numbers_.end()) return found->second;
    const Size size = size_of(texture);
    const std::string name = "texture " + std::to_string(capture_.textures.size() + 1) + " (" +
                             std::to_string(size.width) + 'x' + std::to_string(size.height) + ')';
    capture::Bytes pixels = needs_pixels ? pixels_of(renderer_, texture, size) : capture::Bytes();
    if (needs_pixels && pixels.empty()) note("SDL could not read back " + name + ", so it is left clear");
    return numbers_[texture] = add_texture(name, size, std::move(pixels));
}

void Notebook::start_painting(SDL_Texture* target, std::optional<Color> clear) {
    capture::Painting painting{number_of(target, !clear), target == nullptr || !has_alpha(target), clear};
    if (target == nullptr && !std::exchange(has_painted_window_, true)) {
        const Size size = capture_.size = window_size();
        capture::Bytes before = clear ? capture::Bytes() : pixels_of(renderer_, nullptr, size);
        if (!is_black(before)) {
            painting.shapes.push_back(
                {.texture = add_texture("what the window held", size, std::move(before)),
                 .blend = blend::none,
                 .area = {0, 0, size.width, size.height},
                 .place = {{static_cast<float>(size.width), 0}, {0, static_cast<float>(size.height)}}});
        }
    }
    capture_.steps.emplace_back(std::move(painting));
}

void Notebook::clear() {
    start_painting(REAL(SDL_GetRenderTarget)(renderer_), draw_color(renderer_));
}

capture::Shape& Notebook::add_shape(const Placement& placement, SDL_Texture* texture) {
    SDL_Texture* const target = REAL(SDL_GetRenderTarget)(renderer_);
    const auto last_painting = [this]() -> auto& {
        return std::get<capture::Painting>(capture_.steps.back());
    };
    if (capture_.steps.empty() || last_painting().target != number_of(target)) start_painting(target, {});

    capture::Shape shape{.clip = placement.visible(target != nullptr ? size_of(target) : capture_.size)};
    SDL_BlendMode mode{};
    if (texture == nullptr) {
        REAL(SDL_GetRenderDrawBlendMode)(renderer_, &mode);
        shape.color = draw_color(renderer_);
    } else {
        SDL_ScaleMode scaling = SDL_ScaleModeNearest;
        REAL(SDL_GetTextureScaleMode)(texture, &scaling);
        REAL(SDL_GetTextureBlendMode)(texture, &mode);
        REAL(SDL_GetTextureColorMod)(texture, &shape.color.r, &shape.color.g, &shape.color.b);
        REAL(SDL_GetTextureAlphaMod)(texture, &shape.color.a);
        shape.filter = scaling == SDL_ScaleModeNearest ? Filter::nearest : Filter::linear;
        if (texture == target)
            note("a texture is drawn on itself, which is recorded as drawing a copy of it");
        shape.texture = texture != target ? number_of(texture)
                                          : add_texture("copy of the target", size_of(texture),
                                                        pixels_of(renderer_, texture, size_of(texture)));
    }
    if (!blend_of(mode))
        note("blend mode " + std::to_string(mode) + " is unknown, and is recorded as alpha blending");
    shape.blend = blend_of(mode).value_or(blend::alpha);
    return last_painting().shapes.emplace_back(std::move(shape));
}

void Notebook::copy(SDL_Texture* texture, const SDL_Rect* source, const SDL_FRect* place, double degrees,
                    const SDL_FPoint* center, SDL_RendererFlip flip) {
    const Size size = size_of(texture);
    const SDL_Rect whole{0, 0, size.width, size.height};
    SDL_Rect area{};
    if (REAL(SDL_IntersectRect)(source != nullptr ? source : &whole, &whole, &area) == SDL_FALSE) return;
    const Placement placement(renderer_);
    const SDL_FRect box = place != nullptr ? *place : placement.everything();
    const bool is_plain = flip == SDL_FLIP_NONE && std::fmod(degrees, 360) == 0;
    if (is_plain && !(box.w > 0 && box.h > 0)) return;  // SDL draws nothing then.

    const SDL_FPoint pivot = center != nullptr ? *center : SDL_FPoint{box.w / 2, box.h / 2};
    const bool is_quarter = std::fmod(degrees, 90) == 0;
    const auto exact = [is_quarter](double value) { return is_quarter ? std::round(value) : value; };
    const double sine = exact(std::sin(degrees * std::numbers::pi / 180));
    const double cosine = exact(std::cos(degrees * std::numbers::pi / 180));
    const auto corner = [&](bool right, bool low) {
        const double x = (right != ((flip & SDL_FLIP_HORIZONTAL) != 0) ? double{box.w} : 0) - pivot.x;
        const double y = (low != ((flip & SDL_FLIP_VERTICAL) != 0) ? double{box.h} : 0) - pivot.y;
        return placement.to_pixels(static_cast<float>(cosine * x - sine * y + pivot.x + box.x),
                                   static_cast<float>(sine * x + cosine * y + pivot.y + box.y));
    };
    const sprite::Vec2 origin = corner(false, false);
    const auto edge = [origin](sprite::Vec2 end) { return sprite::Vec2{end.x - origin.x, end.y - origin.y}; };
    capture::Shape& shape = add_shape(placement, texture);
    shape.area = {area.x, area.y, area.w, area.h};
    shape.place = {edge(corner(true, false)), edge(corner(false, true)), origin};
}

void Notebook::fill(const SDL_FRect* rect) {
    const SDL_FRect box = rect != nullptr ? *rect : Placement(renderer_).everything();
    fill_all({&box, 1});
}

// One call stays one shape, so that the capture counts draws as the program made them.
void Notebook::fill_all(std::span<const SDL_FRect> rects) {
    if (rects.empty()) return;
    const Placement placement(renderer_);
    capture::Shape& shape = add_shape(placement, nullptr);
    for (const SDL_FRect& rect : rects) {
        const auto [left, top] = placement.to_pixels(rect.x, rect.y);
        const auto [right, bottom] = placement.to_pixels(rect.x + rect.w, rect.y + rect.h);
        if (rects.size() == 1) {
            shape.place = {{right - left, 0}, {0, bottom - top}, {left, top}};
            return;
        }
        for (const sprite::Vec2 corner : {sprite::Vec2{left, top},
                                          {right, top},
                                          {right, bottom},
                                          {left, top},
                                          {right, bottom},
                                          {left, bottom}}) {
            shape.triangles.push_back({corner, {}, shape.color});
        }
    }
}

void Notebook::outline(const SDL_FRect* rect) {
    const auto [x, y, width, height] = rect != nullptr ? *rect : Placement(renderer_).everything();
    const float right = x + width - 1;
    const float bottom = y + height - 1;
    lines(std::array<SDL_FPoint, 5>{{{x, y}, {right, y}, {right, bottom}, {x, bottom}, {x, y}}});
}

void Notebook::points(std::span<const SDL_FPoint> points) {
    std::vector<SDL_FRect> cells;
    for (const SDL_FPoint& point : points) cells.push_back({point.x, point.y, 1, 1});
    fill_all(cells);
}

// Lines share their ends, and a loop does not draw its first point twice.
void Notebook::lines(std::span<const SDL_FPoint> points) {
    std::vector<SDL_FRect> cells;
    const auto is_same = [](SDL_FPoint a, SDL_FPoint b) { return a.x == b.x && a.y == b.y; };
    for (std::size_t i = 1; i < points.size(); ++i) {
        const bool has_end = i + 1 == points.size() && (cells.empty() || !is_same(points[i], points[0]));
        if (has_end || !is_same(points[i - 1], points[i])) add_line(points[i - 1], points[i], has_end, cells);
    }
    fill_all(cells);
}

void Notebook::triangles(SDL_Texture* texture, std::span<const SDL_Vertex> corners) {
    const Size size = texture != nullptr ? size_of(texture) : Size{1, 1};
    if (corners.empty() || size == Size{}) return;
    const Placement placement(renderer_);
    std::vector<sprite::Vertex>& triangles = add_shape(placement, texture).triangles;
    for (const auto& [position, color, uv] : corners) {
        const SDL_Color first = corners[triangles.size() / 3 * 3].color;
        if (color.a != first.a && (color.r != first.r || color.g != first.g || color.b != first.b)) {
            note(
                "SDL_RenderGeometry: a triangle's corners differ in both colour and alpha; a replay mixes "
                "them premultiplied, so its inside differs");
        }
        triangles.push_back({placement.to_pixels(position.x, position.y),
                             {uv.x * static_cast<float>(size.width), uv.y * static_cast<float>(size.height)},
                             {color.r, color.g, color.b, color.a}});
    }
}

capture::Capture Notebook::finish() {
    if (!has_painted_window_) start_painting(nullptr, {});
    return std::move(capture_);
}

}  // namespace drawq::record
