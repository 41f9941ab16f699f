// Rectangles of whole pixels, texels or cells, and rows of bits.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "drawq/pixels.hpp"

namespace drawq::sprite::detail {

/// The right and bottom edges are the first column and row outside it.
struct Edges {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
    bool operator==(const Edges&) const = default;

    [[nodiscard]] int width() const { return right - left; }
    [[nodiscard]] int height() const { return bottom - top; }
    [[nodiscard]] bool is_empty() const { return left >= right || top >= bottom; }
    [[nodiscard]] float area() const {
        return is_empty() ? 0 : static_cast<float>(width()) * static_cast<float>(height());
    }
    [[nodiscard]] Rect rect() const { return {left, top, width(), height()}; }
    [[nodiscard]] Edges within(const Edges& other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }
};

/// The first bit from `from` on that is `wanted`, or `end` if there is none before it.
inline int find_bit(const std::uint64_t* row, int from, int end, bool wanted) {
    const std::uint64_t flip = wanted ? 0 : ~std::uint64_t{0};
    for (; from < end; from = (from | 63) + 1) {
        const std::uint64_t bits = (row[from / 64] ^ flip) >> (from % 64);
        if (bits != 0) return std::min(from + std::countr_zero(bits), end);
    }
    return end;
}

/// One past the last set bit before `end`. There must be one.
inline int end_of_bits(const std::uint64_t* row, int end) {
    for (;; end = (end - 1) & ~63) {
        const std::uint64_t bits = row[(end - 1) / 64] << (63 - (end - 1) % 64);
        if (bits != 0) return end - std::countl_zero(bits);
    }
}

}  // namespace drawq::sprite::detail
