// The third stage of a draw: from the lists of the branches to one array of steps.
//
// Steps are made in the order of the tree, each in a queue: that of the nearest group, or else queue 0. If
// any has a global Z, every queue is sorted by it, and a group's queue is put after the step that begins the
// group.
#include <limits>
#include <numeric>

#include "sprite/tree/impl.hpp"
#include "sprite/tree/sortable.hpp"

namespace drawq::sprite {

inline void Tree::Impl::add_step(const Step& step, std::uint32_t queue, double global_z) {
    steps.push_back(step);
    keys.push_back({queue, tree::key_of(global_z)});
    if (global_z != 0) has_global_z = true;
}

std::uint32_t Tree::Impl::add_clip(std::uint32_t node, std::uint32_t outer) {
    if (!states[node].has(has_clip)) return outer;
    clips.push_back({node, states[node].home, outer, outer == none ? 1 : clips[outer].depth + 1});
    return static_cast<std::uint32_t>(clips.size() - 1);
}

bool Tree::Impl::joins(std::uint32_t node) const {
    return states[node].has(joins_y_sort) && !states[node].has(is_group | has_surface);
}

// Members of equal z and y keep the order of their lists, and a node that has joined precedes its children.
void Tree::Impl::gather_members(OpenBranch& open) {
    const Branch& sorting = branches[open.branch];
    std::uint32_t inner = sorting.by_y ? sorting.first_inner : none;
    while (inner != none && !joins(branches[inner].node)) inner = branches[inner].next_inner;
    if (inner == none) return;

    unsorted_members.clear();
    member_keys.clear();
    joined_branches.assign(1, {open.branch, 0, states[sorting.node].has(has_surface) ? none : open.clip, {}});
    while (!joined_branches.empty()) {
        JoinedBranch& from = joined_branches.back();
        if (from.next == branches[from.branch].list.size()) {
            joined_branches.pop_back();
            continue;
        }
        const std::uint32_t node = branches[from.branch].list[from.next++];
        const State& state = states[node];
        if (!state.has(is_visible)) continue;
        const float y = from.branch == open.branch ? state.y : (from.space * nodes[node].position).y;
        const bool has_joined = joins(node);
        const std::uint32_t clip = has_joined ? add_clip(node, from.clip) : from.clip;
        unsorted_members.push_back({node, clip, has_joined});
        member_keys.push_back({tree::key_of(state.z), tree::key_of(tree::sortable(y))});
        if (has_joined)
            joined_branches.push_back({state.branch, 0, clip, from.space * local_transform(nodes[node])});
    }
    open.next = static_cast<std::uint32_t>(members.size());
    for (const std::uint32_t i : sorter.sort(member_keys)) members.push_back(unsorted_members[i]);
    open.end_of_members = static_cast<std::uint32_t>(members.size());
    has_members = true;
}

void Tree::Impl::open_branch(std::uint32_t node, std::uint32_t queue, std::uint32_t clip) {
    const State& state = states[node];
    clip = add_clip(node, clip);
    if (state.has(is_group | has_surface)) {
        add_step({node, state.home, clip, Step::Kind::begin_group}, queue, state.global_z);
        queue = branches[state.branch].queue = queue_count++;
    }
    // The content of a node with a surface is drawn by the step that ends its group.
    open_branches.push_back({state.branch, 0, queue, clip, !state.has(has_surface)});
    gather_members(open_branches.back());
}

void Tree::Impl::close_branch(const OpenBranch& open) {
    const std::uint32_t node = branches[open.branch].node;
    if (node == none || !states[node].has(is_group | has_surface)) return;
    steps.push_back({node, states[node].home, open.clip, Step::Kind::end_group});
    keys.push_back({open.queue, std::numeric_limits<std::uint64_t>::max()});
}

void Tree::Impl::order_by_global_z() {
    const std::span<const std::uint32_t> order = sorter.sort(keys);
    std::vector<std::uint32_t>& queue_starts = numbers;  // In `order`.
    queue_starts.assign(queue_count + 1, 0);
    for (const Key128& key : keys) ++queue_starts[static_cast<std::size_t>(key.high) + 1];
    std::partial_sum(queue_starts.begin(), queue_starts.end(), queue_starts.begin());

    stack.clear();
    ordered_steps.resize(steps.size());
    std::uint32_t next = 0;
    for (Step& step : ordered_steps) {
        step = steps[order[next++]];
        if (step.kind == Step::Kind::begin_group) {
            stack.push_back(next);
            next = queue_starts[branches[states[step.node].branch].queue];
        } else if (step.kind == Step::Kind::end_group) {
            next = stack.back();
            stack.pop_back();
        }
    }
    steps.swap(ordered_steps);
}

void Tree::Impl::flatten() {
    steps.clear();
    keys.clear();
    clips.clear();
    queue_count = 1;
    members.clear();
    has_global_z = has_members = false;
    open_branches.assign(1, {top_branch, 0, 0, none, false});
    while (!open_branches.empty()) {
        OpenBranch& open = open_branches.back();
        const Branch& branch = branches[open.branch];
        const bool is_surface = branch.node != none && states[branch.node].has(has_surface);
        const std::uint32_t clip = is_surface ? none : open.clip;
        const auto add_own_content = [&] {
            const State& state = states[branch.node];
            add_step({branch.node, state.home, clip, Step::Kind::own_content}, open.queue,
                     state.has(is_group) ? 0 : state.global_z);
            open.content_is_due = false;
        };

        const bool is_joined = open.end_of_members != none;
        const std::size_t end = is_joined ? open.end_of_members : branch.list.size();
        Member inner{none, none, false};
        while (inner.node == none && open.next < end) {
            const Member member =
                is_joined ? members[open.next] : Member{branch.list[open.next], clip, false};
            ++open.next;
            const State& state = states[member.node];
            if (open.content_is_due && state.z >= 0) add_own_content();
            if (!state.has(is_visible)) continue;
            if (state.branch != none && !member.has_joined) {
                inner = member;
            } else {
                const Step::Kind kind = member.has_joined ? Step::Kind::own_content : Step::Kind::leaf;
                add_step({member.node, state.home, member.clip, kind}, open.queue, state.global_z);
            }
        }
        if (inner.node != none) {
            open_branch(inner.node, open.queue, inner.clip);
        } else {
            if (open.content_is_due) add_own_content();
            close_branch(open);
            open_branches.pop_back();
        }
    }
    if (has_global_z) order_by_global_z();
    needs_flattening = false;
}

}  // namespace drawq::sprite
