// Draws a tree's commands on a canvas.
#include <algorithm>
#include <utility>

#include "sprite/quad.hpp"
#include "sprite/tree_impl.hpp"

namespace drawq::sprite {
namespace {

struct ContentDrawer {
    Canvas& canvas;
    Transform transform;
    const Style& style;

    void operator()(std::monostate) const {}
    void operator()(const Sprite& sprite) const { canvas.draw(sprite, transform, style); }
    void operator()(const Box& box) const { canvas.fill(box, transform, style); }
    void operator()(const Callback& callback) const { canvas.call_back(callback); }
    void operator()(const Triangles& mesh) const {
        canvas.draw_triangles(mesh.sprite, mesh.vertices, mesh.indices, transform, style);
    }
    void operator()(const Text& text) const {
        if (text.font == nullptr) return canvas.fail({Error::invalid_argument, "a node's text has no font"});
        canvas.draw_text(*text.font, text.text, transform, style);
    }
    void operator()(const QuadBatch* batch) const {
        if (batch == nullptr) return canvas.fail({Error::invalid_argument, "a node's batch is null"});
        canvas.draw(*batch, transform, style);
    }
};

/// The corners of content that is one quad and stays within them.
std::optional<detail::Corners> outline_of_content(const Node& node) {
    if (node.style.effect != nullptr) return std::nullopt;  // It may change without an edit of the node.
    if (const Box* box = std::get_if<Box>(&node.content)) return detail::corners_of(*box);
    if (const Sprite* sprite = std::get_if<Sprite>(&node.content)) {
        return detail::outline_of(sprite->frame, node.style.flip);
    }
    return std::nullopt;
}

}  // namespace

/// One pass over the commands.
class Tree::Impl::Walk {
public:
    Walk(Impl& tree, Canvas& canvas, TreeWork& work) : tree_(tree), canvas_(canvas), work_(work) {}

    void run() {
        forget_culling_if_view_changed();
        tree_.open_queues.push_back({0, tree_.queue_starts[1], none, none});
        while (!tree_.open_queues.empty()) {
            OpenQueue& open = tree_.open_queues.back();
            if (open.next == open.end) {
                close_queue();
            } else if (tree_.commands[open.next].inner_queue == none) {
                draw_content(tree_.commands[open.next++]);
            } else {
                open_group(open.next++);
            }
        }
        switch_clip(none);
    }

private:
    void forget_culling_if_view_changed() {
        if (tree_.camera == canvas_.camera() && tree_.surface == canvas_.visible()) return;
        tree_.camera = canvas_.camera();
        tree_.surface = canvas_.visible();
        std::ranges::fill(tree_.culling, Culling::unknown);
    }

    void open_group(std::uint32_t index) {
        const Command& group = tree_.commands[index];
        tree_.open_queues.push_back(
            {tree_.queue_starts[group.inner_queue], tree_.queue_starts[group.inner_queue + 1], index, clip_});
        if (const std::optional<Surface>& target = tree_.nodes[group.node].surface) {
            canvas_.push_surface(*target);
            clip_ = none;
        }
    }

    void close_queue() {
        const OpenQueue closed = tree_.open_queues.back();
        tree_.open_queues.pop_back();
        if (closed.group == none || !tree_.nodes[tree_.commands[closed.group].node].surface) return;
        canvas_.pop_surface();
        clip_ = closed.outer_clip;
        draw_content(tree_.commands[closed.group]);
    }

    void draw_content(const Command& command) {
        if (command.clip != clip_) switch_clip(command.clip);
        Culling& verdict = tree_.culling[command.node];
        if (verdict == Culling::outside) return canvas_.count_culled(1);
        const Node& node = tree_.nodes[command.node];
        const Transform transform = tree_.worlds[command.node] * node.content_transform;
        if (verdict == Culling::unknown) {
            ++work_.cull_tests;
            verdict = is_outside(node, transform) ? Culling::outside : Culling::inside;
            if (verdict == Culling::outside) return canvas_.count_culled(1);
        }
        std::visit(ContentDrawer{canvas_, transform, node.style}, node.content);
    }

    [[nodiscard]] bool is_outside(const Node& node, const Transform& transform) const {
        const std::optional<detail::Corners> outline = outline_of_content(node);
        if (!outline) return false;
        const Bounds bounds = detail::bounds_of(
            detail::transformed(detail::transformed(*outline, transform), canvas_.camera()));
        return detail::is_empty(detail::intersection(bounds, canvas_.visible()));
    }

    /// Pops to the innermost clip that the two have in common, and pushes the rest.
    void switch_clip(std::uint32_t wanted) {
        const std::vector<ClipLink>& chain = tree_.clips;
        const auto depth = [&](std::uint32_t clip) { return clip == none ? 0 : chain[clip].depth; };
        std::vector<std::uint32_t>& to_push = tree_.indices;
        to_push.clear();
        for (std::uint32_t shared = wanted; shared != clip_;) {
            if (depth(shared) > depth(clip_)) {
                to_push.push_back(chain[shared].node);
                shared = chain[shared].outer;
            } else {
                canvas_.pop_clip();
                clip_ = chain[clip_].outer;
            }
        }
        for (; !to_push.empty(); to_push.pop_back()) {
            canvas_.push_clip(*tree_.nodes[to_push.back()].clip, tree_.worlds[to_push.back()]);
        }
        clip_ = wanted;
    }

    Impl& tree_;
    Canvas& canvas_;
    TreeWork& work_;
    std::uint32_t clip_ = none;  // The innermost that this walk has pushed on that surface.
};

TreeWork Tree::draw(Canvas& canvas) {
    TreeWork work;
    impl_->update(work);
    Impl::Walk(*impl_, canvas, work).run();
    return work;
}

}  // namespace drawq::sprite
