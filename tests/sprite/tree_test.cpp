#include <algorithm>
#include <limits>

#include "sprite/benches.hpp"

namespace drawq::sprite {
namespace {

class TreeOnPaper : public PaperTest {
protected:
    NodeId add(int number, Node node = {}, NodeId parent = {}) {
        node.content = numbered(number);
        return must(tree.add(std::move(node), parent));
    }
    std::vector<int> order() {
        run([&] { work = tree.draw(canvas); });
        return drawn();
    }

    Tree tree;
    TreeWork work;
};

TEST_F(TreeOnPaper, ChildrenBelowZeroPrecedeTheirParent) {
    const NodeId parent = add(1);
    add(2, {.z = 1}, parent);
    add(3, {.z = -1}, parent);
    add(4, {}, parent);
    add(5, {.z = -2}, parent);
    add(6, {}, add(7, {.visible = false}, parent));
    EXPECT_EQ(order(), (std::vector{5, 3, 1, 4, 2}));
}

TEST_F(TreeOnPaper, OnlyAChangeOfZRenewsArrival) {
    const NodeId first = add(1);
    const NodeId second = add(2);
    add(3);
    tree.edit(first)->z = 5;
    tree.edit(first)->z = 0;
    tree.edit(second)->z = 0;
    EXPECT_EQ(order(), (std::vector{2, 3, 1}));
}

TEST_F(TreeOnPaper, GlobalZIsStableAndNotInherited) {
    std::vector<int> above;
    std::vector<int> wanted;
    for (int i = 1; i <= 100; ++i) {
        add(1000 + i, {}, add(i, {.global_z = 1}));
        above.push_back(i);
        wanted.push_back(1000 + i);
    }
    add(500, {.z = std::numeric_limits<double>::quiet_NaN(),
              .global_z = std::numeric_limits<double>::quiet_NaN()});
    wanted.push_back(500);
    wanted.insert(wanted.end(), above.begin(), above.end());
    EXPECT_EQ(order(), wanted);
}

TEST_F(TreeOnPaper, AllFourKindsOfCommandKeepTheirPlaces) {
    QuadBatch batch(Texture{2});
    batch.add(numbered(2).frame, {});
    const NodeId group = add(4, {.global_z = 1, .group = true});
    add(5, {.global_z = 100}, group);
    add(3, {.global_z = -100}, group);
    add(6, {.global_z = 2});
    must(tree.add({.content = &batch}));
    must(tree.add({.content = Callback([] {})}));
    must(tree.add({.content = Triangles{numbered(1), {{{0, 0}}, {{9, 0}}, {{0, 9}}}}, .global_z = -1}));
    ASSERT_EQ(order(), (std::vector{1, 2, 3, 4, 5, 6}));
    EXPECT_EQ(notebook.quads[1].callbacks_before, 0U);
    EXPECT_EQ(notebook.quads[2].callbacks_before, 1U);
}

TEST_F(TreeOnPaper, ChildrenOfASurfaceAreDrawnOnItFirst) {
    const NodeId outer = add(1, {.clip = Box{0, 0, 150, 150}});
    const NodeId texture =
        add(2, {.position = {100, 100}, .surface = Surface{.target = Target{9}, .size = {64, 64}}}, outer);
    const NodeId inner = add(3, {.position = {4, 5}, .clip = Box{0, 0, 2, 2}}, texture);
    ASSERT_EQ(order(), (std::vector{3, 1, 2}));
    EXPECT_EQ(notebook.quads[0].target, Target{9});
    EXPECT_EQ(notebook.quads[0].scissor, (Rect{4, 5, 2, 2}));
    EXPECT_EQ(notebook.quads[2].corners[0].position, (Vec2{100, 100}));
    EXPECT_EQ(notebook.quads[2].scissor, (Rect{0, 0, 150, 150}));
    EXPECT_EQ(must(tree.world_transform(inner)), translate(4, 5));
}

TEST_F(TreeOnPaper, RedoesOnlyWhatIsDirty) {
    const NodeId branch = add(1);
    const NodeId leaf = add(2, {}, branch);
    add(3, {}, branch);
    add(4, {.position = {-50, 0}});
    order();
    EXPECT_EQ(order(), (std::vector{1, 2, 3}));
    EXPECT_EQ(work, TreeWork{});
    EXPECT_EQ(frame.stats().culled, 1U);

    tree.edit(leaf)->position.x = 1;
    tree.edit(branch)->rotation = -5;
    order();
    EXPECT_EQ(work, (TreeWork{.transforms = 3, .cull_tests = 3}));

    tree.edit(leaf)->z = 1;
    order();
    EXPECT_EQ(work, (TreeWork{.sibling_sorts = 1, .cull_tests = 1, .flattened = true}));

    run([&] {
        canvas.set_camera(translate(50, 0));
        work = tree.draw(canvas);
    });
    EXPECT_EQ(drawn(), (std::vector{1, 3, 2, 4}));
    EXPECT_EQ(work, TreeWork{.cull_tests = 4});
}

TEST_F(TreeOnPaper, ADeepTreeNeedsNoStack) {
    const NodeId top = add(1, {.clip = Box{0, 0, 50, 50}});
    NodeId bottom = top;
    for (int i = 0; i < 100'000; ++i) bottom = must(tree.add({.group = i % 2 == 0}, bottom));
    add(2, {}, bottom);
    EXPECT_EQ(order(), (std::vector{1, 2}));
    EXPECT_OK(tree.remove(top));
    EXPECT_EQ(tree.find(bottom), nullptr);
}

TEST_F(TreeOnPaper, RefusesStaleIdsAndCycles) {
    const NodeId parent = add(1);
    const NodeId child = add(2, {}, parent);
    EXPECT_EQ(tree.set_parent(parent, child).error(), Error::invalid_argument);
    EXPECT_EQ(tree.set_parent({}, child).error(), Error::invalid_argument);
    EXPECT_EQ(tree.remove({}).error(), Error::invalid_argument);
    EXPECT_OK(tree.remove(parent));
    add(3);
    add(4);
    EXPECT_EQ(tree.edit(child), nullptr);
    EXPECT_EQ(tree.remove(parent).error(), Error::stale_handle);
    EXPECT_EQ(tree.set_parent(child, {}).error(), Error::stale_handle);
    EXPECT_EQ(tree.add({}, child).status().error(), Error::stale_handle);
    EXPECT_EQ(tree.world_transform({77, 0}).status().error(), Error::stale_handle);
    EXPECT_EQ(order(), (std::vector{3, 4}));

    must(tree.add({.content = Text{}}));
    EXPECT_EQ(attempt([&] { tree.draw(canvas); }).error(), Error::invalid_argument);
}

/// The rules written the plain way: recursive, with nothing kept from one frame to the next.
class PlainTree {
public:
    struct Entry {
        NodeId id;
        Node node;
        int parent = -1;
        int arrival = 0;
        bool removed = false;
    };
    struct Drawn {
        int number;
        Vec2 corner;
        Rect scissor;
        bool operator==(const Drawn&) const = default;
    };

    Entry& operator[](int index) { return entries.at(static_cast<std::size_t>(index)); }
    [[nodiscard]] int count() const { return static_cast<int>(entries.size()); }
    bool is_within(int index, int top) {
        return index == top || (index > 0 && is_within((*this)[index].parent, top));
    }
    bool is_live(int index) {
        return index <= 0 || (!(*this)[index].removed && is_live((*this)[index].parent));
    }

    std::vector<Drawn> draw(Size size) {
        Queue queue;
        visit(0, {}, {0, 0, size.width, size.height}, queue);
        return flattened(queue);
    }

    std::vector<Entry> entries{1};

private:
    using Queue = std::multimap<double, std::vector<Drawn>>;  // Equal keys keep their order.

    static std::vector<Drawn> flattened(const Queue& queue) {
        std::vector<Drawn> all;
        for (const auto& [z, part] : queue) all.insert(all.end(), part.begin(), part.end());
        return all;
    }

    static Rect cut(const Rect& rect, Vec2 corner, int side) {
        const int x = std::max(rect.x, static_cast<int>(corner.x));
        const int y = std::max(rect.y, static_cast<int>(corner.y));
        return {x, y, std::min(rect.x + rect.width, static_cast<int>(corner.x) + side) - x,
                std::min(rect.y + rect.height, static_cast<int>(corner.y) + side) - y};
    }

    void visit(int index, Vec2 origin, Rect scissor, Queue& outer) {
        const Node& node = (*this)[index].node;
        if (!node.visible) return;
        origin = {origin.x + node.position.x, origin.y + node.position.y};
        if (node.clip) scissor = cut(scissor, origin, static_cast<int>(node.clip->width));

        std::map<std::tuple<double, float, int>, int> children;
        for (int i = 1; i < count(); ++i) {
            const Entry& child = (*this)[i];
            if (child.parent != index || child.removed) continue;
            children[{child.node.z, node.y_sort ? child.node.position.y : 0, child.arrival}] = i;
        }
        Queue inner;
        Queue& queue = node.group ? inner : outer;
        for (const auto& [rank, child] : children) {
            if (std::get<0>(rank) < 0) visit(child, origin, scissor, queue);
        }
        const Rect seen = cut(scissor, origin, 10);
        if (node.content.index() != 0 && seen.width > 0 && seen.height > 0) {
            queue.insert({node.group ? 0 : node.global_z, {{index, origin, scissor}}});
        }
        for (const auto& [rank, child] : children) {
            if (std::get<0>(rank) >= 0) visit(child, origin, scissor, queue);
        }
        if (node.group) outer.insert({node.global_z, flattened(inner)});
    }
};

void change_at_random(Node& node, Dice& dice) {
    switch (dice.below(8)) {
        case 0: node.z = dice.below(3) - 1; break;
        case 1: node.global_z = dice.below(3) - 1; break;
        case 2: node.y_sort = !node.y_sort; break;
        case 3: node.visible = !dice.one_in(4); break;
        case 4: node.group = !node.group; break;
        case 5: node.clip = node.clip ? std::nullopt : std::optional(Box{0, 0, 40, 40}); break;
        default:
            node.position = {static_cast<float>(dice.below(30) - 8),
                             static_cast<float>(dice.below(5) * 6 - 6)};
    }
}

TEST_F(TreeOnPaper, AgreesWithThePlainRulesThroughRandomChanges) {
    std::size_t compared = 0;
    for (std::uint32_t seed = 0; seed < 20; ++seed) {
        tree = Tree();
        PlainTree plain;
        Dice dice(seed);
        for (int step = 1; step < 400; ++step) {
            const int one = dice.below(plain.count());
            const int other = dice.below(plain.count());
            if (!plain.is_live(one) || !plain.is_live(other)) continue;
            if (one == 0 || dice.one_in(6)) {
                plain.entries.push_back({add(plain.count(), {}, plain[one].id), {numbered(1)}, one, step});
            } else if (dice.one_in(60)) {
                ASSERT_OK(tree.remove(plain[one].id));
                plain[one].removed = true;
            } else if (dice.one_in(10) && !plain.is_within(other, one)) {
                ASSERT_OK(tree.set_parent(plain[one].id, plain[other].id));
                plain[one].parent = other;
                plain[one].arrival = step;
            } else {
                Node& node = *tree.edit(plain[one].id);
                change_at_random(node, dice);
                if (node.z != plain[one].node.z) plain[one].arrival = step;
                plain[one].node = node;
            }
            if (!dice.one_in(3)) continue;

            order();
            std::vector<PlainTree::Drawn> got;
            got.reserve(notebook.quads.size());
            for (const Notebook::Quad& quad : notebook.quads) {
                got.push_back({static_cast<int>(quad.texture), quad.corners[0].position, quad.scissor});
            }
            ASSERT_TRUE(got == plain.draw(size)) << "seed " << seed << ", step " << step;
            compared += got.size();
        }
    }
    EXPECT_GT(compared, 10'000U);
}

}  // namespace
}  // namespace drawq::sprite
