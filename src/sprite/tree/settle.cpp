// The first stage of a draw: reading the edits, and putting nodes to rest.
#include <algorithm>
#include <iterator>
#include <utility>

#include "base/prefetch.hpp"
#include "sprite/tree/impl.hpp"
#include "sprite/tree/sortable.hpp"

namespace drawq::sprite {

void Tree::Impl::add_to_awake(std::uint32_t node) {
    states[node].awake_place = static_cast<std::uint32_t>(awake.size());
    awake.push_back(node);
    ++branches[states[node].home].awake_children;
}

void Tree::Impl::remove_from_awake(std::uint32_t node) {
    State& state = states[node];
    awake[state.awake_place] = awake.back();
    states[awake.back()].awake_place = state.awake_place;
    awake.pop_back();
    state.awake_place = none;
    --branches[state.home].awake_children;
}

void Tree::Impl::wake(std::uint32_t node) {
    for (; node != none && !states[node].is_awake(); node = parent_of(node)) {
        Branch& home = branches[states[node].home];
        Details& rest = details[node];
        if (std::exchange(rest.is_indexed, false)) index.erase(home.resting, node);
        if (!states[node].is_listed()) home.culled_contents -= rest.contents;
        home.resting_contents -= std::exchange(rest.contents, 0);
        contents.release(std::exchange(rest.hold, {}));
        add_to_awake(node);
        needs_culling = true;
    }
}

void Tree::Impl::put_to_rest(std::uint32_t node) {
    const State& state = states[node];
    const Node& self = nodes[node];
    Details& rest = details[node];
    Bounds extent = tree::nowhere;
    if (state.has(is_visible)) {
        extent = tree::placed(contents.extent(self), self.content_transform);
        rest.hold = contents.hold(self);
        rest.contents = std::holds_alternative<std::monostate>(self.content) ? 0 : 1;
        if (state.branch != none) {
            extent = tree::either(extent, branches[state.branch].resting.extent);
            rest.contents += branches[state.branch].resting_contents;
        }
        // Anything may show a surface's texture, so its children are drawn wherever the node is.
        if (self.surface) extent = tree::everywhere;
        if (self.clip && !tree::is_everywhere(extent))
            extent = tree::smaller(extent, tree::extent_of(*self.clip));
        extent = tree::placed(extent, local_transform(self));
    }

    Branch& home = branches[state.home];
    rest.is_indexed = !tree::is_nowhere(extent);
    if (rest.is_indexed) index.insert(home.resting, node, extent);
    remove_from_awake(node);
    home.resting_contents += rest.contents;
    if (!state.is_listed()) home.culled_contents += rest.contents;
    if (rest.is_indexed && !home.view.misses(extent)) {
        list(node);
    } else {
        unlist(node);
    }
    needs_culling = true;
}

void Tree::Impl::settle_z(std::uint32_t node) {
    State& state = states[node];
    const double z = tree::sortable(nodes[node].z);
    if (z == state.z) return;
    unlist(node);
    state.z = z;
    state.arrival = state.last_edit;
}

void Tree::Impl::settle_traits(std::uint32_t node) {
    State& state = states[node];
    const Node& self = nodes[node];
    int traits = self.visible ? is_visible : 0;
    if (state.branch != none) {
        traits |= (self.group ? is_group : 0) | (self.clip ? has_clip : 0) | (self.surface ? has_surface : 0);
        traits |= self.joins_y_sort ? joins_y_sort : 0;
        Branch& branch = branches[state.branch];
        if (std::exchange(branch.by_y, self.y_sort) != self.y_sort) {
            branch.sorted = 0;
            branch.is_tidy = false;
        }
    }
    if (std::exchange(state.traits, static_cast<std::uint8_t>(traits)) != traits) needs_flattening = true;
}

// Of a leaf this reads only fields that lie beside the position, which an edit has just brought into the
// cache.
inline void Tree::Impl::settle_node(std::uint32_t node, State& state) {
    const Node& self = nodes[node];
    if (!tree::is_same(self.z, state.z)) [[unlikely]]
        settle_z(node);
    if (!tree::is_same(self.global_z, state.global_z)) [[unlikely]] {
        const double global_z = tree::sortable(self.global_z);
        if (std::exchange(state.global_z, global_z) != global_z) needs_flattening = true;
    }
    if (branches[state.home].by_y && !tree::is_same(self.position.y, state.y)) unlist(node);
    state.y = self.position.y;
    if (state.branch != none || self.visible != state.has(is_visible)) [[unlikely]]
        settle_traits(node);
    state.is_edited = false;
}

void Tree::Impl::rest_or_list(std::span<const std::uint32_t> tired) {
    const auto can_rest = [&](std::uint32_t node) {
        const State& state = states[node];
        return node != root && state.is_awake() && state.draws_left == 0 &&
               (state.branch == none || branches[state.branch].awake_children == 0);
    };
    std::vector<std::uint32_t>& ready = stack;
    ready.clear();
    ready.reserve(awake.capacity());
    std::ranges::copy_if(tired, std::back_inserter(ready), can_rest);

    // A whole level that has just been added is indexed several times faster from one side to the other.
    constexpr std::size_t many = 16'384;
    std::span<const std::uint32_t> order;
    if (ready.size() >= many) {
        keys.clear();
        for (const std::uint32_t node : ready)
            keys.push_back({0, tree::ExtentIndex::code_of(nodes[node].position)});
        order = sorter.sort(keys);
    }
    for (std::size_t i = 0; i < ready.size(); ++i) {
        constexpr std::size_t lead = 8;
        if (i + lead < order.size()) {
            const std::uint32_t coming = ready[order[i + lead]];
            nodes.prefetch(coming);
            drawq::detail::prefetch(&states[coming]);
            drawq::detail::prefetch(&details[coming]);
        }
        // The last child to rest takes its parent along.
        for (std::uint32_t node = ready[order.empty() ? i : order[i]]; can_rest(node);
             node = parent_of(node)) {
            put_to_rest(node);
        }
    }
    for (const std::uint32_t node : tired) {
        if (states[node].is_awake()) list(node);
    }
}

bool Tree::Impl::settle(TreeWork& work) {
    const bool was_outdated = contents.look();
    if (was_outdated) {
        for (std::uint32_t node = 0; node < states.slot_count(); ++node) {
            if (contents.has_changed(details[node].hold)) wake(node);
        }
    }

    std::vector<std::uint32_t>& tired = numbers;
    tired.clear();
    tired.reserve(awake.capacity());
    std::uint32_t edits = 0;
    const std::span<const std::uint32_t> all = awake;
    for (std::size_t i = 0; i < all.size(); ++i) {
        constexpr std::size_t lead = 24;
        if (i + lead < all.size()) drawq::detail::prefetch(&nodes[all[i + lead]].z);
        const std::uint32_t node = all[i];
        State& state = states[node];
        if (state.is_edited) {
            settle_node(node, state);
            ++edits;
        }
        if (state.draws_left == 0) {
            tired.push_back(node);
        } else {
            --state.draws_left;
            if (!state.is_listed()) list(node);
        }
    }
    work.transforms += edits;
    needs_culling = needs_culling || edits != 0;
    needs_flattening = needs_flattening || (has_members && edits != 0);

    rest_or_list(tired);
    return std::exchange(has_lost_nodes, false) || was_outdated || edits != 0;
}

}  // namespace drawq::sprite
