// Adding, moving, editing and removing nodes. Each only marks what it makes out of date.
#include "drawq/sprite/tree.hpp"

#include <utility>

#include "sprite/tree_impl.hpp"

namespace drawq::sprite {
namespace {

Status stale_node() {
    return {Error::stale_handle, "the node was removed, or never added"};
}

}  // namespace

Tree::Impl::Snapshot Tree::Impl::snapshot_of(const Node& node) {
    return {.placement = {node.position, node.scale, node.rotation, node.visible,
                          node.surface ? std::optional(node.surface->size) : std::nullopt},
            .queueing = {sortable(node.global_z), node.visible, node.content.index() != 0,
                         node.clip.has_value(), node.group, node.surface.has_value()},
            .z = sortable(node.z),
            .y_sort = node.y_sort};
}

void Tree::Impl::settle_edit() {
    if (edited == none) return;
    const std::uint32_t node = std::exchange(edited, none);
    const std::uint32_t parent = links[node].parent;
    const Snapshot now = snapshot_of(nodes[node]);

    culling[node] = Culling::unknown;
    if (now.placement != before_edit.placement) mark_moved(node);
    if (now.queueing != before_edit.queueing) needs_flattening = true;
    if (now.y_sort != before_edit.y_sort) mark_children_changed(node);
    if (parent == none) return;
    if (now.z != before_edit.z) {
        links[node].arrival = ++arrivals;
        mark_children_changed(parent);
        needs_flattening = true;  // It may have passed its parent without passing a sibling.
    }
    if (nodes[parent].y_sort && now.placement.position.y != before_edit.placement.position.y) {
        mark_children_changed(parent);
    }
}

void Tree::Impl::mark_moved(std::uint32_t node) {
    if (!std::exchange(links[node].moved, true)) moved.push_back(node);
}

void Tree::Impl::mark_children_changed(std::uint32_t node) {
    if (!std::exchange(links[node].children_changed, true)) changed_parents.push_back(node);
}

void Tree::Impl::attach(std::uint32_t node, std::uint32_t parent) {
    links[node].parent = parent;
    links[node].place = static_cast<std::uint32_t>(links[parent].children.size());
    links[node].arrival = ++arrivals;
    links[parent].children.push_back(node);
    mark_moved(node);
    mark_children_changed(parent);
    needs_flattening = true;
}

void Tree::Impl::detach(std::uint32_t node) {
    const std::uint32_t parent = links[node].parent;
    links[parent].children[links[node].place] = none;
    mark_children_changed(parent);
    needs_flattening = true;
}

Tree::Tree() : impl_(std::make_unique<Impl>()) {}
Tree::Tree(Tree&&) noexcept = default;
Tree& Tree::operator=(Tree&&) noexcept = default;
Tree::~Tree() = default;

Result<NodeId> Tree::add(Node node, NodeId parent) {
    Impl& self = *impl_;
    self.settle_edit();
    if (!self.holds(parent)) return stale_node();
    if (self.free_indices.empty()) {
        self.free_indices.push_back(static_cast<std::uint32_t>(self.nodes.size()));
        self.nodes.emplace_back();
        self.links.emplace_back();
        self.worlds.emplace_back();
        self.culling.emplace_back();
    }
    const std::uint32_t index = self.free_indices.back();
    self.free_indices.pop_back();
    self.nodes[index] = std::move(node);
    self.attach(index, parent.index);
    return NodeId{index, self.links[index].generation};
}

Status Tree::remove(NodeId id) {
    Impl& self = *impl_;
    self.settle_edit();
    if (!self.holds(id)) return stale_node();
    if (id == NodeId{}) return {Error::invalid_argument, "the root cannot be removed"};
    self.detach(id.index);

    // The new end of the free list is also the list of nodes still to be freed.
    std::size_t next = self.free_indices.size();
    self.free_indices.push_back(id.index);
    while (next < self.free_indices.size()) {
        const std::uint32_t node = self.free_indices[next++];
        Impl::Links& links = self.links[node];
        for (const std::uint32_t child : links.children) {
            if (child != Impl::none) self.free_indices.push_back(child);
        }
        links.children.clear();
        links.parent = Impl::none;
        ++links.generation;
        self.nodes[node] = {};
    }
    return {};
}

Status Tree::set_parent(NodeId id, NodeId parent) {
    Impl& self = *impl_;
    self.settle_edit();
    if (!self.holds(id) || !self.holds(parent)) return stale_node();
    for (std::uint32_t above = parent.index; above != Impl::none; above = self.links[above].parent) {
        if (above == id.index) return {Error::invalid_argument, "a node cannot be put below itself"};
    }
    self.detach(id.index);
    self.attach(id.index, parent.index);
    return {};
}

const Node* Tree::find(NodeId id) const {
    return impl_->holds(id) ? &impl_->nodes[id.index] : nullptr;
}

Node* Tree::edit(NodeId id) {
    Impl& self = *impl_;
    self.settle_edit();
    if (!self.holds(id)) return nullptr;
    self.edited = id.index;
    self.before_edit = Impl::snapshot_of(self.nodes[id.index]);
    return &self.nodes[id.index];
}

Result<Transform> Tree::world_transform(NodeId id) const {
    const Impl& self = *impl_;
    if (!self.holds(id)) return stale_node();
    Transform world = Impl::local_transform(self.nodes[id.index]);
    for (std::uint32_t above = self.links[id.index].parent; above != Impl::none && !self.nodes[above].surface;
         above = self.links[above].parent) {
        world = Impl::local_transform(self.nodes[above]) * world;
    }
    return world;
}

}  // namespace drawq::sprite
