// Brings a tree's flat arrays up to date: siblings' order, the queues of commands, and world transforms.
#include <algorithm>
#include <numeric>
#include <tuple>

#include "sprite/tree_impl.hpp"

namespace drawq::sprite {

void Tree::Impl::update(TreeWork& work) {
    settle_edit();
    for (const std::uint32_t parent : changed_parents) {
        links[parent].children_changed = false;
        if (sort_children(parent)) needs_flattening = true;
        ++work.sibling_sorts;
    }
    changed_parents.clear();
    if (needs_flattening) {
        flatten();
        order_queues();
        needs_flattening = false;
        work.flattened = true;
    }
    update_transforms(work);
}

bool Tree::Impl::sort_children(std::uint32_t node) {
    std::vector<std::uint32_t>& children = links[node].children;
    std::erase(children, none);
    const auto rank = [this, by_y = nodes[node].y_sort](std::uint32_t child) {
        return std::tuple(sortable(nodes[child].z), by_y ? sortable(nodes[child].position.y) : 0,
                          links[child].arrival);
    };
    const auto precedes = [&](std::uint32_t a, std::uint32_t b) { return rank(a) < rank(b); };
    const bool was_sorted = std::is_sorted(children.begin(), children.end(), precedes);
    if (!was_sorted) std::sort(children.begin(), children.end(), precedes);
    for (std::uint32_t place = 0; place < children.size(); ++place) links[children[place]].place = place;
    return !was_sorted;
}

void Tree::Impl::queue_command(std::uint32_t queue, double global_z, std::uint32_t node, std::uint32_t clip,
                               std::uint32_t inner_queue) {
    commands.push_back(
        {queue, static_cast<std::uint32_t>(commands.size()), sortable(global_z), node, clip, inner_queue});
}

void Tree::Impl::open_node(std::uint32_t node, std::uint32_t queue, std::uint32_t clip) {
    const Node& self = nodes[node];
    if (!self.visible) return;
    links[node].visit = static_cast<std::uint32_t>(visits.size());
    visits.push_back({node, 0});
    if (self.clip) {
        clips.push_back({node, clip, clip == none ? 1 : clips[clip].depth + 1});
        clip = static_cast<std::uint32_t>(clips.size() - 1);
    }
    if (self.group || self.surface) {
        const auto inner_queue = static_cast<std::uint32_t>(queue_starts.size());
        queue_starts.push_back(0);
        queue_command(queue, self.global_z, node, clip, inner_queue);
        queue = inner_queue;
    }
    // The command of a node with a surface draws its content too.
    open_nodes.push_back(
        {node, 0, queue, self.surface ? none : clip, self.content.index() != 0 && !self.surface});
}

void Tree::Impl::flatten() {
    visits.clear();
    commands.clear();
    clips.clear();
    queue_starts.assign(1, 0);
    open_node(0, 0, none);
    while (!open_nodes.empty()) {
        OpenNode& open = open_nodes.back();
        const std::vector<std::uint32_t>& children = links[open.node].children;
        const std::uint32_t child = open.next_child < children.size() ? children[open.next_child++] : none;
        if (open.content_is_due && (child == none || sortable(nodes[child].z) >= 0)) {
            const Node& node = nodes[open.node];
            queue_command(open.queue, node.group ? 0 : node.global_z, open.node, open.clip, none);
            open.content_is_due = false;
        }
        if (child != none) {
            open_node(child, open.queue, open.clip);
        } else {
            visits[links[open.node].visit].end = static_cast<std::uint32_t>(visits.size());
            open_nodes.pop_back();
        }
    }
}

void Tree::Impl::order_queues() {
    const auto precedes = [](const Command& a, const Command& b) {
        return std::tie(a.queue, a.global_z, a.sequence) < std::tie(b.queue, b.global_z, b.sequence);
    };
    if (!std::is_sorted(commands.begin(), commands.end(), precedes)) {
        std::sort(commands.begin(), commands.end(), precedes);
    }
    queue_starts.push_back(0);
    for (const Command& command : commands) ++queue_starts[command.queue + 1];
    std::partial_sum(queue_starts.begin(), queue_starts.end(), queue_starts.begin());
}

void Tree::Impl::update_transforms(TreeWork& work) {
    // A node that is hidden now is brought up to date with whichever node is moved by being shown.
    indices.clear();
    for (const std::uint32_t node : moved) {
        links[node].moved = false;
        const std::uint32_t visit = links[node].visit;
        if (visit < visits.size() && visits[visit].node == node) indices.push_back(visit);
    }
    moved.clear();
    if (!std::is_sorted(indices.begin(), indices.end())) std::sort(indices.begin(), indices.end());

    std::uint32_t done = 0;
    for (const std::uint32_t first : indices) {
        for (done = std::max(done, first); done < visits[first].end; ++done) {
            const std::uint32_t node = visits[done].node;
            const std::uint32_t parent = links[node].parent;
            const Transform local = local_transform(nodes[node]);
            worlds[node] = parent == none || nodes[parent].surface ? local : worlds[parent] * local;
            culling[node] = Culling::unknown;
            ++work.transforms;
        }
    }
}

}  // namespace drawq::sprite
