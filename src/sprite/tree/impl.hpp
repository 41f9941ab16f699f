// The state of a tree, for the files that implement it.
//
// A node is either awake or at rest. An edit wakes it and all above it. The tree knows nothing of where an
// awake node draws: it hands it to the canvas, which culls it. A node that is left alone for a few draws,
// with all below it, comes to rest. Its extent, which holds all that it and those below it draw, then goes
// into an index that its parent keeps. That extent is in the parent's space, so neither a move of the parent
// nor one of the camera outdates it.
//
// What a node keeps about its children is its branch. A branch lists the children that are awake or in view,
// in the order of siblings. The other children are not looked at by anything in a draw.
//
// A draw has four stages, of which the middle two are skipped if they have nothing new:
//   settle.cpp   reads the edits, and puts nodes to rest;
//   cull.cpp     brings the lists of the branches in view up to date;
//   flatten.cpp  turns those lists into one array of steps, in the order of drawing;
//   draw.cpp     gives the steps to the canvas.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/slot_map.hpp"
#include "drawq/sort.hpp"
#include "drawq/sprite/tree.hpp"
#include "sprite/tree/contents.hpp"
#include "sprite/tree/extent_index.hpp"
#include "sprite/tree/node_store.hpp"

namespace drawq::sprite {
namespace tree {

/// From 0 to 1. A NaN counts as 0.
inline float opacity_of(const Node& node) {
    return node.opacity > 0 ? std::min(node.opacity, 1.0F) : 0;
}

}  // namespace tree

struct Tree::Impl {
    static constexpr std::uint32_t none = tree::none;
    static constexpr std::uint32_t root = 0;
    static constexpr std::uint32_t last_node = tree::ExtentIndex::last_item;
    /// The branch that stands for the canvas. The root is its only child.
    static constexpr std::uint32_t top_branch = 0;
    /// Coming to rest and waking cost as much as several draws, so a node waits this many after an edit.
    static constexpr std::uint8_t draws_before_rest = 8;

    // The bits of `State::traits`: the switches of a node that shape the steps. Only the first is kept for a
    // leaf, whose single step reads its clip and surface when it is played.
    static constexpr std::uint8_t is_visible = 1;
    static constexpr std::uint8_t is_group = 2;
    static constexpr std::uint8_t has_clip = 4;
    static constexpr std::uint8_t has_surface = 8;
    static constexpr std::uint8_t joins_y_sort = 16;

    /// All that an edit and a draw need of a node besides the `Node`. With its slot's generation it is 64
    /// bytes.
    struct State {
        // As the node was when it was last settled. Only y may be NaN.
        double z = 0;
        double global_z = 0;
        float y = 0;
        std::uint8_t traits = 0;

        bool is_edited = false;       // Since it was last settled.
        std::uint8_t draws_left = 0;  // Until it may come to rest.
        bool is_found = false;        // By the search of the index that is under way.
        std::uint64_t arrival = 0;    // These two are times of `clock`.
        std::uint64_t last_edit = 0;
        std::uint32_t home = none;         // Its parent's branch.
        std::uint32_t branch = none;       // Its own, if it has ever had a child. Otherwise it is a leaf.
        std::uint32_t list_place = none;   // In the list of `home`, if it is listed.
        std::uint32_t awake_place = none;  // In `awake`, unless it is at rest.

        [[nodiscard]] bool is_awake() const { return awake_place != none; }
        [[nodiscard]] bool is_listed() const { return list_place != none; }
        [[nodiscard]] bool has(std::uint8_t any_of_traits) const { return (traits & any_of_traits) != 0; }
    };
    static_assert(sizeof(State) == 56);

    /// What is needed of a node only when it comes, goes, wakes or rests.
    struct Details {
        std::uint32_t next_sibling = none;  // These two are in no particular order.
        std::uint32_t previous_sibling = none;

        // These are set only while it is at rest.
        std::uint32_t contents = 0;  // How many visible nodes with content it stands for.
        bool is_indexed = false;
        tree::Contents::Hold hold;
    };

    struct Branch {
        std::uint32_t node = none;
        std::uint32_t first_child = none;
        std::uint32_t children = 0;
        std::uint32_t awake_children = 0;

        // The children at rest.
        tree::ExtentIndex::Link resting;
        std::uint32_t resting_contents = 0;
        std::uint32_t culled_contents = 0;  // Of those that are not listed.

        // As they were when a draw last reached the branch. A child at rest is listed if `view` sees it.
        Transform space;    // From the children's space to that of the canvas, or of the surface.
        float opacity = 1;  // That the children inherit.
        tree::View view;

        // New entries go at the end, and one that leaves becomes `none`, until the list is tidied. It has
        // room for twice the children.
        std::vector<std::uint32_t> list;
        std::uint32_t sorted = 0;  // How many entries at the start are in order.
        bool is_tidy = true;
        bool by_y = false;
        // Of a tidy list, the entries that have branches are chained through those.
        std::uint32_t first_inner = none;
        std::uint32_t next_inner = none;

        std::uint32_t queue = 0;  // For a group, the number that `flatten` gave to its contents.
    };

    /// A branch that `cull` has yet to reach, and what its parent sees.
    struct DueBranch {
        std::uint32_t branch;
        bool is_on_surface;
        Bounds visible;
    };

    /// One thing to do on the canvas.
    struct Step {
        enum class Kind : std::uint8_t { leaf, own_content, begin_group, end_group };
        std::uint32_t node;
        std::uint32_t home;
        std::uint32_t clip;  // The innermost in `clips`, or `none`.
        Kind kind;
    };

