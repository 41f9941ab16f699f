#include "sprite/shapes/panels.hpp"

#include <algorithm>
#include <cmath>

#include "sprite/text/paragraph.hpp"

namespace drawq::sprite::detail {
namespace {

constexpr double most_repeats = 1 << 22;

/// Along one axis: some texels of the untrimmed picture, and where they go.
struct Stretch {
    std::int32_t first;
    std::int32_t last;
    float from;
    float to;

    /// The part that trimming has kept, with its texels counted from the first that was kept.
    [[nodiscard]] Stretch kept(float offset, std::int32_t size) const {
        const auto start = static_cast<std::int32_t>(offset);
        const std::int32_t low = std::clamp(start, first, last);
        const std::int32_t high = std::clamp(start + size, low, last);
        // Ends that stay keep their bits, so that neighbours leave no crack.
        const auto place = [&](std::int32_t texel) {
            if (texel == last) return to;
            return from + (to - from) * static_cast<float>(texel - first) / static_cast<float>(last - first);
        };
        return {low - start, high - start, place(low), place(high)};
    }
};

/// Draws parts of a sprite in a box whose corner is at the origin, and applies the flip to the whole box.
class Panel {
public:
    Panel(Pen& pen, const Sprite& sprite, const Box& box, const Transform& transform, const Style& style)
        : size(style.flip.diagonal ? Vec2{box.height, box.width} : Vec2{box.width, box.height}),
          placed(transform * translate(box.x, box.y) * flipped_within(size, style.flip)),
          pen_(pen),
          sprite_(sprite),
          style_(style) {}

    [[nodiscard]] bool has_area() const {
        const AtlasFrame& frame = sprite_.frame;
        const auto [width, height] = frame.size();
        const bool is_sane = std::max({width, height, frame.area.width, frame.area.height}) < 1 << 24 &&
                             std::abs(frame.offset.x) + std::abs(frame.offset.y) < 0x1p24F;
        return is_sane && std::min(width, height) > 0 && size.x > 0 && size.y > 0 &&
               std::isfinite(size.x + size.y);
    }

    void draw(const Stretch& across, const Stretch& down) const {
        const AtlasFrame& frame = sprite_.frame;
        const Stretch x = across.kept(frame.offset.x, frame.trimmed().width);
        const Stretch y = down.kept(frame.offset.y, frame.trimmed().height);
        if (x.first == x.last || y.first == y.last || x.from == x.to || y.from == y.to) return;
        const Rect& whole = frame.area;
        const Rect area =
            frame.rotated
                ? Rect{whole.x + whole.width - y.last, whole.y + x.first, y.last - y.first, x.last - x.first}
                : Rect{whole.x + x.first, whole.y + y.first, x.last - x.first, y.last - y.first};
        pen_.draw_sprite({sprite_.texture, area, frame.rotated},
                         pen_.on_surface(corners_of(Lanes(x.from, y.from, x.to, y.to)), placed), style_);
    }

    Vec2 size;
    Transform placed;

private:
    Pen& pen_;
    const Sprite& sprite_;
    const Style& style_;
};

/// Borders that do not fit the box shrink alike.
std::array<Stretch, 3> slices_of(std::int32_t texels, float first_border, float last_border, float size) {
    const auto before = static_cast<std::int32_t>(std::lround(first_border));
    const auto after = static_cast<std::int32_t>(std::lround(last_border));
    const float shrink = std::min(1.0F, size / static_cast<float>(std::max(before + after, 1)));
    const float start = static_cast<float>(before) * shrink;
    const float end = shrink < 1 ? start : size - static_cast<float>(after);
    // Borders that leave no middle stretch the texel beside them.
    const std::int32_t middle = std::min(before, texels - 1);
    return {{{0, before, 0, start},
             {middle, std::max(texels - after, middle + 1), start, end},
             {texels - after, texels, end, size}}};
}

}  // namespace

void draw_nine_slice(Pen& pen, const Sprite& sprite, const Borders& borders, const Box& box,
                     const Transform& transform, const Style& style) {
    const auto [width, height] = sprite.frame.size();
    const auto fit = [](float before, float after, std::int32_t side) {
        return before >= 0 && after >= 0 && double{std::round(before)} + std::round(after) <= side;
    };
    if (!fit(borders.left, borders.right, width) || !fit(borders.top, borders.bottom, height))
        return pen.fail({Error::invalid_argument, "the borders of a panel must lie within its frame"});
    const Panel panel(pen, sprite, box, transform, style);
    if (!panel.has_area()) {
        ++pen.list.culled;
        return;
    }
    for (const Stretch& down : slices_of(height, borders.top, borders.bottom, panel.size.y)) {
        for (const Stretch& across : slices_of(width, borders.left, borders.right, panel.size.x))
            panel.draw(across, down);
    }
}

void draw_repeated(Pen& pen, const Sprite& sprite, const Box& box, const Transform& transform,
                   const Style& style) {
    const Panel panel(pen, sprite, box, transform, style);
    // Only the copies in view are gone through, so the box may be as large as a world.
    const std::optional<Transform> from_pixels = inverse(pen.camera() * panel.placed);
    const Bounds visible = pen.visible();
    const Bounds seen =
        from_pixels ? intersection(bounds_of(WideTransform(*from_pixels) * corners_of(Lanes::load(&visible))),
                                   {0, 0, panel.size.x, panel.size.y})
                    : no_bounds;
    if (!panel.has_area() || is_empty(seen)) {
        ++pen.list.culled;
        return;
    }
    const Size texels = sprite.frame.size();
    const double left = std::floor(double{seen.left} / texels.width);
    const double top = std::floor(double{seen.top} / texels.height);
    const double columns = std::ceil(double{seen.right} / texels.width) - left;
    const double rows = std::ceil(double{seen.bottom} / texels.height) - top;
    if (columns * rows > most_repeats)
        return pen.fail(
            {Error::limit_exceeded, "at most 4,194,304 copies of a repeated frame may be in view"});

    // The last copy is cut to whole texels, and those are fitted to what is left of the box.
    const auto copy = [](double index, std::int32_t period, float size) {
        const auto from = static_cast<float>(index * period);
        const float to = std::min(static_cast<float>((index + 1) * period), size);
        const float shown = std::clamp(std::round(to - from), 1.0F, static_cast<float>(period));
        return Stretch{0, static_cast<std::int32_t>(shown), from, to};
    };
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column)
            panel.draw(copy(left + column, texels.width, panel.size.x),
                       copy(top + row, texels.height, panel.size.y));
    }
}

}  // namespace drawq::sprite::detail
