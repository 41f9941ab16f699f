// Lays rectangles out in pages. This is geometry alone, with no textures.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "drawq/config.h"
#include "drawq/pixels.hpp"

namespace drawq::detail {

constexpr std::int64_t area_of(Size size) {
    return std::int64_t{size.width} * size.height;
}

/// The texels by which the last page may pass twice the area of its pictures.
inline constexpr std::int64_t small_page_area = std::int64_t{512} * 512;

/// The free part of a page. It knows only how far down each column is taken, so it never uses a hole again.
class Skyline {
public:
    explicit Skyline(Size size) : size_(size), steps_{{0, 0}} {}

    /// Takes the free place that is nearest to the top, and among those the leftmost.
    DRAWQ_API std::optional<Rect> take(Size size);
    /// The new size holds `taken()`.
    void resize(Size size) { size_ = size; }

    [[nodiscard]] Size size() const { return size_; }
    /// The least size that holds every place taken.
    [[nodiscard]] Size taken() const { return taken_; }

private:
    /// The columns from `x` up to the next step's are free from `y` down.
    struct Step {
        std::int32_t x;
        std::int32_t y;
    };

    Size size_;
    Size taken_{};
    std::vector<Step> steps_;  // The last is that of the empty columns to the right, whatever the width.
};

struct PageLayout {
    struct Item {
        std::size_t index;  ///< In the sizes that were given.
        Rect place;
    };

    Skyline room;
    std::vector<Item> items{};
    Rect white{};           ///< One more texel, for solid colour.
    std::int64_t area = 0;  ///< Of the items.
};

/// Uses one page if the sizes fit one of `max_side`, and leaves room in the last page for more to come.
/// A page has at most 1.8 times the area of its items, and the last up to `small_page_area` more. The sizes
/// that would break this bound, which are long and thin, are in no page.
std::vector<PageLayout> lay_out_pages(std::span<const Size> sizes, std::int32_t max_side);

}  // namespace drawq::detail
