// The last stage of a draw: giving the steps to the canvas.
#include <string>

#include "drawq/config.h"
#include "sprite/tree/impl.hpp"
#include "sprite/tree/sortable.hpp"

namespace drawq::sprite {
namespace {

/// Global Z can make every step leave and enter hundreds of clips, and each that is not upright costs draws.
constexpr std::uint64_t turned_clips_for_any_tree = 65'536;
constexpr std::uint64_t turned_clips_for_each_step = 4;

constexpr Transform no_change;

bool keeps_upright(const Transform& transform) {
    return (transform.x_axis.y == 0 && transform.y_axis.x == 0) ||
           (transform.x_axis.x == 0 && transform.y_axis.y == 0);
}

struct ContentDrawer {
    Canvas& canvas;
    const Transform& transform;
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
    void operator()(const Paragraph& paragraph) const { canvas.draw_text(paragraph, transform, style); }
    void operator()(const Drawing& drawing) const {
        if (!drawing.draw) return canvas.fail({Error::invalid_argument, "a node's drawing has no function"});
        const Transform camera = canvas.camera();
        canvas.set_camera(camera * transform);
        drawing.draw(canvas, style);
        canvas.set_camera(camera);
    }
    void operator()(const QuadBatch* batch) const {
        if (batch == nullptr) return canvas.fail({Error::invalid_argument, "a node's batch is null"});
        canvas.draw(*batch, transform, style);
    }
};

}  // namespace

/// One pass over the steps. It changes nothing that the next draw relies on, so anything in it may throw.
class Tree::Impl::Player {
public:
    Player(Impl& tree, Canvas& canvas)
        : tree_(tree),
          canvas_(canvas),
          turned_clips_left_(turned_clips_for_any_tree + turned_clips_for_each_step * tree.steps.size()) {}

    void play() {
        tree_.stack.clear();
        const std::span<const Step> all = tree_.steps;
        for (std::size_t i = 0; i < all.size(); ++i) {
            constexpr std::size_t lead = 8;
            if (i + lead < all.size()) tree_.nodes.prefetch(all[i + lead].node);
            const Step& step = all[i];
            const Node& node = tree_.nodes[step.node];
            const Sprite* sprite = std::get_if<Sprite>(&node.content);
            const bool is_plain = step.kind == Step::Kind::leaf && step.clip == clip_ && !node.clip &&
                                  !node.surface && tree::is_same(tree_.branches[step.home].opacity, 1.0F) &&
                                  tree::is_same(node.opacity, 1.0F);
            if (sprite != nullptr && is_plain) [[likely]] {
                Transform world;
                place_content(step, node, world);
                canvas_.draw(*sprite, world, node.style);
            } else {
                play_any(step, node);
            }
        }
        switch_clip(none);
    }

private:
    [[nodiscard]] Transform place(std::uint32_t home, const Node& node) const {
        return tree_.branches[home].space * local_transform(node);
    }

    /// It fills in `world` where it lies, because a copy that was loaded in other pieces than it was stored
    /// in would stall the processor.
    DRAWQ_ALWAYS_INLINE void place_content(const Step& step, const Node& node, Transform& world) const {
        if (tree::is_same(node.rotation, 0.0F) && tree::is_same(node.scale, {1, 1})) {
            const Transform& space = tree_.branches[step.home].space;
            world = {space.x_axis, space.y_axis, space * node.position};
        } else {
            world = place(step.home, node);
        }
        if (!tree::is_same(node.content_transform, no_change)) world = world * node.content_transform;
    }

    DRAWQ_NEVER_INLINE void play_any(const Step& step, const Node& node) {
        switch (step.kind) {
            case Step::Kind::leaf:
                begin_group(node);
                end_group();
                return draw_content(step, node);
            case Step::Kind::own_content: return draw_content(step, node);
            case Step::Kind::begin_group: return begin_group(node);
            case Step::Kind::end_group:
                if (end_group()) draw_content(step, node);
        }
    }

    void begin_group(const Node& node) {
        tree_.stack.push_back(node.surface ? clip_ : no_surface);
        if (!node.surface) return;
        canvas_.push_surface(*node.surface);
        clip_ = none;
    }

