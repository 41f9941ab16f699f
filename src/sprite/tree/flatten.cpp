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

void Tree::Impl::open_branch(std::uint32_t node, std::uint32_t queue, std::uint32_t clip) {
    const State& state = states[node];
    if (state.has(has_clip)) {
        clips.push_back({node, state.home, clip, clip == none ? 1 : clips[clip].depth + 1});
        clip = static_cast<std::uint32_t>(clips.size() - 1);
    }
    if (state.has(is_group | has_surface)) {
        add_step({node, state.home, clip, Step::Kind::begin_group}, queue, state.global_z);
        queue = branches[state.branch].queue = queue_count++;
    }
    // The content of a node with a surface is drawn by the step that ends its group.
    open_branches.push_back({state.branch, 0, queue, clip, !state.has(has_surface)});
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
    for (const Key128& key : keys) ++queue_starts[key.high + 1];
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
    has_global_z = false;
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

        std::uint32_t inner = none;
        while (inner == none && open.next < branch.list.size()) {
            const std::uint32_t node = branch.list[open.next++];
            const State& state = states[node];
            if (open.content_is_due && state.z >= 0) add_own_content();
            if (!state.has(is_visible)) continue;
            if (state.branch != none) {
                inner = node;
            } else {
                add_step({node, open.branch, clip, Step::Kind::leaf}, open.queue, state.global_z);
            }
        }
        if (inner != none) {
            open_branch(inner, open.queue, clip);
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
