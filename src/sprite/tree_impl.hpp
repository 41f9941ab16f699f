// The state of a tree: its nodes (tree.cpp), the arrays that they flatten into (tree_flatten.cpp), and the
// walk over those (tree_draw.cpp).
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "drawq/sprite/tree.hpp"

namespace drawq::sprite {

struct Tree::Impl {
    static constexpr std::uint32_t none = 0xFFFF'FFFF;

    enum class Culling : std::uint8_t { unknown, outside, inside };

    /// A node's place in the tree.
    struct Links {
        std::vector<std::uint32_t> children;  // A child that has left is `none` until the next sort.
        std::uint64_t arrival = 0;
        std::uint32_t generation = 0;
        std::uint32_t parent = none;
        std::uint32_t place = 0;     // Among the parent's children.
        std::uint32_t visit = none;  // In `visits`, if that entry names this node.
        bool children_changed = false;
        bool moved = false;
    };

    /// The parts of a node that cached results depend on, as they were before `edit`.
    struct Snapshot {
        struct Placement {
            Vec2 position;
            Vec2 scale;
            float rotation = 0;
            bool visible = true;
            std::optional<Size> surface;
            bool operator==(const Placement&) const = default;
        } placement;
        struct Queueing {
            double global_z = 0;
            bool visible = true;
            bool has_content = false;
            bool has_clip = false;
            bool group = false;
            bool has_surface = false;
            bool operator==(const Queueing&) const = default;
        } queueing;
        double z = 0;
        bool y_sort = false;
    };

    /// A visible node. Parents come before their children, and a subtree is one range.
    struct Visit {
        std::uint32_t node;
        std::uint32_t end;
    };

    /// A node's content, or a whole group.
    struct Command {
        std::uint32_t queue;
        std::uint32_t sequence;
        double global_z;
        std::uint32_t node;
        std::uint32_t clip;         // In `clips`, or `none`.
        std::uint32_t inner_queue;  // A group's, or `none`.
    };

    struct ClipLink {
        std::uint32_t node;
        std::uint32_t outer;  // The clip around this one on the same surface, or `none`.
        std::uint32_t depth;
    };

    /// A node whose children are being visited.
    struct OpenNode {
        std::uint32_t node;
        std::uint32_t next_child;
        std::uint32_t queue;  // These two are for the children.
        std::uint32_t clip;
        bool content_is_due;
    };

    /// A queue that is being drawn.
    struct OpenQueue {
        std::uint32_t next;
        std::uint32_t end;
        std::uint32_t group;       // Its command, or `none` for the outermost.
        std::uint32_t outer_clip;  // What the canvas had when the queue began.
    };

    static Transform local_transform(const Node& node) {
        return translate(node.position.x, node.position.y) * rotate(node.rotation) *
               scale(node.scale.x, node.scale.y);
    }
    static double sortable(double value) { return std::isnan(value) ? 0 : value; }
    static Snapshot snapshot_of(const Node& node);

    [[nodiscard]] bool holds(NodeId id) const {
        return id.index < links.size() && links[id.index].generation == id.generation &&
               (id.index == 0 || links[id.index].parent != none);
    }
    /// Marks whatever the last `edit` made out of date.
    void settle_edit();
    void attach(std::uint32_t node, std::uint32_t parent);
    void detach(std::uint32_t node);
    void mark_moved(std::uint32_t node);
    void mark_children_changed(std::uint32_t node);

    void update(TreeWork& work);
    /// Gives whether the order changed.
    bool sort_children(std::uint32_t node);
    void flatten();
    void open_node(std::uint32_t node, std::uint32_t queue, std::uint32_t clip);
    void queue_command(std::uint32_t queue, double global_z, std::uint32_t node, std::uint32_t clip,
                       std::uint32_t inner_queue);
    void order_queues();
    void update_transforms(TreeWork& work);

    class Walk;

    // By a node's index. The root is 0.
    std::vector<Node> nodes{1};
    std::vector<Links> links{1};
    std::vector<Transform> worlds{1};
    std::vector<Culling> culling{Culling::unknown};
    std::vector<std::uint32_t> free_indices;
    std::uint64_t arrivals = 0;

    // What is out of date.
    std::uint32_t edited = none;
    Snapshot before_edit;
    std::vector<std::uint32_t> moved;
    std::vector<std::uint32_t> changed_parents;
    bool needs_flattening = true;

    std::vector<Visit> visits;
    std::vector<Command> commands;
    std::vector<std::uint32_t> queue_starts;  // In `commands`, with their count at the end.
    std::vector<ClipLink> clips;

    // The view that `culling` holds for.
    Transform camera;
    Bounds surface;

    // Scratch.
    std::vector<OpenNode> open_nodes;
    std::vector<OpenQueue> open_queues;
    std::vector<std::uint32_t> indices;
};

}  // namespace drawq::sprite
