// The sieve's first sweep, from the last draw to the first.
#include <cmath>

#include "sprite/hidden/sieve.hpp"

namespace drawq::sprite::detail {
namespace {

// In pixels of a quad.
constexpr float least_for_cells = 2560;
constexpr float least_always_examined = 4096;
constexpr float least_examined_on_gpu = 1024;
/// Looking at a quad takes as long as a software renderer takes for about this many.
constexpr float price_of_a_look = 16;
constexpr float first_credit = 4096 * price_of_a_look;
/// Below this zoom, reading the texels of each cell would cost more than drawing them.
constexpr float least_zoom_for_cells = 0.25F;

/// More than a rasteriser moves a corner by.
constexpr float corner_error = 0.125F;

/// Whether a source of all zeros leaves the target as it is.
bool ignores_clear(const Blend& blend) {
    const auto keeps = [](Factor target, BlendOp op) {
        return (op == BlendOp::add || op == BlendOp::reverse_subtract) &&
               (target == Factor::one || target == Factor::one_minus_src_alpha ||
                target == Factor::one_minus_src_color);
    };
    return keeps(blend.dst_color, blend.color_op) && keeps(blend.dst_alpha, blend.alpha_op);
}

/// Whether an opaque texel of the record replaces what is under it.
bool can_hide(const DrawState& state, const Record& record) {
    return state.blend == blend::premultiplied && state.stencil == StencilUse::none &&
           record.color.a == 255 && !record.has(flag::additive);
}

Edges whole_edges(const Shorts& shorts) {
    return {shorts[0], shorts[1], shorts[2], shorts[3]};
}

Edges pixels_around(const Bounds& bounds) {
    const Lanes up = ceil(Lanes::load(&bounds) * Lanes(-1, -1, 1, 1) + Lanes(corner_error));
    return {-static_cast<int>(up[0]), -static_cast<int>(up[1]), static_cast<int>(up[2]),
            static_cast<int>(up[3])};
}

/// The upright square of pixels within the opaque circle of a turned record.
Edges solid_square(const Record& record, const Edges& frame, const Shape& shape, bool is_linear) {
    const auto& s = record.shape;
    const auto width = static_cast<float>(frame.width());
    const auto height = static_cast<float>(frame.height());
    const Vec2 across{(s[1] - s[0]) / width, (s[5] - s[4]) / width};
    const Vec2 down{(s[2] - s[0]) / height, (s[6] - s[4]) / height};
    const Vec2 middle = Transform{across, down, {s[0], s[4]}} *
                        Vec2{static_cast<float>(shape.solid.left + shape.solid.right - 2 * frame.left) / 2,
                             static_cast<float>(shape.solid.top + shape.solid.bottom - 2 * frame.top) / 2};
    // How far the square's corners lie from its middle, in texels, is this over the area of a texel.
    const auto reach = [&](float sign) {
        const Vec2 texels{down.y - sign * down.x, sign * across.x - across.y};
        return texels.x * texels.x + texels.y * texels.y;
    };
    const float half = (shape.solid_radius - (is_linear ? 0.75F : 0.05F)) *
                       std::abs(across.x * down.y - across.y * down.x) /
                       std::sqrt(std::max(reach(1), reach(-1)));
    if (!(half >= 1)) return {};
    const Lanes in = ceil(Lanes(middle.x, middle.y, -middle.x, -middle.y) - Lanes(half - corner_error));
    return {static_cast<int>(in[0]), static_cast<int>(in[1]), -static_cast<int>(in[2]),
            -static_cast<int>(in[3])};
}

}  // namespace

float pixels_of(const Record& record) {
    if (record.form() == 0) return whole_edges(record.upright().cut).area();
    const auto& s = record.shape;
    const float parallelogram = std::abs((s[1] - s[0]) * (s[6] - s[4]) - (s[2] - s[0]) * (s[5] - s[4]));
    return s[2] == s[3] && s[6] == s[7] ? parallelogram / 2 : parallelogram;
}

void Sieve::examine_runs(std::span<const ReadyRun> runs) {
    covered_.reset(surface_.rect());
    cells_.clear();
    kept_.clear();
    credit_ = first_credit;
    solid_pixels_ = 0;
    for (std::size_t i = runs.size(); i-- > 0;) {
        const ReadyRun& run = runs[i];
        const DrawState& state = *run.state;
        if (!state.is_records || is_mask(state.stencil) || state.moves_vertices) {
            kept_.push_back({&run});
            continue;
        }
        // The number of textures in a pass chooses the variant of a shader with slots, and a faulty texture
        // or effect is reported where it is bound. Neither may depend on what is hidden.
        const bool is_harmless = state.is_paged && state.effect == Shader::none && job_.slow_pixels;
        examine_run(run, !is_harmless && (i == 0 || !run.has_state_of(runs[i - 1])));
    }
}

void Sieve::examine_run(const ReadyRun& run, bool keeps_state) {
    const std::span<const Record> records = run.records();
    const std::size_t kept_before = kept_.size();
    std::uint64_t hidden = 0;
    for (std::size_t end = records.size(), first = end; end > 0; end = first) {
        while (records[--first].form() == flag::extension) {
        }
        Kept quad{&run, records.subspan(first, end - first)};
        const float pixels = pixels_of(records[first]);
        const bool is_worth_a_look = job_.slow_pixels ? credit_ > 0 || pixels >= least_always_examined
                                                      : pixels >= least_examined_on_gpu;
        if (!is_worth_a_look && !covered_.is_full()) {
            if (kept_.size() == kept_before || kept_.back().is_examined ||
                kept_.back().records.data() != records.data() + end) {
                kept_.push_back(quad);
            } else {
                kept_.back().records = records.subspan(first, end - first + kept_.back().records.size());
            }
            continue;
        }
        credit_ -= price_of_a_look;
        quad.is_examined = true;
        if (!covered_.is_full() && examine(quad)) {
            kept_.push_back(quad);
        } else if (first == 0 && keeps_state) {
            const bool can_be_empty = records[0].form() == 0;
            kept_.push_back({&run, quad.records, can_be_empty});
            hidden += can_be_empty ? 1 : 0;
        } else {
            ++hidden;
            credit_ += pixels;
            outcome_.saved_pixels += pixels;
        }
    }
    if (run.kind == RunKind::one_draw) hidden = kept_.size() == kept_before ? run.draws : 0;
    outcome_.hidden += hidden;
}

bool Sieve::examine(Kept& quad) {
    const Record& record = quad.records.front();
    const DrawState& state = *quad.run->state;
    const bool is_upright = record.form() == 0;
    quad.pixels =
        is_upright ? whole_edges(record.upright().cut) : pixels_around(bounds_of(&record)).within(surface_);
    if (covered_.hides(quad.pixels.rect())) return false;
    if (record.form() == flag::mapped) return true;

    const bool is_plain = state.effect == Shader::none;
    if (is_plain && record.color.a == 0 && ignores_clear(state.blend)) return false;
    const Opacity* opacity = nullptr;
    Edges frame = whole_edges(record.texels);
    if (const UsedPicture* const used = quad.run->picture_of(record);
        is_plain && used != nullptr && !frame.is_empty()) {
        const Picture* const picture = job_.device->picture(used->handle);
        opacity = picture != nullptr ? picture->opacity : nullptr;
        const Shorts corner = to_shorts(state.is_paged ? used->corner : Lanes(0));
        frame = {frame.left - corner[0], frame.top - corner[1], frame.right - corner[0],
                 frame.bottom - corner[1]};
    }
    if (is_upright) return examine_upright(quad, opacity, frame);
    if (opacity == nullptr || record.has(flag::wraps) || !can_hide(state, record)) return true;

    Edges solid = solid_square(record, frame, shapes_.of(*opacity, frame), state.filter == Filter::linear);
    if (record.has(flag::has_extras))
        solid = solid.within(whole_edges(std::bit_cast<Extras>(quad.records[1]).cut));
    if (solid.is_empty()) return true;
    covered_.add(solid.rect());
    credit_ += price_of_a_look;  // It may pay later.
    return true;
}

bool Sieve::examine_upright(Kept& quad, const Opacity* opacity, const Edges& frame) {
    const Record& record = quad.records.front();
    const DrawState& state = *quad.run->state;
    const Projection projection(record, frame, state.filter == Filter::linear);
    const bool skips_clear = ignores_clear(state.blend);
    const bool hides = can_hide(state, record);
    const bool replaces =
        state.blend == blend::none && state.stencil == StencilUse::none && state.effect == Shader::none;
    const bool may_cut = job_.has_shaders || record.has(flag::aligned);
    Edges solid = replaces ? quad.pixels : Edges{};

    if (opacity != nullptr && record.has(flag::wraps)) {
        const Edges whole{0, 0, opacity->size().width, opacity->size().height};
        if (hides && shapes_.of(*opacity, whole).solid == whole) solid = quad.pixels;
        opacity = nullptr;
    } else if (opacity != nullptr && !replaces) {
        const Shape& shape = shapes_.of(*opacity, frame);
        if (skips_clear && shape.visible != frame) {
            if (shape.visible.is_empty()) return false;
            const float before = quad.pixels.area();
            const Edges shown = quad.pixels.within(projection.pixels_touching(shape.visible));
            if (covered_.hides(shown.rect())) return false;
            if (may_cut) quad.pixels = shown;
            credit_ += before - quad.pixels.area();
        }
        if (hides) solid = shape.solid == frame ? quad.pixels : projection.pixels_within(shape.solid);

        const bool has_added = record.upright().added_or_hull != Shorts{};
        if (job_.slow_pixels && job_.has_shaders && skips_clear && !has_added &&
            !record.has(flag::has_extras)) {
            const float margin = projection.x.overhang(record.has(flag::aligned)) +
                                 projection.y.overhang(record.has(flag::aligned)) + 1 / hull_scale;
            const Lanes hull = Lanes::load(&shape.hull) + Lanes(-margin, margin, -margin, margin);
            const float part = (hull[1] - hull[0]) * (hull[3] - hull[2]) / 2;
            // The hull's s and t follow the surface's axes, which for a sprite on its side only mirrors s -
            // t.
            const Lanes turned =
                projection.is_on_its_side ? hull.pick<0, 1, 3, 2>() * Lanes(1, 1, -1, -1) : hull;
            if (part < 1 && margin < 0.25F) {
                quad.hull = to_shorts((turned + Lanes(2)) * Lanes(hull_scale));
                quad.hull_pixels = part * frame.area() * projection.x.zoom() * projection.y.zoom();
                credit_ += std::max(0.0F, quad.pixels.area() - quad.hull_pixels);
            }
        }
    }

    solid = solid.within(quad.pixels);
    quad.is_solid = solid == quad.pixels;
    if (job_.slow_pixels && job_.may_add_calls && may_cut && quad.pixels.area() >= least_for_cells &&
        cells_.has_room() && !(quad.is_solid && !covered_.touches(quad.pixels.rect()))) {
        const bool reads_texels = !projection.is_on_its_side &&
                                  std::min(projection.x.zoom(), projection.y.zoom()) >= least_zoom_for_cells;
        quad.cells = cells_.survey(
            quad.pixels, {reads_texels ? opacity : nullptr, projection, solid, skips_clear, hides}, covered_);
    }
    if (solid.is_empty()) return true;
    covered_.add(solid.rect());
    credit_ += price_of_a_look;
    if (quad.is_solid || quad.cells != no_cells) solid_pixels_ += solid.area();
    return true;
}

}  // namespace drawq::sprite::detail
