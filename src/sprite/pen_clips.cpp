// Nested clips. An upright clip only narrows the pixels that a pen keeps. Any other also draws a stencil
// mask, which is an ordinary draw with bounds, so the planner keeps it in order and needs to know nothing of
// clips.
#include <cmath>

#include "sprite/pen.hpp"

namespace drawq::sprite::detail {
namespace {

constexpr std::uint8_t deepest_stencil_level = 255;

Bounds pixels_centered_in(const Bounds& bounds) {
    return {std::ceil(bounds.left - 0.5F), std::ceil(bounds.top - 0.5F), std::ceil(bounds.right - 0.5F),
            std::ceil(bounds.bottom - 0.5F)};
}

Bounds pixels_touched_by(const Bounds& bounds) {
    return {std::floor(bounds.left), std::floor(bounds.top), std::ceil(bounds.right),
            std::ceil(bounds.bottom)};
}

/// `pixels` are whole numbers within a surface.
Rect scissor_of(const Bounds& pixels) {
    // The largest sizes round up to 2^31 as floats.
    const auto whole = [](float value) { return static_cast<std::int32_t>(std::min(value, 0x1p30F)); };
    return {whole(pixels.left), whole(pixels.top), whole(pixels.right - pixels.left),
            whole(pixels.bottom - pixels.top)};
}

}  // namespace

void Pen::set_clip(const Clip& clip) {
    if (clip.stencil_level != clip_.stencil_level) open_ = {};
    clip_ = clip;
    window_ = {clip.visible, surface_};
}

void Pen::draw_mask(const Corners& pixels, StencilUse use) {
    mask_ = use;
    open_ = {};
    draw_sprite({Texture::none, {}, false}, pixels, {.blend = blend::none, .label = "stencil clip"});
    mask_ = StencilUse::none;
}

void Pen::enter_mask(const Clip& clip) {
    Clip around = clip;
    --around.stencil_level;
    set_clip(around);
    // The outermost clip clears what it will use, so a pass without one pays nothing for the stencil.
    if (around.stencil_level == 0) draw_mask(corners_of(edges_of(clip.scissor)), StencilUse::reset);
    draw_mask(clip.outline, StencilUse::enter);
    set_clip(clip);
}

void Pen::draw_all_masks() {
    has_lost_masks_ = false;
    const Clip current = clip_;
    std::uint8_t level = 0;
    for (const Clip& clip : outer_clips_) {
        if (std::exchange(level, clip.stencil_level) != clip.stencil_level) enter_mask(clip);
    }
    if (level != current.stencil_level) enter_mask(current);
    set_clip(current);
}

void Pen::push_clip(const Box& box, const Transform& transform) {
    outer_clips_.push_back(clip_);
    const Corners outline = on_surface(corners_of(box), transform);
    const Bounds bounds = bounds_of(outline);
    const bool upright = is_upright(outline) || is_on_its_side(outline);
    Clip clip = clip_;
    clip.visible =
        intersection(clip.visible, upright ? pixels_centered_in(bounds) : pixels_touched_by(bounds));
    if (is_empty(clip.visible)) clip.visible = {0, 0, 0, 0};
    clip.scissor = scissor_of(clip.visible);
    set_clip(clip);
    if (upright || is_empty(clip.visible)) return;

    if (clip.stencil_level == deepest_stencil_level) {
        return fail({Error::limit_exceeded, "at most 255 clips that are not upright may nest"});
    }
    ++clip.stencil_level;
    clip.outline = outline;
    enter_mask(clip);
}

void Pen::pop_clip() {
    if (outer_clips_.empty()) return fail({Error::misused_frame, "Canvas::pop_clip has no push_clip"});
    const Clip outer = outer_clips_.back();
    outer_clips_.pop_back();
    if (outer.stencil_level != 0 && outer.stencil_level != clip_.stencil_level) {
        draw_mask(corners_of(edges_of(clip_.scissor)), StencilUse::leave);
    }
    set_clip(outer);
}

}  // namespace drawq::sprite::detail
