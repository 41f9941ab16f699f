// The second stage of a draw: which children each branch lists, and in what order.
#include <algorithm>
#include <tuple>
#include <utility>

#include "sprite/tree/impl.hpp"
#include "sprite/tree/sortable.hpp"

namespace drawq::sprite {

void Tree::Impl::list(std::uint32_t node) {
    State& state = states[node];
    if (state.is_listed()) return;
    Branch& home = branches[state.home];
    // A branch that no draw reaches is never tidied.
    if (home.list.size() == home.list.capacity()) close_gaps(home);
    state.list_place = static_cast<std::uint32_t>(home.list.size());
    home.list.push_back(node);
    if (!state.is_awake()) home.culled_contents -= details[node].contents;
    home.is_tidy = false;
    needs_culling = true;
}

void Tree::Impl::unlist(std::uint32_t node) {
    State& state = states[node];
    if (!state.is_listed()) return;
    Branch& home = branches[state.home];
    home.list[std::exchange(state.list_place, none)] = none;
    if (!state.is_awake()) home.culled_contents += details[node].contents;
    home.is_tidy = false;
    needs_culling = true;
}

void Tree::Impl::close_gaps(Branch& branch) {
    std::uint32_t kept = 0;
    std::uint32_t kept_sorted = 0;
    for (std::uint32_t place = 0; place < branch.list.size(); ++place) {
        const std::uint32_t node = branch.list[place];
        if (node == none) continue;
        if (place < branch.sorted) ++kept_sorted;
        if (place != kept) states[node].list_place = kept;
        branch.list[kept++] = node;
    }
    branch.list.resize(kept);
    branch.sorted = kept_sorted;
}

// The entries that came since the last sort are sorted by themselves, and then merged with the others.
void Tree::Impl::sort_newcomers(Branch& branch) {
    const auto rank = [&](std::uint32_t node) {
        const State& state = states[node];
        return std::tuple(state.z, branch.by_y ? tree::sortable(state.y) : 0, state.arrival);
    };
    const auto precedes = [&](std::uint32_t a, std::uint32_t b) { return rank(a) < rank(b); };
    std::vector<std::uint32_t>& newcomers = numbers;
    newcomers.assign(branch.list.begin() + static_cast<std::ptrdiff_t>(branch.sorted), branch.list.end());

    // A rank is longer than a key, so it takes two stable sorts.
    const auto sort_by = [&](auto key_of_state) {
        keys.resize(newcomers.size());
        std::ranges::transform(newcomers, keys.begin(),
                               [&](auto node) { return key_of_state(states[node]); });
        if (std::ranges::is_sorted(keys)) return;
        stack.assign(newcomers.begin(), newcomers.end());
        std::ranges::transform(sorter.sort(keys), newcomers.begin(), [&](auto i) { return stack[i]; });
    };
    constexpr std::size_t few = 24;
    if (newcomers.size() <= few) {
        std::ranges::sort(newcomers, precedes);
    } else {
        sort_by([](const State& state) { return Key128{0, state.arrival}; });
        sort_by([&](const State& state) {
            return Key128{tree::key_of(state.z), branch.by_y ? tree::key_of(tree::sortable(state.y)) : 0};
        });
    }

    std::uint32_t old = branch.sorted;
    branch.sorted = static_cast<std::uint32_t>(branch.list.size());
    for (std::uint32_t place = branch.sorted; !newcomers.empty();) {
        std::uint32_t node = newcomers.back();
        if (old != 0 && precedes(node, branch.list[old - 1])) {
            node = branch.list[--old];
        } else {
            newcomers.pop_back();
        }
        branch.list[--place] = node;
        states[node].list_place = place;
    }
}

void Tree::Impl::tidy(Branch& branch, TreeWork& work) {
    needs_flattening = true;
    close_gaps(branch);
    if (branch.sorted != branch.list.size()) {
        sort_newcomers(branch);
        ++work.sibling_sorts;
    }
    branch.first_inner = none;
    for (const std::uint32_t node : branch.list) {
        const std::uint32_t inner = states[node].branch;
        if (inner != none) branches[inner].next_inner = std::exchange(branch.first_inner, inner);
    }
    branch.is_tidy = true;
}

void Tree::Impl::look_through(Branch& branch, const tree::View& view, TreeWork& work) {
    if (view == branch.view) return;
    branch.view = view;
    if (branch.resting.to == none) return;
    // Most small branches are wholly in view and wholly listed already. An extent that is not everywhere
    // comes from content, so a child that has one and is not listed counts as culled.
    if (branch.culled_contents == 0 && !tree::is_everywhere(branch.resting.extent) &&
        view.contains(branch.resting.extent)) {
        ++work.cull_tests;
        return;
    }
    work.cull_tests += index.find(branch.resting, view, [&](std::uint32_t node) {
        states[node].is_found = true;
        list(node);
    });
    for (const std::uint32_t node : branch.list) {
        if (node != none && !std::exchange(states[node].is_found, false) && !states[node].is_awake()) {
            unlist(node);
        }
    }
}

void Tree::Impl::cull(TreeWork& work) {
    culled = 0;
    due_branches.assign(1, {top_branch, false, visible});
    while (!due_branches.empty()) {
        DueBranch due = due_branches.back();
        due_branches.pop_back();
        Branch& branch = branches[due.branch];
        if (branch.node != none) {
            const State& state = states[branch.node];
            if (!state.has(is_visible)) continue;
            const Node& node = nodes[branch.node];
            const Transform space =
                node.surface ? Transform{} : branches[state.home].space * local_transform(node);
            // An edited node has been counted already.
            if (!tree::is_same(space, branch.space) && state.draws_left != draws_before_rest - 1) {
                ++work.transforms;
            }
            branch.space = space;
            branch.opacity = node.surface ? 1 : branches[state.home].opacity * tree::opacity_of(node);
            if (node.surface) {
                due.is_on_surface = true;
                const float ratio = node.surface->pixel_ratio;
                due.visible = {0, 0, static_cast<float>(node.surface->size.width) / ratio,
                               static_cast<float>(node.surface->size.height) / ratio};
            } else if (node.clip) {
                due.visible =
                    tree::clipped(due.visible, *node.clip, space, due.is_on_surface ? Transform{} : camera);
            }
        }

        look_through(branch, {branch.space, due.is_on_surface ? Transform{} : camera, due.visible}, work);
        if (!branch.is_tidy) tidy(branch, work);
        culled += branch.culled_contents;
        for (due.branch = branch.first_inner; due.branch != none;
             due.branch = branches[due.branch].next_inner) {
            due_branches.push_back(due);
        }
    }
    needs_culling = false;
}

}  // namespace drawq::sprite
