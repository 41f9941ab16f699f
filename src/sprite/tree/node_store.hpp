// The nodes of a tree, by index.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "base/huge_pages.hpp"
#include "base/prefetch.hpp"
#include "drawq/sprite/tree.hpp"

namespace drawq::sprite::tree {

/// An array that grows without moving its nodes, because users hold pointers to them.
class NodeStore {
public:
    Node& operator[](std::uint32_t index) const {
        return blocks_[index / block_size]->nodes[index % block_size];
    }

    void prefetch(std::uint32_t index) const {
        const auto* bytes = reinterpret_cast<const std::byte*>(&(*this)[index]);
        for (std::size_t at = 0; at < sizeof(Node); at += 64) drawq::detail::prefetch(bytes + at);
    }

    void grow(std::size_t count) {
        while (blocks_.size() * block_size < count) {
            if (slabs_.empty() || slabs_.back().size() == slabs_.back().capacity()) add_slab();
            blocks_.push_back(&slabs_.back().emplace_back());
        }
    }

private:
    static constexpr std::uint32_t block_size = 16;
    struct alignas(64) Block {
        std::array<Node, block_size> nodes;
    };

    /// Each slab doubles the room, so a small tree stays small and a large one gets huge pages.
    void add_slab() {
        std::vector<Block> slab;
        slab.reserve(std::max<std::size_t>(blocks_.size(), 1));
        drawq::detail::prefer_huge_pages(slab.data(), slab.capacity() * sizeof(Block));
        slabs_.push_back(std::move(slab));
    }

    std::vector<std::vector<Block>> slabs_;  // None grows past what it reserved.
    std::vector<Block*> blocks_;
};

}  // namespace drawq::sprite::tree
