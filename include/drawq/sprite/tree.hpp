// An optional tree of nodes that draws itself on a canvas, in the order that Cocos2d-x would.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "drawq/config.h"
#include "drawq/sprite/canvas.hpp"

namespace drawq::sprite {

/// The font must outlive the node.
struct Text {
    const Font* font = nullptr;
    std::string text{};
};

/// See `Canvas::draw_triangles`.
struct Triangles {
    Sprite sprite{};
    std::vector<Vertex> vertices{};
    std::vector<std::uint32_t> indices{};
};

/// Draws of your own, such as shapes or a row of a map. `draw` gets a canvas whose camera starts from the
/// node's space, and the node's style with its inherited opacity. It must not change the tree.
struct Drawing {
    std::function<void(Canvas& canvas, const Style& style)> draw{};
    std::optional<Box> extent{};  ///< It holds all that is drawn. With none, the node is never culled.
};

/// What a node shows. A `Box` is filled with the style's colour. A batch must outlive the node.
using Content = std::variant<std::monostate, Sprite, Box, Text, Triangles, const QuadBatch*, Callback,
                             Paragraph, Drawing>;

/// A NaN in `z`, `global_z` or a sorted y counts as 0.
struct Node {
    Content content{};
    Style style{};                  ///< Not inherited. What it points to must outlive the node.
    Transform content_transform{};  ///< Places the content within the node; children do not inherit it.

    Vec2 position{};  ///< In the parent's space.
    Vec2 scale{1, 1};
    float rotation = 0;  ///< Degrees clockwise, after scaling.

    /// Siblings go by this and then by arrival, which a change renews. Those below 0 precede their parent.
    double z = 0;
    /// Outranks the order of the tree, within the nearest group. Not inherited.
    double global_z = 0;
    bool y_sort = false;  ///< Children of equal `z` go by the y of their positions.
    bool visible = true;  ///< False hides the children too.
    /// In the node's space. It clips the node and all below it, whatever their global Z.
    std::optional<Box> clip{};
    /// The node and all below it are drawn together, at its global Z.
    bool group = false;
    /// Makes a group of the children and draws them on this surface, with their positions in its pixels. The
    /// node's own content comes afterwards, where the node is, and may show the texture.
    std::optional<Surface> surface{};
    /// From 0 to 1. It multiplies the alpha of the node and of all below it, except on the node's `surface`.
    float opacity = 1;
    /// Under a parent that has `y_sort`, or that joins one, the children are sorted among this node's
    /// siblings, by their y in that parent. A group does not join.
    bool joins_y_sort = false;
};

/// Names a node of one tree until it is removed. The default names the root, which cannot be removed.
struct NodeId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
    bool operator==(const NodeId&) const = default;
};

/// What changes made one `Tree::draw` work out again. It is all zeros if neither the tree nor the view
/// changed.
struct TreeWork {
    std::uint32_t transforms = 0;  ///< Nodes that were added or edited, and parents in view that they moved.
    std::uint32_t sibling_sorts = 0;  ///< Parents whose children in view were put in order.
    std::uint32_t cull_tests = 0;     ///< Boxes around still nodes that were tested against a changed view.
    bool flattened = false;           ///< The drawing order of what is in view was rebuilt.
    bool operator==(const TreeWork&) const = default;
};

/// A draw costs what is in view and what was edited lately. Nodes that have been left alone are kept in a
/// spatial index, in their parent's space, and cost nothing while they are out of view.
///
/// Use a tree from one thread at a time, and `draw` it from the canvas's. Nothing in it recurses, so it may
/// have any depth.
class DRAWQ_API Tree {
public:
    Tree();
    Tree(Tree&&) noexcept;
    Tree& operator=(Tree&&) noexcept;
    ~Tree();

    Result<NodeId> add(Node node, NodeId parent = {});
    /// Removes all below it too.
    Status remove(NodeId id);
    /// The node arrives anew. `parent` must not be the node or below it.
    Status set_parent(NodeId id, NodeId parent);

    /// Null for a stale id. A node never moves, so the pointer is valid until the node is removed.
    [[nodiscard]] const Node* find(NodeId id) const;
    /// Like `find`. Any number of these pointers may be held, and all that is changed through them counts
    /// until the next `draw` begins. To change the node after that, call `edit` again.
    [[nodiscard]] Node* edit(NodeId id);

    /// From the node's space to that of the canvas, or of the surface that the node is drawn on.
    [[nodiscard]] Result<Transform> world_transform(NodeId id) const;

    /// Draws through the canvas's camera and within its clips, and leaves both as they were.
    TreeWork draw(Canvas& canvas);

private:
    struct DRAWQ_HIDDEN Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace drawq::sprite
