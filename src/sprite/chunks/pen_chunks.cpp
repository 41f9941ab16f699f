// Draws the chunks in view: as one call from the GPU's copy where that pays, or else quad by quad as sprites.
#include <cmath>

#include "sprite/chunks/chunk_store.hpp"
#include "sprite/pen.hpp"

namespace drawq::sprite::detail {
namespace {

/// Fewer quads are cheaper as sprites, which share calls with their neighbours.
constexpr std::size_t least_quads_from_store = 256;

/// The material of chunk.vert.
struct ChunkUniforms {
    std::array<float, 4> axes;
    std::array<float, 4> camera_axes;
    std::array<Vec2, 2> origins;
    Bounds window;
    std::array<std::uint32_t, 4> color;
    std::array<std::uint32_t, 4> is_nearest;
};

std::array<float, 4> axes_of(const Transform& t) {
    return {t.x_axis.x, t.x_axis.y, t.y_axis.x, t.y_axis.y};
}

/// The most that the side of a box's bounds can grow by.
float most_stretch(const Transform& t) {
    return std::max(std::abs(t.x_axis.x) + std::abs(t.y_axis.x), std::abs(t.x_axis.y) + std::abs(t.y_axis.y));
}

/// Left, top, right and bottom.
using WideBounds = std::array<double, 4>;

std::optional<WideBounds> before_transform(const Transform& t, const WideBounds& after) {
    const double a = t.x_axis.x;
    const double b = t.x_axis.y;
    const double c = t.y_axis.x;
    const double d = t.y_axis.y;
    const double area = a * d - b * c;
    const double x = (after[0] + after[2]) / 2 - t.origin.x;
    const double y = (after[1] + after[3]) / 2 - t.origin.y;
    if (area == 0 || !std::isfinite(area + x + y)) return std::nullopt;
    // Several times what floats may be off by, on the way there and in the result.
    const double slack = 1e-6 * (std::abs(after[0]) + std::abs(after[1]) + std::abs(after[2]) +
                                 std::abs(after[3]) + std::abs(x) + std::abs(y));
    const double width = (after[2] - after[0]) / 2 + slack;
    const double height = (after[3] - after[1]) / 2 + slack;
    const double middle_x = (d * x - c * y) / area;
    const double middle_y = (a * y - b * x) / area;
    const double reach_x = (std::abs(d) * width + std::abs(c) * height) / std::abs(area);
    const double reach_y = (std::abs(b) * width + std::abs(a) * height) / std::abs(area);
    return WideBounds{middle_x - reach_x, middle_y - reach_y, middle_x + reach_x, middle_y + reach_y};
}

}  // namespace

std::optional<Bounds> view_through(const Transform& transform, const Transform& camera,
                                   const Bounds& pixels) {
    if (is_empty(pixels)) return std::nullopt;
    std::optional<WideBounds> view =
        before_transform(camera, {pixels.left, pixels.top, pixels.right, pixels.bottom});
    if (view) view = before_transform(transform, *view);
    if (!view) return std::nullopt;
    const auto edge = [&](std::size_t i) {
        constexpr double most = std::numeric_limits<float>::max();
        return static_cast<float>(std::clamp((*view)[i], -most, most));
    };
    return Bounds{edge(0), edge(1), edge(2), edge(3)};
}

void Pen::draw_chunks(const ChunkDraw& draw, const Transform& transform, const Style& style) {
    std::optional<OneDraw> all;
    if (draw.is_one_draw) all.emplace(*this);

    const bool may_be_anywhere = style.effect != nullptr && style.effect->moves_vertices;
    chunk_parts_.clear();
    if (const auto view = may_be_anywhere ? Bounds{} : view_through(transform, camera_, clip_.visible)) {
        const float more = draw.flipbook != nullptr ? draw.flipbook->most_shift : 0;
        draw.list.find({view->left - more, view->top - more, view->right + more, view->bottom + more},
                       draw.first, draw.end, chunk_parts_);
    }
    std::size_t quads = 0;
    for (const ChunkPart& part : chunk_parts_) quads += part.end - part.first;
    if (!draw.is_one_draw && draw.counts_culled) list.culled += draw.end - draw.first - quads;
    const bool as_sprites = draw.as_sprites || draw.choose || quads < least_quads_from_store;
    if (!as_sprites && draw_from_store(draw, transform, style)) return;

    Style each = style;
    const auto draw_one = [&](const ChunkQuad& quad) {
        if (draw.choose && !draw.choose(quad, each)) return;
        each.color = style.color == Color{} ? quad.color : modulated(quad.color, style.color);
        draw_sprite({quad.texture, quad.area, false}, on_surface(quad.corners, transform), each);
    };
    for (const ChunkPart& part : chunk_parts_) {
        for (const ChunkQuad& quad : std::span(part.chunk->node->quads).first(part.end).subspan(part.first)) {
            const bool is_animated = quad.animation != no_animation && draw.flipbook != nullptr;
            is_animated ? draw_one(draw.flipbook->posed(quad)) : draw_one(quad);
        }
    }
}

bool Pen::draw_from_store(const ChunkDraw& draw, const Transform& transform, const Style& style) {
    // A job must leave the device alone, and multiplying may take two draws for each quad in turn.
    if (setup_.chunks == nullptr || is_branch() || !setup_.has_device() || !is_plain(style) ||
        style.blend == blend::multiply || style.filter == Filter::mipmap || setup_.snaps) {
        return false;
    }
    ChunkStore& store = *setup_.chunks;
    // Records may follow, so the instances are padded with empty ones to a multiple of 16 bytes.
    const std::size_t padded = (chunk_parts_.size() + 3) / 4 * 4;
    chunk_instances_.assign(padded, 0);
    if (!store.place(chunk_parts_, draw.flipbook, chunk_instances_)) return false;

    const Texture bound = store.slot(chunk_instances_.front()).bound;
    Texture declared = Texture::none;
    float longest_side = 0;
    for (std::size_t i = 0; i < chunk_parts_.size(); ++i) {
        const ChunkStore::Slot& slot = store.slot(chunk_instances_[i]);
        if (slot.bound != bound || bound == Texture::none) return false;
        for (const ChunkStore::Look& look : std::span(slot.looks).first(slot.look_count)) {
            if (look.texture == std::exchange(declared, look.texture)) continue;
            if (picture_of(look.texture).bound != bound) return false;
        }
        longest_side = std::max(longest_side, slot.longest_side);
        chunk_instances_[i] |= chunk_parts_[i].first << 16 | chunk_parts_[i].end << 24;
    }
    // Only the CPU can cut a quad that is in view and reaches far.
    const float reach = longest_side * most_stretch(transform) * most_stretch(camera_);
    if (!(reach + std::max(surface_.right, surface_.bottom) < farthest_corner)) return false;

    const ChunkUniforms uniforms{axes_of(transform),
                                 axes_of(camera_),
                                 {transform.origin, camera_.origin},
                                 clip_.visible,
                                 {style.color.r, style.color.g, style.color.b, style.color.a},
                                 {style.filter == Filter::nearest ? 1U : 0U}};
    const Effect effect{.shader = store.shader(), .uniforms = bytes_of(uniforms)};
    Style with_effect = style;
    with_effect.effect = &effect;
    const OneDraw all(*this);
    open_run({.handle = bound, .bound = bound}, with_effect, style.filter, false);
    // The store's texture is not declared, since later draws of this pass may add to it.
    DrawState& state = list.runs.back().state;
    state.chunks = store.geometry();
    state.textures = {static_cast<std::uint32_t>(list.textures.size()), 1};
    list.textures.push_back({store.texture()});
    std::ranges::copy(chunk_instances_, list.room<std::uint32_t>(padded));
    list.take<std::uint32_t>(padded);
    // What the quads cover is not known without a look at each, so their bounds stand in for it.
    Bounds covered = no_bounds;
    for (const ChunkPart& part : chunk_parts_) covered = joined(covered, part.chunk->bounds);
    covered =
        intersection(bounds_of(on_surface(corners_of(Lanes::load(&covered)), transform)), clip_.visible);
    if (!is_empty(covered)) list.pixels += (covered.right - covered.left) * (covered.bottom - covered.top);
    return true;
}

}  // namespace drawq::sprite::detail
