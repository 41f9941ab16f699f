// A tree against its rules written the plain way, through random changes and cameras.
#include <algorithm>
#include <limits>
#include <map>
#include <tuple>

#include "sprite/benches.hpp"

namespace drawq::sprite {
namespace {

/// Recursive, with no culling and nothing kept from one frame to the next.
class PlainTree {
public:
    struct Entry {
        NodeId id{};
        Node node{};
        int parent = -1;
        int arrival = 0;
        bool removed = false;
    };

    Entry& operator[](int index) { return entries.at(static_cast<std::size_t>(index)); }
    [[nodiscard]] int count() const { return static_cast<int>(entries.size()); }
    bool is_within(int index, int top) {
        return index == top || (index > 0 && is_within((*this)[index].parent, top));
    }
    bool is_live(int index) {
        return index <= 0 || (!(*this)[index].removed && is_live((*this)[index].parent));
    }

    void draw(Canvas& canvas) {
        children_.assign(entries.size(), {});
        for (int i = 1; i < count(); ++i) {
            const Entry& child = (*this)[i];
            if (child.removed) continue;
            const float y = (*this)[child.parent].node.y_sort ? child.node.position.y : 0;
            children_.at(static_cast<std::size_t>(child.parent))
                .emplace(Rank{number(child.node.z), number(y), child.arrival}, i);
        }
        Queue queue;
        visit(canvas, 0, {}, {}, queue);
        play(queue);
    }

    std::vector<Entry> entries{1};

private:
    using Rank = std::tuple<double, double, int>;
    using Queue = std::multimap<double, std::function<void()>>;  // Equal keys keep their order.
    using Clips = std::vector<std::pair<Box, Transform>>;

    static double number(double value) { return std::isnan(value) ? 0 : value; }
    static void play(const Queue& queue) {
        for (const auto& [z, action] : queue) action();
    }

    static void draw_content(Canvas& canvas, const Node& node, const Transform& world, const Clips& clips) {
        const Transform place = world * node.content_transform;
        for (const auto& [box, transform] : clips) canvas.push_clip(box, transform);
        if (const auto* sprite = std::get_if<Sprite>(&node.content)) canvas.draw(*sprite, place, node.style);
        if (const auto* text = std::get_if<Text>(&node.content)) {
            canvas.draw_text(*text->font, text->text, place, node.style);
        }
        if (const auto* mesh = std::get_if<Triangles>(&node.content)) {
            canvas.draw_triangles(mesh->sprite, mesh->vertices, {}, place, node.style);
        }
        for (std::size_t i = 0; i < clips.size(); ++i) canvas.pop_clip();
    }

    void visit(Canvas& canvas, int index, const Transform& space, Clips clips, Queue& outer) {
        const Node& node = (*this)[index].node;
        if (!node.visible) return;
        const Transform world = space * (translate(node.position.x, node.position.y) * rotate(node.rotation) *
                                         scale(node.scale.x, node.scale.y));
        if (node.clip) clips.emplace_back(*node.clip, world);
        const auto content = [&canvas, &node, world, clips] { draw_content(canvas, node, world, clips); };

        Queue inner;
        Queue& queue = node.group || node.surface ? inner : outer;
        const auto visit_children = [&](bool below_zero) {
            for (const auto& [rank, child] : children_.at(static_cast<std::size_t>(index))) {
                if ((std::get<0>(rank) < 0) != below_zero) continue;
                visit(canvas, child, node.surface ? Transform{} : world, node.surface ? Clips{} : clips,
                      queue);
            }
        };
        visit_children(true);
        if (!node.surface) queue.emplace(node.group ? 0 : number(node.global_z), content);
        visit_children(false);
        if (node.surface) {
            outer.emplace(number(node.global_z), [&canvas, &node, inner, content] {
                canvas.push_surface(*node.surface);
                play(inner);
                canvas.pop_surface();
                content();
            });
        } else if (node.group) {
            outer.emplace(number(node.global_z), [inner] { play(inner); });
        }
    }

    std::vector<std::map<Rank, int>> children_;
};

class RandomTree : public PaperTest {
protected:
    using Picture = std::vector<std::tuple<Texture, Target, Vec2, Vec2, Vec2, Vec2>>;

    /// Stencil masks are left out, since the plain tree enters each clip anew for every node.
    Picture picture_of(const std::function<void()>& draw) {
        run([&] {
            canvas.set_camera(camera);
            draw();
        });
        Picture picture;
        for (const Notebook::Quad& quad : notebook.quads) {
            if (quad.texture == Texture{white_number}) continue;
            // An effect that moves vertices is given even those that are not finite.
            const auto corner = [&](std::size_t i) {
                const Vec2 point = quad.corners.at(i).position;
                return std::isfinite(point.x + point.y) ? point : Vec2{};
            };
            // The core may drop a scissor that cuts nothing, so only what is left of the quad counts.
            const auto left_of = [&](float Vec2::* axis, std::int32_t start, std::int32_t length) {
                const auto [low, high] =
                    std::minmax({corner(0).*axis, corner(1).*axis, corner(2).*axis, corner(3).*axis});
                const auto cut = [&](float edge) {
                    return std::clamp(edge, static_cast<float>(start), static_cast<float>(start + length));
                };
                return Vec2{cut(low), cut(high)};
            };
            const Rect& scissor = quad.scissor;
            picture.emplace_back(quad.texture, quad.target, corner(0), corner(3),
                                 left_of(&Vec2::x, scissor.x, scissor.width),
                                 left_of(&Vec2::y, scissor.y, scissor.height));
        }
        return picture;
    }

