// What the two overlap searches have in common.
//
// A search answers one question for each draw in turn: which is the highest batch among the earlier draws
// that it overlaps? The draw may join that batch or any later one. The search is then told the batch that
// was chosen, and knows nothing else of batches, states or textures. Each has these members:
//
//     std::int32_t find(std::size_t draw, std::int32_t floor);   The answer, or `floor` if that is higher.
//     void record(std::size_t draw, std::int32_t batch, std::int32_t floor);
//
// The floor is the batch before which no draw may go any more. A barrier raises it, and so does a draw that
// covers everything, which therefore need not be stored.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "drawq/pixels.hpp"

namespace drawq::detail {

/// What `find` gives for a draw that covers everything. No `record` follows.
inline constexpr std::int32_t overlaps_all = -1;
/// What `find` gives when the search has become too slow for the scene. It cannot be used again.
inline constexpr std::int32_t search_gave_up = -2;

/// Bounds with a batch each, laid out for vectors. An unused lane has batch 0, which blocks nothing.
template <std::size_t Lanes>
struct Boxes {
    std::array<float, Lanes> left, top, right, bottom;
    std::array<std::int32_t, Lanes> batch;

    void set(std::size_t lane, const Bounds& bounds) {
        left[lane] = bounds.left;
        top[lane] = bounds.top;
        right[lane] = bounds.right;
        bottom[lane] = bounds.bottom;
    }
};

constexpr bool covers_everything(const Bounds& bounds) {
    return !(bounds.left <= bounds.right && bounds.top <= bounds.bottom) || bounds == Bounds{};
}

/// Brings an edge near enough that sums and products of a few of them stay finite.
constexpr float finite_edge(float edge) {
    return std::min(std::max(edge, -1e15F), 1e15F);
}

}  // namespace drawq::detail
