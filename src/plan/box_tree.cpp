#include "plan/box_tree.hpp"

#include <algorithm>
#include <limits>

#include "plan/sampling.hpp"

namespace drawq::detail {

void BoxTree::build(std::span<const Bounds> bounds) {
    std::fill_n(lane_of_draw_.room(bounds.size()), bounds.size(), no_lane);
    items_.clear();
    items_.reserve(bounds.size());
    for (std::size_t i = 0; i < bounds.size(); ++i) {
        const Bounds& draw = bounds[i];
        if (covers_everything(draw)) continue;
        items_.push_back({{finite_edge(draw.left), finite_edge(draw.top), finite_edge(draw.right),
                           finite_edge(draw.bottom)},
                          static_cast<std::uint32_t>(i)});
    }
    nodes_.resize(1);
    links_.resize(1);
    links_[0].parent_lane = no_lane;
    fill(0, {items_.data(), items_.size()}, bounds.data());
}

/// Puts the items into two parts and gives the size of the first. Each has at least a sixteenth of them,
/// which bounds the depth of the tree.
std::size_t BoxTree::divide(std::span<Item> items) {
    constexpr std::size_t samples = 8;
    std::array<float, 4> least = items[0].edges;
    std::array<float, 4> most = least;
    std::array<float, 4> sum{};
    for (std::size_t i = 0; i < samples; ++i) {
        const Item& item = items[sample_index(i, items.size())];
        for (std::size_t edge = 0; edge < 4; ++edge) {
            least[edge] = std::min(least[edge], item.edges[edge]);
            most[edge] = std::max(most[edge], item.edges[edge]);
            sum[edge] += item.edges[edge];
        }
    }
    std::size_t edge = 0;
    for (std::size_t other = 1; other < 4; ++other) {
        edge = most[other] - least[other] > most[edge] - least[edge] ? other : edge;
    }

    const float middle = sum[edge] / samples;
    std::size_t count = 0;
    for (Item& item : items) {  // A partition with no branch to mispredict.
        const bool is_low = item.edges[edge] < middle;
        std::swap(item, items[count]);
        count += is_low ? 1 : 0;
    }
    if (std::min(count, items.size() - count) >= items.size() / 16) return count;
    // Among equal edges, the order of the draws decides. Later draws, whose batches are higher, then lie
    // together.
    std::ranges::nth_element(items, items.begin() + std::ssize(items) / 2, {},
                             [edge](const Item& item) { return std::pair(item.edges[edge], item.draw); });
    return items.size() / 2;
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is logarithmic
Bounds BoxTree::fill(std::size_t index, std::span<Item> items, const Bounds* bounds) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    Bounds around{infinity, infinity, -infinity, -infinity};
    nodes_[index] = {};
    const auto set_lane = [&](std::size_t lane, const Bounds& box) {
        nodes_[index].set(lane, box);
        around = {std::min(around.left, box.left), std::min(around.top, box.top),
                  std::max(around.right, box.right), std::max(around.bottom, box.bottom)};
    };
    if (items.size() <= lanes) {
        links_[index].first_child = 0;
        for (std::size_t lane = 0; lane < items.size(); ++lane) {
            lane_of_draw_[items[lane].draw] = index * lanes + lane;
            set_lane(lane, bounds[items[lane].draw]);
        }
        return around;
    }

    // Parts are divided no further than their subtrees need, so that the nodes near the leaves are the full
    // ones.
    std::size_t part_size = lanes;
    while (part_size * 12 < items.size()) part_size *= 9;
    std::array<std::span<Item>, lanes> parts{items};
    std::size_t part_count = 1;
    while (part_count < lanes) {
        std::span<Item>* largest = std::max_element(parts.data(), parts.data() + part_count,
                                                    [](auto a, auto b) { return a.size() < b.size(); });
        if (largest->size() <= part_size) break;
        const std::size_t count = divide(*largest);
        parts[part_count++] = largest->subspan(count);
        *largest = largest->first(count);
    }

    const std::size_t first = nodes_.size();
    nodes_.resize(first + part_count);
    links_.resize(first + part_count);
    links_[index].first_child = first;
    for (std::size_t lane = 0; lane < part_count; ++lane) {
        links_[first + lane].parent_lane = index * lanes + lane;
        set_lane(lane, fill(first + lane, parts[lane], bounds));
    }
    return around;
}

void BoxTree::trim() {
    nodes_.trim();
    links_.trim();
    lane_of_draw_.trim();
    items_.trim();
}

}  // namespace drawq::detail
