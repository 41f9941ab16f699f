// Which pixels lie under something opaque.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>

#include "base/scratch.hpp"
#include "drawq/pixels.hpp"

namespace drawq::detail {

/// One bit for each pixel of an area. To find hidden draws, go from the last draw to the first: ask `hides`
/// for the pixels that a draw touches, and if the answer is no, `add` those that it paints over completely.
///
/// The area is cut into upright strips, 64 pixels wide, with one word for each row. The rows of a small
/// rectangle are thus neighbours in memory. Each strip also knows how many of its top and bottom rows are
/// wholly covered and never looks at those again, so a rectangle that fills the area costs a few steps for
/// each strip. A strip's words are cleared only when it first needs them.
class Cover {
public:
    /// `memory` must outlive it, and gives one bit for each pixel of the largest area so far.
    explicit Cover(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : strips_(memory), words_(memory) {}

    /// Starts with nothing covered.
    void reset(const Rect& area) {
        area_ = area.width > 0 && area.height > 0 ? area : Rect{};
        open_strips_ = (static_cast<std::size_t>(area_.width) + 63) / 64;
        std::fill_n(strips_.room(open_strips_), open_strips_, Strip{0, area_.height, false});
        words_.room(open_strips_ * static_cast<std::size_t>(area_.height));
    }

    /// Whether all of `pixels` that lie within the area are covered. It is true if none lie within it.
    [[nodiscard]] bool hides(const Rect& pixels) const {
        return for_each_strip(pixels,
                              [&](std::size_t index, Word mask, std::int32_t top, std::int32_t bottom) {
                                  if (!strips_[index].has_words) return false;
                                  const Word* const rows = rows_of(index);
                                  Word covered = rows[top] & rows[bottom - 1];
                                  if ((covered & mask) != mask) return false;
                                  for (std::int32_t y = top; y < bottom; ++y) covered &= rows[y];
                                  return (covered & mask) == mask;
                              });
    }

    /// Whether any of `pixels` within the area is covered.
    [[nodiscard]] bool touches(const Rect& pixels) const {
        const std::int64_t x = std::int64_t{pixels.x} - area_.x;
        const std::int64_t y = std::int64_t{pixels.y} - area_.y;
        const std::int32_t top = within(y, area_.height);
        const std::int32_t bottom = within(y + pixels.height, area_.height);
        const std::int32_t left = within(x, area_.width);
        const std::int32_t right = within(x + pixels.width, area_.width);
        if (top >= bottom || left >= right) return false;
        for (const Strip& strip : std::span(strips_.data() + left / 64, strips_.data() + (right + 63) / 64)) {
            if (top < strip.top || bottom > strip.bottom) return true;
        }
        return !for_each_strip(pixels,
                               [&](std::size_t index, Word mask, std::int32_t first, std::int32_t end) {
                                   if (!strips_[index].has_words) return true;
                                   const Word* const rows = rows_of(index);
                                   Word covered = 0;
                                   for (std::int32_t row = first; row < end; ++row) covered |= rows[row];
                                   return (covered & mask) == 0;
                               });
    }

    /// What lies outside the area is ignored.
    void add(const Rect& pixels) {
        for_each_strip(pixels, [&](std::size_t index, Word mask, std::int32_t top, std::int32_t bottom) {
            Strip& strip = strips_[index];
            Word* const rows = rows_of(index);
            const Word all = columns_of(index);
            if (mask == all && top == strip.top) {
                strip.top = bottom;
            } else if (mask == all && bottom == strip.bottom) {
                strip.bottom = top;
            } else {
                if (!std::exchange(strip.has_words, true))
                    std::fill(rows + strip.top, rows + strip.bottom, 0);
                for (std::int32_t y = top; y < bottom; ++y) rows[y] |= mask;
            }
            if (strip.has_words) {
                while (strip.top < strip.bottom && rows[strip.top] == all) ++strip.top;
                while (strip.top < strip.bottom && rows[strip.bottom - 1] == all) --strip.bottom;
            }
            if (strip.top == strip.bottom) --open_strips_;
            return true;
        });
    }

    /// Whether every pixel of the area is covered.
    [[nodiscard]] bool is_full() const { return open_strips_ == 0; }

    /// Frees all memory. `reset` must come next.
    void trim() {
        strips_.trim();
        words_.trim();
    }

private:
    using Word = std::uint64_t;
    static constexpr Word all_bits = std::numeric_limits<Word>::max();

    /// The rows before `top` and from `bottom` on are covered, whatever their words hold.
    struct Strip {
        std::int32_t top;
        std::int32_t bottom;
        bool has_words;
    };

    static std::int32_t within(std::int64_t edge, std::int32_t end) {
        return static_cast<std::int32_t>(std::clamp<std::int64_t>(edge, 0, end));
    }

    [[nodiscard]] Word* rows_of(std::size_t strip) const {
        return words_.data() + strip * static_cast<std::size_t>(area_.height);
    }

    /// The bits of a strip that lie within the area.
    [[nodiscard]] Word columns_of(std::size_t strip) const {
        const std::size_t width = static_cast<std::size_t>(area_.width) - strip * 64;
        return width >= 64 ? all_bits : (Word{1} << width) - 1;
    }

    /// Calls `visit(strip, mask, top, bottom)` for each strip in which `pixels` meets rows that are not
    /// wholly covered, until it gives false.
    template <class Visit>
    bool for_each_strip(const Rect& pixels, const Visit& visit) const {
        const std::int64_t x = std::int64_t{pixels.x} - area_.x;
        const std::int64_t y = std::int64_t{pixels.y} - area_.y;
        const auto left = static_cast<std::size_t>(within(x, area_.width));
        const auto right = static_cast<std::size_t>(within(x + pixels.width, area_.width));
        const std::int32_t top = within(y, area_.height);
        const std::int32_t bottom = within(y + pixels.height, area_.height);
        if (left >= right) return true;

        const std::size_t last = (right - 1) / 64;
        Word mask = all_bits << left % 64;
        for (std::size_t index = left / 64; index <= last; ++index, mask = all_bits) {
            if (index == last) mask &= all_bits >> (63 - (right - 1) % 64);
            const std::int32_t first_row = std::max(top, strips_[index].top);
            const std::int32_t end_row = std::min(bottom, strips_[index].bottom);
            if (first_row < end_row && !visit(index, mask, first_row, end_row)) return false;
        }
        return true;
    }

    Rect area_{};
    std::size_t open_strips_ = 0;
    Scratch<Strip> strips_;
    Scratch<Word> words_;  // Strip after strip.
};

}  // namespace drawq::detail
