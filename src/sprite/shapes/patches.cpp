// From patches to records.
#include "sprite/shapes/patches.hpp"

#include "sprite/pen.hpp"

namespace drawq::sprite::detail {
namespace {

constexpr Size ramp_size{3, 256};

}  // namespace

Image ramp_picture() {
    Image ramp{ramp_size, {}};
    for (int row = 0; row < ramp_size.height; ++row) {
        for (const int alpha : {255, 255 - row, row}) {
            const auto level = static_cast<std::uint8_t>(alpha);
            ramp.pixels.push_back({level, level, level, level});
        }
    }
    return ramp;
}

Filter Pen::last_filter() const {
    return list.runs.empty() ? Filter::nearest : list.runs.back().state.filter;
}

void Pen::draw_patches(std::span<const Patch> patches, Style style) {
    style.filter = last_filter();
    style.wrap = Wrap::clamp;
    const OneDraw all(*this);
    const bool takes_ramp = takes_records_ && style.effect == nullptr;
    const UsedPicture ramp = takes_ramp ? picture_of(setup_.ramp) : UsedPicture{};
    const bool has_added = style.added != Color{0, 0, 0, 0};
    const DrawState* state = nullptr;
    for (const Patch& patch : patches) {
        Placement placed{};
        const Fit fit = takes_ramp ? place_turned(patch.pixels, window_, placed) : Fit::unusual;
        if (fit == Fit::outside) continue;
        if (fit == Fit::unusual) {
            draw_as_triangles(patch, style);
            state = nullptr;
            continue;
        }
        if (state == nullptr) state = &open_run(ramp, style, style.filter, true);
        const auto column = static_cast<float>(patch.fade);
        const Lanes texels(column, 0, column + 1, static_cast<float>(ramp_size.height));
        // A patch is no parallelogram, so the sieve must not look its picture up and take it for a sprite.
        const bool has_extras = fit == Fit::across_clip || has_added;
        Record record;
        placed.store(record, texels + (state->is_paged ? ramp.corner : Lanes(0)), style.color,
                     open_.flags | flag::unnumbered_picture << flag::picture_shift |
                         (has_extras ? flag::has_extras : 0));
        list.append(record);
        list.pixels += placed.pixels;
        if (has_extras) add_extras(ramp, style);
        list.needs_general_shader |= has_extras;
    }
}

void Pen::draw_as_triangles(const Patch& patch, const Style& style) {
    const auto corner = [&](std::size_t i) {
        Color color = style.color;
        if (patch.fade == (i < 2 ? Fade::in : Fade::out)) color.a = 0;
        return QuadVertex{
            {patch.pixels.x[i], patch.pixels.y[i]}, {0.5F, 0.5F}, limits_of(white_texel), color, 0};
    };
    draw_quad(Texture::none, {corner(0), corner(1), corner(2), corner(2)}, style);
    if (corner(2).position != corner(3).position)
        draw_quad(Texture::none, {corner(2), corner(1), corner(3), corner(3)}, style);
}

}  // namespace drawq::sprite::detail
