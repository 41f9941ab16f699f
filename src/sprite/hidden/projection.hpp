// Between the texels and the pixels of an upright sprite. Every answer errs on the side that keeps the
// picture.
#pragma once

#include <cmath>
#include <utility>

#include "sprite/hidden/edges.hpp"
#include "sprite/record.hpp"

namespace drawq::sprite::detail {

/// From `first` to before `end`.
struct Range {
    int first;
    int end;
};

/// One axis of the texels, and the axis of the surface that it runs along.
class Axis {
public:
    Axis(Range frame, float first_pixel, float last_pixel, bool is_linear)
        : frame_(frame),
          first_pixel_(first_pixel),
          pixels_a_texel_((last_pixel - first_pixel) / static_cast<float>(frame.end - frame.first)),
          reach_((is_linear ? 0.5F : 0) + texel_error) {}

    /// The pixels that may read any of `texels`.
    [[nodiscard]] Range pixels_touching(Range texels) const {
        return centred_in(pixel_of(texels.first, -reach_), pixel_of(texels.end, reach_), pixel_error);
    }

    /// The pixels that read nothing but `texels`. Sampling stops at the frame's edges.
    [[nodiscard]] Range pixels_within(Range texels) const {
        const float beyond = 2 / std::abs(pixels_a_texel_);
        const float first = pixel_of(texels.first, texels.first == frame_.first ? -beyond : reach_);
        const float last = pixel_of(texels.end, texels.end == frame_.end ? beyond : -reach_);
        return (last - first) * pixels_a_texel_ > 0 ? centred_in(first, last, -pixel_error) : Range{0, 0};
    }

    /// The texels that any of `pixels` may read. It is never empty.
    [[nodiscard]] Range texels_under(Range pixels) const {
        const float a =
            (static_cast<float>(pixels.first) + 0.5F - pixel_error - first_pixel_) / pixels_a_texel_;
        const float b =
            (static_cast<float>(pixels.end) - 0.5F + pixel_error - first_pixel_) / pixels_a_texel_;
        const auto texel_at = [&](float offset) {
            return frame_.first + static_cast<int>(std::clamp(
                                      offset, 0.0F, static_cast<float>(frame_.end - frame_.first - 1)));
        };
        return {texel_at(std::min(a, b) - reach_), texel_at(std::max(a, b) + reach_) + 1};
    }

    /// How far past a texel the squares of the pixels that read it may lie, as a fraction of the frame.
    [[nodiscard]] float overhang(bool is_aligned) const {
        constexpr float snapping = 0.125F;  // A rasteriser may move a corner by 1/16 of a pixel each way.
        const float pixels = is_aligned && reach_ < 0.5F ? snapping : snapping + 0.5F;
        return (pixels / std::abs(pixels_a_texel_) + reach_) / static_cast<float>(frame_.end - frame_.first);
    }

    [[nodiscard]] float zoom() const { return std::abs(pixels_a_texel_); }

private:
    // More than the shader's rounding and its breaking of ties.
    static constexpr float texel_error = 1.0F / 48;
    static constexpr float pixel_error = 1.0F / 32;

    [[nodiscard]] float pixel_of(int texel, float offset) const {
        return first_pixel_ + (static_cast<float>(texel - frame_.first) + offset) * pixels_a_texel_;
    }

    static Range centred_in(float a, float b, float margin) {
        const Lanes whole = ceil(Lanes(std::min(a, b) - margin, std::max(a, b) + margin, 0, 0) - Lanes(0.5F));
        return {static_cast<int>(whole[0]), static_cast<int>(whole[1])};
    }

    Range frame_;
    float first_pixel_;
    float pixels_a_texel_;
    float reach_;
};

class Projection {
public:
    /// `frame` is the record's texels within its picture.
    Projection(const Record& record, const Edges& frame, bool is_linear)
        : is_on_its_side(record.has(flag::on_its_side)),
          x({frame.left, frame.right}, record.shape[is_on_its_side ? 1 : 0],
            record.shape[is_on_its_side ? 3 : 2], is_linear),
          y({frame.top, frame.bottom}, record.shape[is_on_its_side ? 0 : 1],
            record.shape[is_on_its_side ? 2 : 3], is_linear) {}

    [[nodiscard]] Edges pixels_touching(const Edges& texels) const {
        return on_surface(x.pixels_touching({texels.left, texels.right}),
                          y.pixels_touching({texels.top, texels.bottom}));
    }
    [[nodiscard]] Edges pixels_within(const Edges& texels) const {
        if (texels.is_empty()) return {};
        return on_surface(x.pixels_within({texels.left, texels.right}),
                          y.pixels_within({texels.top, texels.bottom}));
    }

    bool is_on_its_side;
    Axis x;  ///< Of the texels.
    Axis y;

private:
    [[nodiscard]] Edges on_surface(Range across, Range down) const {
        if (is_on_its_side) std::swap(across, down);
        return {across.first, down.first, across.end, down.end};
    }
};

}  // namespace drawq::sprite::detail
