// The overlap search in a `BoxTree`; see overlap.hpp. Included once for each instruction set.

/// It never gives up. Where the exact answer would cost more than a fixed allowance for each draw, it takes
/// the highest batch below a node as overlapped. That may cost a call but never changes the picture.
class TreeSearch {
public:
    TreeSearch(BoxTree& tree, const Bounds* bounds) : tree_(tree), bounds_(bounds) {}

    HWY_INLINE std::int32_t find(std::size_t draw, std::int32_t floor) {
        if (covers_everything(bounds_[draw])) return overlaps_all;
        credit_ += allowance;
        return search_below(0, bounds_[draw], floor);
    }

    HWY_INLINE void record(std::size_t draw, std::int32_t batch, std::int32_t floor) {
        if (batch > floor) tree_.set_batch(draw, batch);
    }

private:
    static constexpr std::int64_t allowance = 96;  // Nodes.

    // NOLINTNEXTLINE(misc-no-recursion): the depth is logarithmic
    std::int32_t search_below(std::size_t index, const Bounds& bounds, std::int32_t found) {
        const BoxTree::Node& node = tree_.node(index);
        const std::size_t first_child = tree_.first_child(index);
        OverlapTest test(bounds, found);
        if (--credit_ < 0 || first_child == 0) {
            test.add(node);
            return test.highest();
        }
        for (std::uint32_t lanes = test.blocking_lanes(node); lanes != 0;) {
            const auto lane = static_cast<std::size_t>(31 - std::countl_zero(lanes));
            lanes ^= 1U << lane;
            if (node.batch[lane] > found) found = search_below(first_child + lane, bounds, found);
        }
        return found;
    }

    BoxTree& tree_;
    const Bounds* bounds_;
    std::int64_t credit_ = 4096;
};
