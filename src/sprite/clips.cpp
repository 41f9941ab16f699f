// Nested clips. A stencil mask is an ordinary draw with bounds, so the planner keeps it in order with
// whatever it overlaps, and needs to know nothing of clips.
#include <cmath>

#include "sprite/canvas_impl.hpp"

namespace drawq::sprite {
namespace {

constexpr std::uint8_t deepest_stencil_level = 255;

bool is_upright(const detail::Corners& corners) {
    const auto& [x, y] = corners;
    return (x[0] == x[2] && x[1] == x[3] && y[0] == y[1] && y[2] == y[3]) ||
           (x[0] == x[1] && x[2] == x[3] && y[0] == y[2] && y[1] == y[3]);
}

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
    if (detail::is_empty(pixels)) return {};
    // The largest sizes round up to 2^31 as floats.
    const auto whole = [](float value) { return static_cast<std::int32_t>(std::min(value, 0x1p30F)); };
    return {whole(pixels.left), whole(pixels.top), whole(pixels.right - pixels.left),
            whole(pixels.bottom - pixels.top)};
}

}  // namespace

void Canvas::Impl::draw_mask(const detail::Corners& pixels, detail::StencilUse stencil) {
    const detail::Quad quad = detail::quad_of(pixels, {}, {}, {});
    submit(Texture::none, {.blend = blend::none, .label = "stencil clip"}, stencil, {&quad, 1},
           detail::bounds_of(pixels));
}

void Canvas::push_clip(const Box& box, const Transform& transform) {
    Impl& self = *impl_;
    if (!self.has_begun()) return;
    Impl::Clip& clip = self.layer.clip;
    self.outer_clips.push_back(clip);

    const detail::Corners outline = self.on_surface(detail::corners_of(box), transform);
    const Bounds bounds = detail::bounds_of(outline);
    const bool upright = is_upright(outline);
    clip.visible =
        detail::intersection(clip.visible, upright ? pixels_centered_in(bounds) : pixels_touched_by(bounds));
    clip.scissor = scissor_of(clip.visible);
    if (upright || detail::is_empty(clip.visible)) return;

    if (clip.stencil_level == deepest_stencil_level) {
        self.layer.recorder->fail({Error::limit_exceeded, "at most 255 clips that are not upright may nest"});
        return;
    }
    // The outermost clip clears what it will use, so a pass without one pays nothing for the stencil.
    if (clip.stencil_level == 0) {
        self.draw_mask(detail::corners_of(detail::box_of(clip.scissor)), detail::StencilUse::reset);
    }
    self.draw_mask(outline, detail::StencilUse::enter);
    ++clip.stencil_level;
}

void Canvas::pop_clip() {
    Impl& self = *impl_;
    if (!self.has_begun()) return;
    if (self.outer_clips.size() == self.layer.first_clip) {
        self.layer.recorder->fail({Error::misused_frame, "Canvas::pop_clip has no push_clip"});
        return;
    }
    Impl::Clip& clip = self.layer.clip;
    const Impl::Clip outer = self.outer_clips.back();
    self.outer_clips.pop_back();
    if (outer.stencil_level != 0 && outer.stencil_level != clip.stencil_level) {
        self.draw_mask(detail::corners_of(detail::box_of(clip.scissor)), detail::StencilUse::leave);
    }
    clip = outer;
}

}  // namespace drawq::sprite
