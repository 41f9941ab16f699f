// Adding, moving, editing and removing nodes. Each call allocates before it changes anything.
#include "drawq/sprite/tree.hpp"

#include <utility>

#include "base/prefetch.hpp"
#include "sprite/tree/impl.hpp"

namespace drawq::sprite {
namespace {

Status stale_node() {
    return {Error::stale_handle, "the node was removed, or never added"};
}

void make_room_for(std::vector<std::uint32_t>& numbers, std::size_t count) {
    if (numbers.capacity() < count) numbers.reserve(std::max(count, 2 * numbers.capacity()));
}

}  // namespace

Tree::Impl::Impl() : branches(1) {
    branches[top_branch].list.reserve(2);
    take_slot();
    attach(root, top_branch);
}

std::optional<std::uint32_t> Tree::Impl::take_slot() {
    const std::size_t count = std::size_t{states.slot_count()} + 1;
    nodes.grow(count);
    details.resize(count);
    index.grow(count);
    make_room_for(awake, count);
    const std::optional<drawq::detail::SlotKey> slot = states.add();
    return slot ? std::optional(slot->index) : std::nullopt;
}

void Tree::Impl::give_branch(std::uint32_t node) {
    State& state = states[node];
    if (state.branch != none) return;
    if (free_branches.empty()) {
        make_room_for(free_branches, branches.size() + 1);
        branches.emplace_back();
        free_branches.push_back(static_cast<std::uint32_t>(branches.size() - 1));
    }
    state.branch = free_branches.back();
    free_branches.pop_back();
    branches[state.branch].node = node;
    settle_traits(node);
    branches[state.home].is_tidy = false;
    needs_culling = true;
}

void Tree::Impl::make_room_under(std::uint32_t parent) {
    give_branch(parent);
    Branch& branch = branches[states[parent].branch];
    make_room_for(branch.list, 2 * (std::size_t{branch.children} + 1));
}

void Tree::Impl::attach(std::uint32_t node, std::uint32_t home) {
    Branch& branch = branches[home];
    wake(branch.node);
    details[node].previous_sibling = none;
    details[node].next_sibling = branch.first_child;
    if (branch.first_child != none) details[branch.first_child].previous_sibling = node;
    branch.first_child = node;
    ++branch.children;

    State& state = states[node];
    state.home = home;
    state.arrival = state.last_edit = ++clock;
    state.is_edited = true;
    add_to_awake(node);
}

void Tree::Impl::detach(std::uint32_t node) {
    wake(node);
    unlist(node);
    remove_from_awake(node);
    Branch& branch = branches[states[node].home];
    const std::uint32_t next = details[node].next_sibling;
    const std::uint32_t previous = details[node].previous_sibling;
    (previous == none ? branch.first_child : details[previous].next_sibling) = next;
    if (next != none) details[next].previous_sibling = previous;
    --branch.children;
    has_lost_nodes = true;
}

void Tree::Impl::erase_leaf(std::uint32_t node) {
    detach(node);
    State& state = states[node];
    if (state.branch != none) {
        branches[state.branch] = {};
        free_branches.push_back(state.branch);
    }
    state = {};
    nodes[node] = {};
    states.remove(node);
}

// If `node` is n levels below `top`, then `top` has at least n nodes below it. So the climb takes a step only
// for each of those, and costs the lesser of the one's depth and the other's size.
bool Tree::Impl::is_within(std::uint32_t node, std::uint32_t top) const {
    for (std::uint32_t below = top; node != none; node = parent_of(node)) {
        if (node == top) return true;
        std::uint32_t next = first_child_of(below);
        for (; next == none; below = parent_of(below)) {
            if (below == top) return false;
            next = details[below].next_sibling;
        }
        below = next;
    }
    return false;
}

Tree::Tree() : impl_(std::make_unique<Impl>()) {}
Tree::Tree(Tree&&) noexcept = default;
Tree& Tree::operator=(Tree&&) noexcept = default;
Tree::~Tree() = default;

Result<NodeId> Tree::add(Node node, NodeId parent) {
    Impl& self = *impl_;
    if (!self.holds(parent)) return stale_node();
    self.make_room_under(parent.index);
    const std::optional<std::uint32_t> index = self.take_slot();
    if (!index) return Status{Error::limit_exceeded, "a tree holds at most 2,147,483,647 nodes"};
    self.nodes[*index] = std::move(node);
    self.attach(*index, self.states[parent.index].branch);
    return NodeId{*index, self.states.key_of(*index).generation - 1};
}

Status Tree::remove(NodeId id) {
    Impl& self = *impl_;
    if (!self.holds(id)) return stale_node();
    if (id == NodeId{}) return {Error::invalid_argument, "the root cannot be removed"};
    // Children go before their parents.
    const std::uint32_t end = self.parent_of(id.index);
    for (std::uint32_t node = id.index; node != end;) {
        if (const std::uint32_t child = self.first_child_of(node); child != Impl::none) {
            node = child;
        } else {
            self.erase_leaf(std::exchange(node, self.parent_of(node)));
        }
    }
    return {};
}

Status Tree::set_parent(NodeId id, NodeId parent) {
    Impl& self = *impl_;
    if (!self.holds(id) || !self.holds(parent)) return stale_node();
    if (self.is_within(parent.index, id.index)) {
        return {Error::invalid_argument, "a node cannot be put below itself"};
    }
    self.make_room_under(parent.index);
    self.detach(id.index);
    self.attach(id.index, self.states[parent.index].branch);
    return {};
}

const Node* Tree::find(NodeId id) const {
    return impl_->holds(id) ? &impl_->nodes[id.index] : nullptr;
}

Node* Tree::edit(NodeId id) {
    Impl& self = *impl_;
    if (!self.holds(id)) return nullptr;
    Impl::State& state = self.states[id.index];
    if (state.is_edited) [[unlikely]] {
        self.settle_z(id.index);
    } else if (!state.is_awake()) [[unlikely]] {
        self.wake(id.index);
    }
    state.is_edited = true;
    state.draws_left = Impl::draws_before_rest;
    state.last_edit = ++self.clock;
    // Nodes are mostly edited in the order that they were added, and lie too far apart for the processor to
    // notice that.
    constexpr std::uint32_t lead = 16;
    if (id.index + lead < self.states.slot_count())
        drawq::detail::prefetch(&self.nodes[id.index + lead].position);
    return &self.nodes[id.index];
}

Result<Transform> Tree::world_transform(NodeId id) const {
    const Impl& self = *impl_;
    if (!self.holds(id)) return stale_node();
    Transform world = Impl::local_transform(self.nodes[id.index]);
    for (std::uint32_t above = self.parent_of(id.index); above != Impl::none && !self.nodes[above].surface;
         above = self.parent_of(above)) {
        world = Impl::local_transform(self.nodes[above]) * world;
    }
    return world;
}

}  // namespace drawq::sprite