    float odd_or(float usual) {
        constexpr float infinity = std::numeric_limits<float>::infinity();
        constexpr float nan = std::numeric_limits<float>::quiet_NaN();
        constexpr std::array odd{0.0F, -0.0F, 1e-20F, 1e4F, -1e8F, 1e8F, 3e38F, infinity, nan};
        return dice.one_in(40) ? dice.pick(odd) : usual;
    }
    float whole(int least, int most) { return static_cast<float>(least + dice.below(most - least + 1)); }
    Vec2 place() { return {odd_or(dice.between(-700, 900)), odd_or(whole(-10, 14) * 50)}; }

    Content content(int number) {
        Sprite sprite = numbered(number, 1 + dice.below(200), 1 + dice.below(200));
        if (dice.one_in(8)) return Text{&font, dice.one_in(2) ? "aba\nb" : "bbbbaaaa"};
        if (dice.one_in(8)) return Triangles{sprite, {{place()}, {place()}, {place()}}};
        if (dice.one_in(8)) return {};
        if (dice.one_in(2)) {
            sprite.frame = {
                sprite.frame.area, dice.one_in(2), {400, 250}, {150, 20}, {dice.between(0, 1), 1}};
        }
        return sprite;
    }

    void change(Node& node, int number) {
        switch (dice.below(16)) {
            case 0: node.z = odd_or(whole(-1, 1)); break;
            case 1: node.global_z = odd_or(whole(-1, 1)); break;
            case 2: node.y_sort = !node.y_sort; break;
            case 3: node.visible = !dice.one_in(4); break;
            case 4: node.group = !node.group; break;
            case 5:
                node.clip = node.clip ? std::nullopt : std::optional(Box{-90, -90, odd_or(600), 500});
                break;
            case 6: node.rotation = odd_or(whole(-12, 12) * 15); break;
            case 7: node.scale = {odd_or(dice.between(-2, 2)), odd_or(dice.between(0.3F, 2))}; break;
            case 8: node.content = content(number); break;
            case 9: node.content_transform = translate(whole(-300, 300), 0) * rotate(whole(0, 90)); break;
            case 10: node.style.flip = {dice.one_in(2), dice.one_in(2), dice.one_in(2)}; break;
            case 11: node.style.effect = dice.one_in(2) ? &effect : nullptr; break;
            case 12:
                node.surface.reset();
                if (dice.one_in(3))
                    node.surface = {.target = static_cast<Target>(number + 1), .size = {500, 300}};
                break;
            default: node.position = place();
        }
    }

    void change_something(int step, bool is_flat) {
        const int one = dice.below(plain.count());
        const int other = is_flat ? dice.below(std::min(plain.count(), 2)) : dice.below(plain.count());
        if (!plain.is_live(one) || !plain.is_live(other)) return;
        if (dice.one_in(4)) {
            const Node node{.content = content(plain.count()), .position = place()};
            plain.entries.push_back({must(tree.add(node, plain[other].id)), node, other, step});
        } else if (dice.one_in(40) && one > 1) {
            ASSERT_OK(tree.remove(plain[one].id));
            plain[one].removed = true;
        } else if (dice.one_in(10)) {
            const bool is_cycle = plain.is_within(other, one);
            ASSERT_EQ(tree.set_parent(plain[one].id, plain[other].id).ok(), !is_cycle);
            if (is_cycle) return;
            plain[one].parent = other;
            plain[one].arrival = step;
        } else {
            Node& node = *tree.edit(plain[one].id);
            const double z = std::isnan(node.z) ? 0 : node.z;
            change(node, one + 1);
            if ((std::isnan(node.z) ? 0 : node.z) != z) plain[one].arrival = step;
            plain[one].node = node;
        }
    }

    Dice dice{0};
    Tree tree;
    PlainTree plain;
    Transform camera;
    Effect effect;
    Font font{.line_height = 60,
              .glyphs = {{U'a', {0, 0, 40, 50}, {-30, -20}, 45, 0}, {U'b', {0, 0, 70, 90}, {5, 5}, 20, 0}},
              .kerning = {{U'b', U'b', -70}},
              .pages = {Texture{7777}}};
};

TEST_F(RandomTree, DrawsWhatThePlainRulesDraw) {
    std::size_t compared = 0;
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        tree = Tree();
        plain = {};
        dice = Dice(seed);
        int step = 0;
        for (int round = 0; round < 70; ++round) {
            const int changes = dice.one_in(12) ? 200 : dice.below(6);
            for (int i = 0; i < changes; ++i) change_something(++step, seed % 3 == 0);
            if (dice.one_in(2)) {
                const float degrees = dice.one_in(2) ? 0 : dice.between(0, 360);
                camera = look_at(place(), size, odd_or(dice.between(0.3F, 3)), degrees);
            }
            if (dice.one_in(20)) effect.moves_vertices = !effect.moves_vertices;
            if (dice.one_in(20)) font.glyphs[0].advance = whole(-100, 300);

            const Picture wanted = picture_of([&] { plain.draw(canvas); });
            // Enough draws in a row let every node come to rest.
            for (int draws = dice.one_in(10) ? 10 : 1; draws > 0; --draws) {
                ASSERT_TRUE(picture_of([&] { tree.draw(canvas); }) == wanted)
                    << "seed " << seed << ", round " << round;
            }
            compared += wanted.size();
        }
    }
    EXPECT_GT(compared, 20'000U);
}

}  // namespace
}  // namespace drawq::sprite