    /// Gives whether the group had a surface.
    bool end_group() {
        const std::uint32_t outer_clip = tree_.stack.back();
        tree_.stack.pop_back();
        if (outer_clip == no_surface) return false;
        canvas_.pop_surface();
        clip_ = outer_clip;
        return true;
    }

    void draw_content(const Step& step, const Node& node) {
        if (std::holds_alternative<std::monostate>(node.content) || is_refused_) return;
        if (is_text_out_of_view(step, node)) return canvas_.count_culled(1);
        switch_clip(step.clip);
        const bool has_own_clip = step.kind == Step::Kind::leaf && node.clip;
        if (has_own_clip) push_clip(step.home, node);
        Transform world;
        place_content(step, node, world);
        Style style = node.style;
        const float opacity = tree_.branches[step.home].opacity * tree::opacity_of(node);
        style.color.a = static_cast<std::uint8_t>(std::lround(static_cast<float>(style.color.a) * opacity));
        std::visit(ContentDrawer{canvas_, world, style}, node.content);
        if (has_own_clip) canvas_.pop_clip();
    }

    /// The canvas would cull a text only glyph by glyph.
    bool is_text_out_of_view(const Step& step, const Node& node) {
        if (!std::holds_alternative<Text>(node.content)) return false;
        const Bounds extent = tree::placed(tree::placed(tree_.contents.extent(node), node.content_transform),
                                           local_transform(node));
        return tree::is_nowhere(extent) || tree_.branches[step.home].view.misses(extent);
    }

    /// Pops to the innermost clip that the two have in common, and pushes the rest.
    void switch_clip(std::uint32_t wanted) {
        const std::vector<Clip>& chain = tree_.clips;
        const auto depth = [&](std::uint32_t clip) { return clip == none ? 0 : chain[clip].depth; };
        std::vector<std::uint32_t>& to_push = tree_.numbers;
        to_push.clear();
        for (std::uint32_t shared = wanted; shared != clip_;) {
            if (depth(shared) > depth(clip_)) {
                to_push.push_back(shared);
                shared = chain[shared].outer;
            } else {
                canvas_.pop_clip();
                clip_ = chain[clip_].outer;
            }
        }
        for (; !to_push.empty(); to_push.pop_back()) {
            const Clip& clip = chain[to_push.back()];
            push_clip(clip.home, tree_.nodes[clip.node]);
        }
        clip_ = wanted;
    }

    void push_clip(std::uint32_t home, const Node& node) {
        const Transform world = place(home, node);
        canvas_.push_clip(node.clip.value_or(Box{}), world);
        if (is_refused_ || keeps_upright(canvas_.camera() * world) || turned_clips_left_-- != 0) return;
        is_refused_ = true;
        canvas_.fail(
            {Error::limit_exceeded, "global Z makes the tree enter clips that are not upright more than " +
                                        std::to_string(turned_clips_for_any_tree) + " times plus " +
                                        std::to_string(turned_clips_for_each_step) +
                                        " for each node in view; set `group` on the nodes that clip"});
    }

    /// For each open group, `Impl::stack` holds the clip of the surface that it left, or this.
    static constexpr std::uint32_t no_surface = none - 1;

    Impl& tree_;
    Canvas& canvas_;
    std::uint32_t clip_ = none;  // The innermost that was pushed on the current surface.
    std::uint64_t turned_clips_left_;
    bool is_refused_ = false;
};

TreeWork Tree::draw(Canvas& canvas) {
    Impl& self = *impl_;
    TreeWork work;
    bool has_changed = self.settle(work);
    if (!tree::is_same(self.camera, canvas.camera()) || self.visible != canvas.visible()) {
        self.camera = canvas.camera();
        self.visible = canvas.visible();
        self.needs_culling = has_changed = true;
    }
    if (self.needs_culling) self.cull(work);
    if (self.needs_flattening) {
        self.flatten();
        work.flattened = has_changed;  // Otherwise only nodes that came to rest out of view have left.
    }
    canvas.count_culled(self.culled);
    Impl::Player(self, canvas).play();
    return work;
}

}  // namespace drawq::sprite
