#include "sprite/hidden/cells.hpp"

#include <array>

namespace drawq::sprite::detail {
namespace {

/// Each level looks at each cell once more.
constexpr int deepest_cut = 6;

/// What is left of `outer` without `inner`: two long rectangles, and two short ones between them.
std::array<Edges, 4> around(const Edges& outer, const Edges& inner, bool long_ones_lie_flat) {
    if (long_ones_lie_flat) {
        return {{{outer.left, outer.top, outer.right, inner.top},
                 {outer.left, inner.bottom, outer.right, outer.bottom},
                 {outer.left, inner.top, inner.left, inner.bottom},
                 {inner.right, inner.top, outer.right, inner.bottom}}};
    }
    return {{{outer.left, outer.top, inner.left, outer.bottom},
             {inner.right, outer.top, outer.right, outer.bottom},
             {inner.left, outer.top, inner.right, inner.top},
             {inner.left, inner.bottom, inner.right, outer.bottom}}};
}

}  // namespace

void Cells::look_at(const Edges& pixels, std::size_t number) {
    pixels_ = pixels;
    cells_ = {pixels.left / side, pixels.top / side, (pixels.right + side - 1) / side,
              (pixels.bottom + side - 1) / side};
    const std::size_t end = number + static_cast<std::size_t>(cells_.width() * cells_.height());
    if (marks_.size() < end) marks_.resize(end);
    first_mark_ = marks_.data() + number;
}

Edges Cells::pixels_of(const Edges& cells) const {
    return Edges{cells.left * side, cells.top * side, cells.right * side, cells.bottom * side}.within(
        pixels_);
}

std::size_t Cells::survey(const Edges& pixels, const Texels& texels, drawq::detail::Cover& cover) {
    const std::size_t number = marks_.size();
    look_at(pixels, number);
    const Opacity* const opacity = texels.solid.within(pixels) == pixels ? nullptr : texels.opacity;
    const Axis& across = texels.projection.x;

    // For one row of cells: whether any texel of a column shows, and whether all are opaque.
    std::uint64_t* any_visible = nullptr;
    std::uint64_t* all_opaque = nullptr;
    Range words{0, 0};
    Range* const columns = columns_.room(static_cast<std::size_t>(cells_.width()));
    if (opacity != nullptr) {
        const Range under = across.texels_under({pixels.left, pixels.right});
        words = {under.first / 64, (under.end + 63) / 64};
        any_visible = words_.room(2 * static_cast<std::size_t>(words.end));
        all_opaque = any_visible + words.end;
        for (int x = cells_.left; x < cells_.right; ++x) {
            const Edges column = pixels_of({x, 0, x + 1, 0});
            columns[x - cells_.left] = across.texels_under({column.left, column.right});
        }
    }
    for (int y = cells_.top; y < cells_.bottom; ++y) {
        const Edges band = pixels_of({cells_.left, y, cells_.right, y + 1});
        std::uint8_t* const marks = row_of(y);
        if (cover.hides(band.rect())) {
            std::fill_n(marks, cells_.width(), 0);
            continue;
        }
        if (opacity != nullptr) {
            const Range rows = texels.projection.y.texels_under({band.top, band.bottom});
            for (int word = words.first; word < words.end; ++word) {
                std::uint64_t visible = 0;
                std::uint64_t opaque = ~std::uint64_t{0};
                for (int row = rows.first; row < rows.end; ++row) {
                    visible |= opacity->visible_row(row)[word];
                    opaque &= opacity->opaque_row(row)[word];
                }
                any_visible[word] = visible;
                all_opaque[word] = opaque;
            }
        }
        const bool may_be_hidden = cover.touches(band.rect());
        int solid_from = cells_.left;
        for (int x = cells_.left; x < cells_.right; ++x) {
            const Edges cell = pixels_of({x, y, x + 1, y + 1});
            bool shows = true;
            bool is_solid = texels.solid.within(cell) == cell;
            if (opacity != nullptr && !is_solid) {
                const auto [first, end] = columns[x - cells_.left];
                shows = !texels.skips_clear || find_bit(any_visible, first, end, true) != end;
                is_solid = shows && texels.finds_solid && find_bit(all_opaque, first, end, false) == end;
            }
            shows = shows && !(may_be_hidden && cover.hides(cell.rect()));
            marks[x - cells_.left] = (shows ? needed : 0) | (is_solid ? solid : 0);
            if (is_solid) continue;
            if (solid_from < x) cover.add(pixels_of({solid_from, y, x, y + 1}).rect());
            solid_from = x + 1;
        }
        if (solid_from < cells_.right) cover.add(pixels_of({solid_from, y, cells_.right, y + 1}).rect());
    }
    return number;
}

std::span<const Piece> Cells::cut(const Edges& pixels, std::size_t number,
                                  const drawq::detail::Cover* blended) {
    look_at(pixels, number);
    has_solid_ = false;
    for (int y = cells_.top; blended != nullptr && y < cells_.bottom; ++y) {
        const bool may_touch = blended->touches(pixels_of({cells_.left, y, cells_.right, y + 1}).rect());
        std::uint8_t* const marks = row_of(y) - cells_.left;
        for (int x = cells_.left; x < cells_.right; ++x) {
            if ((marks[x] & solid) == 0) continue;
            if (may_touch && blended->touches(pixels_of({x, y, x + 1, y + 1}).rect())) {
                marks[x] &= needed;
            } else {
                has_solid_ = true;
            }
        }
    }
    pieces_.clear();
    divide(needed_part(cells_), false, 0);
    return {pieces_.data(), pieces_.size()};
}

Edges Cells::needed_part(const Edges& cells) const {
    if (cells.is_empty()) return {};
    Edges part{cells.right, cells.bottom, cells.left, cells.top};
    for (int y = cells.top; y < cells.bottom; ++y) {
        const std::uint8_t* const marks = row_of(y);
        const auto is_needed = [&](int x) { return (marks[x - cells_.left] & needed) != 0; };
        int left = cells.left;
        while (left < cells.right && !is_needed(left)) ++left;
        if (left == cells.right) continue;
        int right = cells.right;
        while (right > part.right && !is_needed(right - 1)) --right;
        part = {std::min(part.left, left), std::min(part.top, y), right, y + 1};
    }
    return part;
}

// Row by row, each column has the height of the cells that end there, and a stack holds the columns whose
// heights rise.
Edges Cells::largest(const Edges& cells, std::uint8_t bit, bool is_set) {
    const int width = cells.width();
    int* const heights = heights_.room(static_cast<std::size_t>(width) + 1);
    int* const rising = rising_.room(static_cast<std::size_t>(width) + 1);
    std::fill_n(heights, width + 1, 0);
    const std::uint8_t wanted = is_set ? bit : 0;
    Edges best;
    int best_area = 0;
    for (int y = cells.top; y < cells.bottom; ++y) {
        const std::uint8_t* const marks = row_of(y) + (cells.left - cells_.left);
        int sum = 0;
        for (int x = 0; x < width; ++x) sum += heights[x] = (marks[x] & bit) == wanted ? heights[x] + 1 : 0;
        if (sum <= best_area) continue;
        // A rectangle that the next row would lengthen everywhere is not the largest.
        if (y + 1 < cells.bottom && std::equal(marks, marks + width, marks + cells_.width())) continue;
        for (int x = 0, depth = 0; x <= width; rising[depth++] = x++) {
            while (depth > 0 && heights[rising[depth - 1]] >= heights[x]) {
                const int height = heights[rising[--depth]];
                const int left = depth > 0 ? rising[depth - 1] + 1 : 0;
                if (height * (x - left) <= best_area) continue;
                best_area = height * (x - left);
                best = {cells.left + left, y + 1 - height, cells.left + x, y + 1};
            }
        }
    }
    return best;
}

void Cells::divide(const Edges& cells, bool is_solid, int depth) {
    if (cells.is_empty()) return;
    const Edges most_solid = has_solid_ && !is_solid ? largest(cells, solid, true) : Edges{};
    is_solid = is_solid || most_solid == cells;
    const auto cost_of = [&](const Edges& part, bool as_solid) {
        return part.is_empty() ? 0 : cost::of(pixels_of(part), as_solid);
    };

    float least = cost_of(cells, is_solid);
    std::array<Edges, 5> best{};  // The last is solid.
    bool cuts = false;
    const auto consider = [&](const Edges& inner, bool keeps_inner) {
        if (inner.is_empty()) return;
        for (const bool lie_flat : {true, false}) {
            std::array<Edges, 5> parts{};
            std::ranges::transform(around(cells, inner, lie_flat), parts.begin(),
                                   [&](const Edges& part) { return needed_part(part); });
            if (keeps_inner) parts.back() = needed_part(inner);
            float sum = 0;
            for (const Edges& part : parts) sum += cost_of(part, is_solid || &part == &parts.back());
            if (sum >= least) continue;
            least = sum;
            best = parts;
            cuts = true;
        }
    };
    if (depth < deepest_cut && least > 8 * cost::quad) {
        consider(largest(cells, needed, false), false);
        if (!is_solid) consider(most_solid, true);
    }
    if (!cuts) return pieces_.push_back({pixels_of(cells), is_solid});
    for (const Edges& part : best) divide(part, is_solid || &part == &best.back(), depth + 1);
}

}  // namespace drawq::sprite::detail
