// The mipmap filter. A sprite that is shown much smaller than its texels is drawn from a reduced copy of its
// own area, so its neighbours in an atlas have no part in it, and the copy lies in a page like any picture.
#include <cmath>

#include "sprite/baking/bakery.hpp"
#include "sprite/pen.hpp"

namespace drawq::sprite::detail {
namespace {

/// Halves a side until a pixel covers at most 1.3 texels. The linear filter then misses none of them.
std::int32_t reduced_side(std::int32_t texels, float pixels) {
    while (texels > 1 && static_cast<float>(texels) > 1.3F * pixels) texels -= texels / 2;
    return texels;
}

/// Splits `from` texels evenly among `to`, and calls `add(old, weight)` for those under the new texel
/// `index`. The weights of one new texel add up to `from`.
template <class Add>
void for_each_share(std::int64_t index, std::int64_t from, std::int64_t to, const Add& add) {
    const std::int64_t start = index * from;
    const std::int64_t end = start + from;
    for (std::int64_t old = start / to; old * to < end; ++old)
        add(old, std::min(end, (old + 1) * to) - std::max(start, old * to));
}

/// Each new texel is the mean of what it covers.
Image reduce(const Image& whole, const Rect& area, Size size) {
    Image reduced{size, {}};
    reduced.pixels.reserve(static_cast<std::size_t>(drawq::detail::area_of(size)));
    const std::int64_t total = drawq::detail::area_of({area.width, area.height});
    for (std::int32_t y = 0; y < size.height; ++y) {
        for (std::int32_t x = 0; x < size.width; ++x) {
            std::array<std::int64_t, 4> sum{};
            for_each_share(y, area.height, size.height, [&](std::int64_t row, std::int64_t tall) {
                const Color* const texels =
                    &whole.pixels[static_cast<std::size_t>((area.y + row) * whole.size.width + area.x)];
                for_each_share(x, area.width, size.width, [&](std::int64_t column, std::int64_t wide) {
                    const Color texel = texels[column];
                    const std::int64_t weight = tall * wide;
                    sum = {sum[0] + texel.r * weight, sum[1] + texel.g * weight, sum[2] + texel.b * weight,
                           sum[3] + texel.a * weight};
                });
            });
            const auto mean = [&](std::size_t i) {
                return static_cast<std::uint8_t>((sum[i] + total / 2) / total);
            };
            reduced.pixels.push_back({mean(0), mean(1), mean(2), mean(3)});
        }
    }
    return reduced;
}

}  // namespace

Bakery* Pen::bakery() {
    if (is_branch()) {
        fail({Error::misused_frame,
              "a job of draw_in_parallel cannot use outline fonts, distance fields or the mipmap filter"});
        return nullptr;
    }
    if (setup_.bakery != nullptr && !setup_.lifetime.expired()) return setup_.bakery;
    fail({Error::missing_feature,
          "outline fonts, distance fields and the mipmap filter need a canvas from Canvas::create"});
    return nullptr;
}

void Pen::draw_reduced(const Source& source, const Corners& pixels, Style style) {
    style.filter = Filter::linear;
    if (is_white(source.texture) || style.wrap != Wrap::clamp) return draw_sprite(source, pixels, style);
    Bakery* const baker = bakery();
    if (baker == nullptr) return;
    if (is_empty(intersection(bounds_of(pixels), clip_.visible))) return count_culled_quad();

    const Rect& area = source.area;
    const Corners ordered = in_texel_order(pixels, source.rotated);
    const auto side = [&](std::size_t to) {
        return length({ordered.x[to] - ordered.x[0], ordered.y[to] - ordered.y[0]});
    };
    const Size size{reduced_side(area.width, side(1)), reduced_side(area.height, side(2))};
    if (size == Size{area.width, area.height} || std::min(size.width, size.height) == 0 ||
        !baker->can_read(source.texture, area)) {
        return draw_sprite(source, pixels, style);
    }

    const Bakery::Key key{Bakery::Kind::reduced_copy,
                          baker->version_of(source.texture),
                          area,
                          {static_cast<float>(size.width), static_cast<float>(size.height)}};
    const Result<Bakery::Baked> copy = baker->get(key, nullptr, [&]() -> Result<Bitmap> {
        const Result<const Image*> texels = baker->pixels_of(source.texture);
        if (!texels.ok()) return texels.status();
        return Bitmap{reduce(**texels, area, size), {}};
    });
    if (!copy.ok()) return fail(copy.status());
    draw_sprite({copy->sprite.texture, copy->sprite.frame.area, source.rotated}, pixels, style);
}

}  // namespace drawq::sprite::detail
