#include "sprite/chunks/chunk_list.hpp"

#include <optional>
#include <span>
#include <utility>

namespace drawq::sprite::detail {
namespace {

constexpr std::size_t children_in_node = 8;

void measure_link(ChunkLink& link) {
    link.bounds = no_bounds;
    link.count = link.node->quads.size();
    for (const ChunkQuad& quad : link.node->quads) link.bounds = joined(link.bounds, bounds_of(quad.corners));
    for (const ChunkLink& child : link.node->children) {
        link.bounds = joined(link.bounds, child.bounds);
        link.count += child.count;
    }
}

/// The child that holds a quad, or the last for the place after all quads. `index` then counts within it.
template <class Children>
auto child_holding(Children& children, std::size_t& index) {
    auto child = children.begin();
    for (; index >= child->count && child + 1 != children.end(); ++child) index -= child->count;
    return child;
}

/// Inserts into a node's quads or children. A node that is full is split, and the second part is returned.
/// Appending leaves the first part full, so a list that is built in order has no half-empty chunks.
template <class Item>
std::optional<ChunkLink> insert_item(ChunkLink& link, std::vector<Item> ChunkNode::* member, std::size_t most,
                                     std::size_t at, Item item, bool appends) {
    std::vector<Item>& items = (*link.node).*member;
    const auto place = [](std::vector<Item>& list, std::size_t index) {
        return list.begin() + static_cast<std::ptrdiff_t>(index);
    };
    if (items.size() < most) {
        items.insert(place(items, at), std::move(item));
        return std::nullopt;
    }
    ChunkLink second{.node = std::make_shared<ChunkNode>()};
    std::vector<Item>& moved = (*second.node).*member;
    const std::size_t kept = appends ? most : most / 2;
    moved.reserve(most);
    moved.assign(place(items, kept), items.end());
    items.erase(place(items, kept), items.end());
    if (at < kept) {
        items.insert(place(items, at), std::move(item));
    } else {
        moved.insert(place(moved, at - kept), std::move(item));
    }
    measure_link(link);
    measure_link(second);
    return second;
}

std::optional<ChunkLink> insert_under(ChunkLink& link, std::size_t index, const ChunkQuad& quad,
                                      const Bounds& bounds, bool appends) {
    ChunkNode& node = unshared(link.node);
    std::optional<ChunkLink> second;
    if (node.children.empty()) {
        second = insert_item(link, &ChunkNode::quads, quads_in_chunk, index, quad, appends);
    } else {
        const auto child = child_holding(node.children, index);
        if (std::optional<ChunkLink> split = insert_under(*child, index, quad, bounds, appends)) {
            const auto at = static_cast<std::size_t>(child - node.children.begin()) + 1;
            second =
                insert_item(link, &ChunkNode::children, children_in_node, at, *std::move(split), appends);
        }
    }
    if (!second) {
        link.bounds = joined(link.bounds, bounds);
        ++link.count;
    }
    return second;
}

/// The usual insertion, which splits nothing. It gives false if that chunk is full, or there is none.
bool append_to_last_chunk(ChunkLink& root, const ChunkQuad& quad) {
    const ChunkNode* last = root.node.get();
    while (last != nullptr && !last->children.empty()) last = last->children.back().node.get();
    if (last == nullptr || last->quads.size() == quads_in_chunk) return false;
    const Bounds bounds = bounds_of(quad.corners);
    for (ChunkLink* link = &root;; link = &link->node->children.back()) {
        ChunkNode& node = unshared(link->node);
        link->bounds = joined(link->bounds, bounds);
        ++link->count;
        if (!node.children.empty()) continue;
        node.quads.push_back(quad);
        return true;
    }
}

/// Erases the quad if there is no `replacement`.
void replace_under(ChunkLink& link, std::size_t index, const ChunkQuad* replacement) {
    ChunkNode& node = unshared(link.node);
    if (!node.children.empty()) {
        const auto child = child_holding(node.children, index);
        replace_under(*child, index, replacement);
        if (child->count == 0) node.children.erase(child);
    } else if (replacement != nullptr) {
        node.quads[index] = *replacement;
    } else {
        node.quads.erase(node.quads.begin() + static_cast<std::ptrdiff_t>(index));
    }
    measure_link(link);
}

struct ChunkSearch {
    Lanes view;  ///< Right and bottom, then left and top negated.
    std::size_t first;
    std::size_t end;
    std::pmr::vector<ChunkPart>& out;

    /// `start` is the index of the first quad under `links`.
    void among(std::span<const ChunkLink> links, std::size_t start, int height) const {
        for (const ChunkLink& link : links) {
            const std::size_t own = std::exchange(start, start + link.count);
            if (at_most(Lanes::load(&link.bounds) * Lanes(1, 1, -1, -1), view) != all_lanes) continue;
            if (start <= first || own >= end) continue;
            if (height > 0) {
                among(link.node->children, own, height - 1);
                continue;
            }
            ChunkPart& part = out.emplace_back();
            part.chunk = &link;
            part.first = static_cast<std::uint32_t>(std::max(first, own) - own);
            part.end = static_cast<std::uint32_t>(std::min(end, start) - own);
        }
    }
};

}  // namespace

ChunkQuad chunk_quad_of(const Sprite& sprite, const Transform& transform, Color color, Flip flip) {
    const AtlasFrame& frame = sprite.frame;
    return {in_texel_order(WideTransform(transform) * outline_of(frame, flip), frame.rotated), frame.area,
            sprite.texture, color};
}

const ChunkQuad& ChunkList::operator[](std::size_t index) const {
    const ChunkNode* node = root_.node.get();
    while (!node->children.empty()) node = child_holding(node->children, index)->node.get();
    return node->quads[index];
}

void ChunkList::insert(std::size_t index, const ChunkQuad& quad) {
    if (index == size() && append_to_last_chunk(root_, quad)) return;
    std::optional<ChunkLink> second =
        insert_under(root_, index, quad, bounds_of(quad.corners), index == size());
    if (!second) return;
    root_.node = std::make_shared<ChunkNode>(ChunkNode{{}, {root_, *std::move(second)}});
    measure_link(root_);
    ++height_;
}

void ChunkList::set(std::size_t index, const ChunkQuad& quad) {
    replace_under(root_, index, &quad);
}

void ChunkList::erase(std::size_t index) {
    replace_under(root_, index, nullptr);
    if (size() == 0) *this = {};
}

void ChunkList::find(const Bounds& view, std::size_t first, std::size_t end,
                     std::pmr::vector<ChunkPart>& out) const {
    if (first >= end) return;
    ChunkSearch{Lanes(view.right, view.bottom, -view.left, -view.top), first, end, out}.among({&root_, 1}, 0,
                                                                                              height_);
}

}  // namespace drawq::sprite::detail
