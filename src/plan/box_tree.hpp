// The overlap search for scenes that no one size of cell suits.
#pragma once

#include <array>
#include <span>

#include "base/scratch.hpp"
#include "plan/overlap.hpp"

namespace drawq::detail {

/// A tree of boxes over all the draws of a plan. It can be built ahead, because only the draws' batches are
/// still unknown.
///
/// A node has up to 16 lanes. In a leaf each lane is a draw, with its bounds and its batch, which is 0 until
/// the draw has had its turn. In any other node each lane is a child, with the box around all the draws below
/// it and the highest of their batches. A search enters only the children that it overlaps and that could
/// raise its answer.
///
/// Draws are divided by whichever of their four edges differs most among them. That parts far clusters from
/// each other, long draws from short ones, and lines across from lines down.
class BoxTree {
public:
    static constexpr std::size_t lanes = 16;

    using Node = Boxes<lanes>;

    explicit BoxTree(std::pmr::memory_resource* memory)
        : nodes_(memory), links_(memory), lane_of_draw_(memory), items_(memory) {}

    /// Leaves out the draws that cover everything.
    void build(std::span<const Bounds> bounds);
    void trim();

    void set_batch(std::size_t draw, std::int32_t batch) {
        for (std::size_t lane = lane_of_draw_[draw]; lane != no_lane;
             lane = links_[lane / lanes].parent_lane) {
            std::int32_t& highest = nodes_[lane / lanes].batch[lane % lanes];
            if (highest >= batch) return;
            highest = batch;
        }
    }

    /// The root is node 0.
    [[nodiscard]] const Node& node(std::size_t index) const { return nodes_[index]; }
    /// The node of lane 0, which those of the other lanes follow. It is 0 for a leaf.
    [[nodiscard]] std::size_t first_child(std::size_t index) const { return links_[index].first_child; }

private:
    // A lane is named by its node times `lanes`, plus its number there.
    static constexpr std::size_t no_lane = ~std::size_t{0};

    struct Link {
        std::size_t parent_lane;
        std::size_t first_child;
    };

    struct Item {
        std::array<float, 4> edges;
        std::uint32_t draw;
    };

    static std::size_t divide(std::span<Item> items);
    /// Gives the box around the items.
    Bounds fill(std::size_t index, std::span<Item> items, const Bounds* bounds);

    List<Node> nodes_;
    List<Link> links_;
    Scratch<std::size_t> lane_of_draw_;
    List<Item> items_;
};

}  // namespace drawq::detail
