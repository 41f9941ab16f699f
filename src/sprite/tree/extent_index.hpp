// Finds the extents that a view sees.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sprite/tree/extent.hpp"

namespace drawq::sprite::tree {

inline constexpr std::uint32_t none = 0xFFFF'FFFF;

/// Any number of sets of numbered items, each with an extent. An item is in at most one set.
///
/// A set is a binary trie over the items' codes. A code is the bits of the two coordinates of the extent's
/// centre, taken in turn, and then the item's number. Items that lie near one another so share a long path,
/// at any scale and distance, and every link holds the extent of all below it. The shape depends only on the
/// items, so nothing is ever balanced or rebuilt, and no path is longer than a code.
class ExtentIndex {
public:
    /// Leads to one item or to a fork. A set is held by the link at its top; the default is an empty set.
    struct Link {
        Bounds extent = nowhere;
        std::uint32_t to = none;
    };

    static constexpr std::uint32_t last_item = 0x7FFF'FFFE;

    /// Makes room for the items below `count`. Nothing else allocates.
    void grow(std::size_t count);

    /// Items that are inserted in the order of this mostly find their paths in the cache.
    static std::uint64_t code_of(Vec2 center);

    /// `extent` is not nowhere.
    void insert(Link& set, std::uint32_t item, const Bounds& extent);
    void erase(Link& set, std::uint32_t item);

    /// Calls `found` with each item that `view` does not miss, and gives the number of extents tested.
    template <class Found>
    std::uint32_t find(const Link& set, const View& view, Found found) const;

private:
    static constexpr std::uint32_t item_flag = 0x8000'0000;  // In `Link::to`.
    static constexpr std::uint32_t code_bits = 96;

    struct Code {
        std::uint64_t center;
        std::uint32_t item;

        [[nodiscard]] std::uint32_t bit(std::uint32_t from_top) const;
        [[nodiscard]] std::uint32_t bits_shared_with(const Code& other) const;
    };

    /// The codes below a fork share their first `shared_bits` with `code`. The next bit chooses the side.
    struct Fork {
        std::array<Link, 2> sides;
        Code code;
        std::uint32_t shared_bits;
    };

    void free_fork(std::uint32_t fork);

    std::vector<std::uint64_t> centers_;  // By item.
    std::vector<Fork> forks_;
    std::uint32_t first_free_fork_ = none;  // The others follow through their first sides.
};

template <class Found>
std::uint32_t ExtentIndex::find(const Link& set, const View& view, Found found) const {
    struct Due {
        const Link* link;
        bool is_inside;
    };
    std::array<Due, code_bits + 1> due;  // NOLINT(*-member-init): only what was pushed is read.
    std::size_t count = 0;
    std::uint32_t tests = 0;
    if (set.to != none) due[count++] = {&set, false};
    while (count != 0) {
        auto [link, is_inside] = due[--count];
        if (!is_inside) {
            ++tests;
            if (view.misses(link->extent)) continue;
            is_inside = view.contains(link->extent);
        }
        if ((link->to & item_flag) != 0) {
            found(link->to & ~item_flag);
        } else {
            for (const Link& side : forks_[link->to].sides) due[count++] = {&side, is_inside};
        }
    }
    return tests;
}

}  // namespace drawq::sprite::tree
