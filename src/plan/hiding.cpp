#include "plan/hiding.hpp"

#include <algorithm>
#include <array>

#include "plan/sampling.hpp"

namespace drawq::detail {
namespace {

constexpr float longest_mask_side = 8192;  // So the mask takes at most 8 MiB.
constexpr float farthest_pixel = 1 << 24;  // Floats cannot tell farther ones apart.
constexpr float small_draw_area = 64 * 64;
constexpr std::size_t patient_misses = 1024;
constexpr std::size_t impatient_step = 32;

bool has_area(const Bounds& bounds) {
    return bounds.left < bounds.right && bounds.top < bounds.bottom;
}

float area_within(const Bounds& bounds) {
    return (bounds.right - bounds.left) * (bounds.bottom - bounds.top);
}

/// A NaN in `bounds` stays, and one in `limit` cuts nothing.
Bounds cut_to(const Bounds& bounds, const Bounds& limit) {
    return {std::max(bounds.left, limit.left), std::max(bounds.top, limit.top),
            std::min(bounds.right, limit.right), std::min(bounds.bottom, limit.bottom)};
}

Bounds opaque_part(const PlanInput& input, std::size_t draw) {
    return cut_to(input.opaque[draw], input.bounds[draw]);
}

// These are for edges within `farthest_pixel`. Unlike `std::floor`, they are no call on any processor.
std::int32_t round_down(float edge) {
    const auto whole = static_cast<std::int32_t>(edge);
    return whole - (static_cast<float>(whole) > edge ? 1 : 0);
}

std::int32_t round_up(float edge) {
    return -round_down(-edge);
}

Rect pixels_touched(const Bounds& bounds) {
    const std::int32_t x = round_down(bounds.left);
    const std::int32_t y = round_down(bounds.top);
    return {x, y, round_up(bounds.right) - x, round_up(bounds.bottom) - y};
}

Rect pixels_inside(const Bounds& bounds) {
    const std::int32_t x = round_up(bounds.left);
    const std::int32_t y = round_up(bounds.top);
    return {x, y, round_down(bounds.right) - x, round_down(bounds.bottom) - y};
}

/// Shortens an axis of the mask, keeping it around `middle`.
void shorten(float& start, float& end, float middle) {
    if (end - start <= longest_mask_side) return;
    start = std::clamp(middle - longest_mask_side / 2, start, end - longest_mask_side);
    end = start + longest_mask_side;
}

/// The pixels that the mask stands for: those of all opaque rectangles, or else those around the usual draw.
Rect masked_area(const PlanInput& input) {
    Bounds all{farthest_pixel, farthest_pixel, -farthest_pixel, -farthest_pixel};
    for (std::size_t draw = 0; draw < input.opaque.size(); ++draw) {
        const Bounds opaque = opaque_part(input, draw);
        if (!has_area(opaque)) continue;
        all = {std::min(all.left, opaque.left), std::min(all.top, opaque.top),
               std::max(all.right, opaque.right), std::max(all.bottom, opaque.bottom)};
    }
    all = cut_to(all, {-farthest_pixel, -farthest_pixel, farthest_pixel, farthest_pixel});
    if (!has_area(all)) return {};
    if (std::max(all.right - all.left, all.bottom - all.top) > longest_mask_side) {
        std::array<float, 31> xs{};
        std::array<float, 31> ys{};
        for (std::size_t i = 0; i < xs.size(); ++i) {
            const Bounds& draw = input.bounds[sample_index(i, input.bounds.size())];
            if (!has_area(draw)) continue;
            xs[i] = draw.left;
            ys[i] = draw.top;
        }
        std::ranges::sort(xs);
        std::ranges::sort(ys);
        shorten(all.left, all.right, xs[xs.size() / 2]);
        shorten(all.top, all.bottom, ys[ys.size() / 2]);
    }
    return pixels_inside(all);
}

/// Whether small opaque draws can cover much of the area, and there are layers below them to hide. Nothing
/// may be found in the top layer of such a scene, however much lies under it.
bool is_deep(const PlanInput& input, const Bounds& area) {
    constexpr std::size_t samples = 256;
    float drawn = 0;
    float small_opaque = 0;
    for (std::size_t i = 0; i < samples; ++i) {
        const std::size_t draw = sample_index(i, input.bounds.size());
        if (!has_area(input.bounds[draw])) continue;
        const Bounds seen = cut_to(input.bounds[draw], area);
        if (!has_area(seen)) continue;
        drawn += area_within(seen);
        const Bounds opaque = cut_to(input.opaque[draw], seen);
        if (has_area(opaque) && area_within(seen) < small_draw_area) small_opaque += area_within(opaque);
    }
    const float layer = area_within(area) * samples / static_cast<float>(input.bounds.size());
    return small_opaque >= layer / 2 && drawn >= layer * 1.5F;
}

}  // namespace

void Hiding::sweep(const PlanInput& input, const Rect& area) {
    const Bounds edges{static_cast<float>(area.x), static_cast<float>(area.y),
                       static_cast<float>(area.x + area.width), static_cast<float>(area.y + area.height)};
    const bool may_skip = input.bounds.size() > patient_misses && !is_deep(input, edges);
    bool covers_some = false;
    std::size_t misses = 0;
    for (std::size_t draw = input.bounds.size(); draw-- != 0;) {
        if (input.states[draw] == PlanInput::barrier) {
            covers_some = false;
            continue;
        }
        const Bounds& bounds = input.bounds[draw];
        ++misses;
        if (may_skip && misses > patient_misses && misses % impatient_step != 0 &&
            area_within(bounds) < small_draw_area) {
            continue;
        }
        if (covers_some && has_area(bounds) && cut_to(bounds, edges) == bounds &&
            (cover_.is_full() || cover_.hides(pixels_touched(bounds)))) {
            hidden_.push_back(static_cast<std::uint32_t>(draw));
            misses = 0;
            continue;
        }
        const Bounds opaque = cut_to(opaque_part(input, draw), edges);
        if (!has_area(opaque)) continue;
        if (!std::exchange(covers_some, true)) cover_.reset(area);
        cover_.add(pixels_inside(opaque));
    }
    std::ranges::reverse(hidden_);
}

template <class Value>
std::span<const Value> Hiding::keep_shown(std::span<const Value> values, Scratch<Value>& kept) const {
    if (values.empty()) return {};
    std::ranges::transform(shown_, kept.room(shown_.size()),
                           [&](std::uint32_t draw) { return values[draw]; });
    return {kept.data(), shown_.size()};
}

PlanInput Hiding::leave_out_hidden(const PlanInput& input) {
    hidden_.clear();
    if (input.opaque.empty() || input.bounds.empty()) return input;
    if (const Rect area = masked_area(input); area.width > 0 && area.height > 0) sweep(input, area);
    if (hidden_.empty()) return input;

    shown_.resize(input.states.size() - hidden_.size());
    std::size_t passed = 0;
    for (std::uint32_t draw = 0; draw < input.states.size(); ++draw) {
        if (passed < hidden_.size() && hidden_[passed] == draw) {
            ++passed;
        } else {
            shown_[draw - passed] = draw;
        }
    }
    return {keep_shown(input.states, states_), keep_shown(input.bounds, bounds_),
            keep_shown(input.textures, textures_), keep_shown(input.quads, quads_)};
}

void Hiding::trim() {
    hidden_.trim();
    shown_.trim();
    cover_.trim();
    states_.trim();
    bounds_.trim();
    textures_.trim();
    quads_.trim();
}

}  // namespace drawq::detail