    struct Clip {
        std::uint32_t node;
        std::uint32_t home;
        std::uint32_t outer;  // The clip around this one on the same surface, or `none`.
        std::uint32_t depth;
    };

    /// A branch whose list `flatten` is going through.
    struct OpenBranch {
        std::uint32_t branch;
        std::uint32_t next;
        std::uint32_t queue;
        std::uint32_t clip;  // Of the node's own content.
        bool content_is_due;
        std::uint32_t end_of_members =
            none;  // If others have joined it, `next` counts in `members` up to this.
    };

    /// A node in the y-sort of a branch that other branches have joined.
    struct Member {
        std::uint32_t node;
        std::uint32_t clip;
        bool has_joined;  // Its children are members too, so it stands only for its own content.
    };

    /// A branch whose list `gather_members` is going through.
    struct JoinedBranch {
        std::uint32_t branch;
        std::uint32_t next;
        std::uint32_t clip;
        Transform space;  // To that of the branch that sorts.
    };

    Impl();

    [[nodiscard]] std::uint32_t parent_of(std::uint32_t node) const {
        return branches[states[node].home].node;
    }
    [[nodiscard]] std::uint32_t first_child_of(std::uint32_t node) const {
        return states[node].branch == none ? none : branches[states[node].branch].first_child;
    }
    /// The generations of ids count from 0, so that the default id is the root's.
    [[nodiscard]] bool holds(NodeId id) const { return states.holds({id.index, id.generation + 1}); }
    /// From a node's space to its parent's.
    static Transform local_transform(const Node& node) {
        const Vec2 axis = node.rotation == 0 ? Vec2{1, 0} : rotate(node.rotation).x_axis;
        return {{axis.x * node.scale.x, axis.y * node.scale.x},
                {-axis.y * node.scale.y, axis.x * node.scale.y},
                node.position};
    }

    // tree.cpp
    std::optional<std::uint32_t> take_slot();
    void give_branch(std::uint32_t node);
    /// Allocates all that `attach` needs.
    void make_room_under(std::uint32_t parent);
    void attach(std::uint32_t node, std::uint32_t home);
    void detach(std::uint32_t node);
    void erase_leaf(std::uint32_t node);
    [[nodiscard]] bool is_within(std::uint32_t node, std::uint32_t top) const;

    // settle.cpp
    /// Wakes all above it too.
    void wake(std::uint32_t node);
    void add_to_awake(std::uint32_t node);
    void remove_from_awake(std::uint32_t node);
    /// Renews the arrival, as of the last edit, if z has changed.
    void settle_z(std::uint32_t node);
    void settle_traits(std::uint32_t node);
    void settle_node(std::uint32_t node, State& state);
    void put_to_rest(std::uint32_t node);
    /// Of the nodes that have no draws left, those with an awake child stay awake.
    void rest_or_list(std::span<const std::uint32_t> tired);
    /// Gives whether the user has changed anything.
    bool settle(TreeWork& work);

    // cull.cpp
    void list(std::uint32_t node);
    void unlist(std::uint32_t node);
    void close_gaps(Branch& branch);
    void sort_newcomers(Branch& branch);
    void tidy(Branch& branch, TreeWork& work);
    void look_through(Branch& branch, const tree::View& view, TreeWork& work);
    void cull(TreeWork& work);

    // flatten.cpp
    void add_step(const Step& step, std::uint32_t queue, double global_z);
    void open_branch(std::uint32_t node, std::uint32_t queue, std::uint32_t clip);
    std::uint32_t add_clip(std::uint32_t node, std::uint32_t outer);
    [[nodiscard]] bool joins(std::uint32_t node) const;
    void gather_members(OpenBranch& open);
    void close_branch(const OpenBranch& open);
    void order_by_global_z();
    void flatten();

    // draw.cpp
    class Player;

    // By a node's index.
    drawq::detail::SlotMap<State> states{std::pmr::new_delete_resource(), {.last_index = last_node}};
    tree::NodeStore nodes;
    std::vector<Details> details;
    std::uint64_t clock = 0;  // It ticks at every arrival and edit.

    std::vector<Branch> branches;
    std::vector<std::uint32_t> free_branches;
    std::vector<std::uint32_t> awake;
    tree::ExtentIndex index;
    tree::Contents contents;

    // Each is cleared only once its stage has ended, so a draw that an exception cuts short loses nothing.
    bool has_lost_nodes = false;
    bool needs_culling = true;
    bool needs_flattening = true;

    // What `cull` was given, and what it left out.
    Transform camera;
    Bounds visible = tree::nowhere;
    std::uint64_t culled = 0;

    std::vector<Step> steps;
    std::vector<Clip> clips;
    std::uint32_t queue_count = 0;
    bool has_global_z = false;
    bool has_members = false;  // Then any edit may change the order.

    // Scratch, which each use clears first.
    Sorter sorter;
    std::vector<Key128> keys;
    std::vector<std::uint32_t> numbers;
    std::vector<std::uint32_t> stack;
    std::vector<DueBranch> due_branches;
    std::vector<OpenBranch> open_branches;
    std::vector<Step> ordered_steps;
    std::vector<Member> members;
    std::vector<Member> unsorted_members;
    std::vector<Key128> member_keys;
    std::vector<JoinedBranch> joined_branches;
};

}  // namespace drawq::sprite
