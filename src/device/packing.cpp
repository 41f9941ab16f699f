#include "device/packing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

namespace drawq::detail {

std::optional<Rect> Skyline::take(Size size) {
    std::size_t best = steps_.size();
    std::int32_t best_y = size_.height - size.height + 1;
    for (std::size_t first = 0; first < steps_.size() && steps_[first].x + size.width <= size_.width;
         ++first) {
        const std::int32_t right = steps_[first].x + size.width;
        std::int32_t y = 0;
        for (std::size_t i = first; i < steps_.size() && steps_[i].x < right && y < best_y; ++i) {
            y = std::max(y, steps_[i].y);
        }
        if (y < best_y) {
            best = first;
            best_y = y;
        }
    }
    if (best == steps_.size()) return std::nullopt;

    const Rect place{steps_[best].x, best_y, size.width, size.height};
    const Step raised{place.x, place.y + place.height};
    const std::int32_t right = place.x + place.width;
    const auto first = steps_.begin() + static_cast<std::ptrdiff_t>(best);
    const auto last = std::find_if(first, steps_.end(), [&](const Step& step) { return step.x > right; });
    const Step after{right, (last - 1)->y};
    steps_.insert(steps_.erase(first, last), {raised, after});
    const auto level = std::ranges::unique(steps_, {}, &Step::y);
    steps_.erase(level.begin(), level.end());
    taken_ = {std::max(taken_.width, right), std::max(taken_.height, raised.y)};
    return place;
}

namespace {

class PagePacker {
public:
    PagePacker(std::span<const Size> sizes, std::int32_t max_side)
        : sizes_(sizes), max_side_(max_side), left_(sizes.size()) {
        std::iota(left_.begin(), left_.end(), std::size_t{0});
        std::ranges::sort(left_, {},
                          [&](std::size_t i) { return std::tuple(-sizes[i].height, -sizes[i].width, i); });
        std::erase_if(left_, [&](std::size_t i) {
            return longer_side(i) > max_side || sizes[i] == Size{max_side, max_side};
        });
    }

    std::vector<PageLayout> run() {
        std::vector<PageLayout> pages;
        while (!left_.empty()) {
            PageLayout page = tightest_page();
            const bool is_last = page.items.size() == left_.size();
            const std::int64_t allowed = page.area * 9 / 5 + (is_last ? small_page_area * 3 / 4 : 0);
            if (page.items.empty() || area_of(page.room.taken()) > allowed) {
                drop_longest(page);
                continue;
            }
            page.room.resize(is_last ? with_spare_room(page) : page.room.taken());
            drop_items_of(page);
            pages.push_back(std::move(page));
        }
        return pages;
    }

private:
    [[nodiscard]] std::int32_t longer_side(std::size_t i) const {
        return std::max(sizes_[i].width, sizes_[i].height);
    }

    [[nodiscard]] std::int32_t side_within_limit(double side) const {
        return static_cast<std::int32_t>(std::min<double>(side, max_side_));
    }

    /// Places what fits, tallest first. The white texel comes last, where it is in nobody's way.
    [[nodiscard]] PageLayout fill(std::int32_t width) const {
        PageLayout page{Skyline({width, max_side_})};
        std::int64_t free_area = area_of(page.room.size());
        for (const std::size_t i : left_) {
            if (area_of(sizes_[i]) >= free_area) continue;
            const std::optional<Rect> place = page.room.take(sizes_[i]);
            if (!place) continue;
            page.items.push_back({i, *place});
            page.area += area_of(sizes_[i]);
            free_area -= area_of(sizes_[i]);
        }
        if (const std::optional<Rect> white = page.room.take({1, 1})) {
            page.white = *white;
        } else {
            // All columns reach the bottom, so the last item, which nothing lies below, gives up its place.
            page.white = {page.items.back().place.x, page.items.back().place.y, 1, 1};
            page.area -= area_of(sizes_[page.items.back().index]);
            page.items.pop_back();
        }
        return page;
    }

    /// Tries a few widths: about square, that of the widest item, and that of one row of the tallest.
    [[nodiscard]] PageLayout tightest_page() const {
        std::int64_t area = 0;
        std::int32_t widest = 0;
        for (const std::size_t i : left_) {
            area += area_of(sizes_[i]);
            widest = std::max(widest, sizes_[i].width);
        }
        if (area >= area_of({max_side_, max_side_})) return fill(max_side_);

        const double square = std::sqrt(static_cast<double>(area));
        const double row = static_cast<double>(area) / sizes_[left_.front()].height;
        const auto rank = [](const PageLayout& page) {
            return std::pair(-page.area, area_of(page.room.taken()));
        };
        std::optional<PageLayout> best;
        for (const double width : {square * 1.1, square * 1.4, square * 2, 0.0, row * 1.2, 1.0 * max_side_}) {
            PageLayout page = fill(std::max(widest, side_within_limit(width)));
            if (!best || rank(page) < rank(*best)) best = std::move(page);
            if (best->area == area && area_of(best->room.taken()) <= area * 5 / 4) break;
        }
        return *std::move(best);
    }

    /// Half as much again as the items take, and as nearly square as they allow.
    [[nodiscard]] Size with_spare_room(const PageLayout& page) const {
        const Size taken = page.room.taken();
        const auto area = static_cast<double>(page.area) * 1.5 + small_page_area / 4.0;
        if (static_cast<double>(area_of(taken)) >= area) return taken;
        const std::int32_t longer = std::max({taken.width, taken.height, side_within_limit(std::sqrt(area))});
        const std::int32_t shorter = std::min(longer, side_within_limit(area / longer));
        return taken.width >= taken.height ? Size{longer, shorter} : Size{shorter, longer};
    }

    /// A page is wasteful when a few long items stretch it. All of about that length go at once, so that
    /// this happens at most a few dozen times.
    void drop_longest(const PageLayout& page) {
        std::int32_t longest = page.items.empty() ? longer_side(left_.front()) : 0;
        for (const PageLayout::Item& item : page.items) longest = std::max(longest, longer_side(item.index));
        std::erase_if(left_, [&](std::size_t i) { return longer_side(i) > longest * 3 / 4; });
    }

    /// The items are in the order of `left_`.
    void drop_items_of(const PageLayout& page) {
        std::size_t next = 0;
        std::size_t kept = 0;
        for (const std::size_t i : left_) {
            if (next < page.items.size() && page.items[next].index == i) {
                ++next;
            } else {
                left_[kept++] = i;
            }
        }
        left_.resize(kept);
    }

    std::span<const Size> sizes_;
    std::int32_t max_side_;
    std::vector<std::size_t> left_;  // What has no page yet, tallest first.
};

}  // namespace

std::vector<PageLayout> lay_out_pages(std::span<const Size> sizes, std::int32_t max_side) {
    return PagePacker(sizes, max_side).run();
}

}  // namespace drawq::detail
