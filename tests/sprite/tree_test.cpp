#include <algorithm>
#include <limits>
#include <stdexcept>

#include "core/allocations.hpp"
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
        run([&] {
            canvas.set_camera(camera);
            work = tree.draw(canvas);
        });
        return drawn();
    }
    void let_rest() {
        for (int i = 0; i < 9; ++i) order();
    }
    /// Squares of 10 pixels, 100 apart, numbered from 1 row by row.
    void add_grid(int side, NodeId parent = {}) {
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                add(1 + y * side + x,
                    {.position = {static_cast<float>(100 * x), static_cast<float>(100 * y)}}, parent);
            }
        }
    }

    Tree tree;
    TreeWork work;
    Transform camera;
};

TEST_F(TreeOnPaper, OpacityMultipliesAllBelow) {
    const NodeId parent = add(1, {.opacity = 0.5F});
    add(2, {.style = {.color = {.a = 200}}, .opacity = 0.5F}, parent);
    add(3, {}, add(4, {}, parent));
    const auto alphas = [&] {
        order();
        std::vector<int> levels;
        levels.reserve(notebook.quads.size());
        for (const Notebook::Quad& quad : notebook.quads) levels.push_back(quad.corners[0].color.a);
        return levels;
    };
    EXPECT_EQ(alphas(), (std::vector{128, 50, 128, 128}));
    let_rest();
    tree.edit(parent)->opacity = 7;
    EXPECT_EQ(alphas(), (std::vector{255, 100, 255, 255}));
}

TEST_F(TreeOnPaper, ChildrenThatJoinAreSortedAmongTheirParentsSiblings) {
    tree.edit({})->y_sort = true;
    const NodeId squad = add(1, {.position = {0, 10}, .scale = {1, 2}, .joins_y_sort = true});
    add(2, {.position = {0, 20}}, squad);
    const NodeId pair = add(3, {.position = {0, 5}, .clip = Box{0, 0, 5, 90}, .joins_y_sort = true}, squad);
    const NodeId last = add(4, {.position = {0, 10}}, pair);
    add(6, {.position = {0, 100}}, add(5, {.position = {0, 30}}));
    EXPECT_EQ(order(), (std::vector{1, 3, 5, 6, 4, 2}));
    EXPECT_EQ(notebook.quads[4].scissor, (Rect{0, 20, 5, 180}));
    let_rest();
    tree.edit(last)->position.y = 1;
    EXPECT_EQ(order(), (std::vector{1, 3, 4, 5, 6, 2}));
    let_rest();
    tree.edit(squad)->position.y = 25;
    EXPECT_EQ(order(), (std::vector{1, 5, 6, 3, 4, 2}));
    tree.edit(squad)->group = true;
    EXPECT_EQ(order(), (std::vector{1, 2, 3, 4, 5, 6}));
}

TEST_F(TreeOnPaper, ADrawingRunsInItsNodesSpaceWhileItIsInView) {
    int runs = 0;
    const auto draw = [&](Canvas& on, const Style& style) {
        ++runs;
        on.draw(numbered(1), translate(1, 2), style);
    };
    must(tree.add({.content = Drawing{draw, Box{1, 2, 10, 10}}, .position = {30, 40}, .opacity = 0.2F}));
    let_rest();
    EXPECT_EQ(notebook.quads.at(0).corners[0].position, (Vec2{31, 42}));
    EXPECT_EQ(notebook.quads.at(0).corners[0].color.a, 51);
    camera = translate(-500, 0);
    runs = 0;
    order();
    EXPECT_EQ(runs, 0);
}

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
    const NodeId outer = add(1, {.clip = Box{0, 0, 101, 101}});
    const NodeId texture =
        add(2, {.position = {100, 100}, .surface = Surface{.target = Target{9}, .size = {64, 64}}}, outer);
    const NodeId inner = add(3, {.position = {4, 5}, .clip = Box{0, 0, 2, 2}}, texture);
    ASSERT_EQ(order(), (std::vector{3, 1, 2}));
    EXPECT_EQ(notebook.quads[0].target, Target{9});
    EXPECT_EQ(notebook.quads[0].scissor, (Rect{4, 5, 2, 2}));
    EXPECT_EQ(notebook.quads[2].corners[0].position, (Vec2{100, 100}));
    EXPECT_EQ(notebook.quads[2].scissor, (Rect{0, 0, 101, 101}));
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
    order();
    EXPECT_EQ(work, TreeWork{.transforms = 1});

    tree.edit(branch)->rotation = -5;
    order();
    EXPECT_EQ(work, (TreeWork{.transforms = 1, .cull_tests = 1}));

    tree.edit(leaf)->z = 1;
    order();
    EXPECT_EQ(work, (TreeWork{.transforms = 1, .sibling_sorts = 1, .flattened = true}));

    camera = translate(50, 0);
    EXPECT_EQ(order(), (std::vector{1, 3, 2, 4}));
    EXPECT_EQ(work, (TreeWork{.sibling_sorts = 1, .cull_tests = 2, .flattened = true}));

    tree.edit(leaf)->position.x = -500;
    order();
    for (int i = 0; i < 12; ++i) {
        EXPECT_EQ(order(), (std::vector{1, 3, 4}));
        EXPECT_EQ(work, TreeWork{});
        EXPECT_EQ(frame.stats().culled, 1U);
    }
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

TEST_F(TreeOnPaper, AStaleIdNeverMatchesAgain) {
    const NodeId first = add(1);
    NodeId last = first;
    for (int i = 0; i < 70'000; ++i) {
        ASSERT_OK(tree.remove(last));
        last = add(1);
        ASSERT_EQ(tree.find(first), nullptr);
    }
}

TEST_F(TreeOnPaper, ChangesThroughAllHeldPointersCount) {
    const NodeId first = add(1, {.position = {-50, 0}});
    const NodeId second = add(2, {.position = {-50, 0}});
    order();
    Node* const one = tree.edit(first);
    Node* const other = tree.edit(second);
    for (int i = 0; i < 1000; ++i) must(tree.add({}));
    one->position = {20, 30};
    other->position = {40, 50};
    one->z = 1;
    ASSERT_EQ(order(), (std::vector{2, 1}));
    EXPECT_EQ(notebook.quads[0].corners[0].position, (Vec2{40, 50}));
    EXPECT_EQ(notebook.quads[1].corners[0].position, (Vec2{20, 30}));
    EXPECT_EQ(tree.find(first), one);
}

TEST_F(TreeOnPaper, ANewZArrivesWhenItsNodeWasEdited) {
    const NodeId first = add(1);
    const NodeId second = add(2);
    Node* const edited_first = tree.edit(second);
    add(3, {.z = 1});
    tree.edit(first)->z = 1;
    edited_first->z = 1;
    EXPECT_EQ(order(), (std::vector{2, 3, 1}));
}

#ifdef __cpp_exceptions
/// A callback is copied when it is drawn, so this one throws from the middle of `Tree::draw`.
struct ThrowsWhenCopied {
    explicit ThrowsWhenCopied(const bool& flag) : throws(&flag) {}
    ThrowsWhenCopied(const ThrowsWhenCopied& other) : throws(other.throws) {
        if (*throws) throw std::runtime_error("copied");
    }
    void operator()() const {}
    const bool* throws;
};

TEST_F(TreeOnPaper, TheDrawAfterAnExceptionIsRight) {
    bool throws = false;
    add(1);
    const NodeId group = add(2, {.clip = Box{0, 0, 50, 50}, .group = true});
    must(tree.add({.content = Callback(ThrowsWhenCopied(throws))}, group));
    add(3, {}, group);
    throws = true;
    run([&] { EXPECT_THROW(tree.draw(canvas), std::runtime_error); });
    throws = false;
    EXPECT_EQ(order(), (std::vector{1, 2, 3}));
}
#endif

TEST_F(TreeOnPaper, StillNodesOutOfViewAreNotLookedAt) {
    const NodeId map = must(tree.add({.y_sort = true}));
    add_grid(200, map);
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    for (const float distant : {1e30F, -1e30F, nan}) add(1, {.position = {distant, distant}}, map);
    add(50'001, {.position = {-1e6F, -1e6F}, .scale = {1e6F, 1e6F}}, map);
    const NodeId walker = add(50'002, {}, map);
    const auto expect_little_work = [&] {
        const std::size_t seen = order().size();
        EXPECT_LT(work.cull_tests, 500U);
        EXPECT_LE(work.transforms, 2U);
        EXPECT_GE(seen, 8U);
        EXPECT_EQ(frame.stats().submitted + frame.stats().culled, 40'005U);
    };
    order();
    for (const float t : {0.0F, 1.0F, 2.0F, 3.0F}) {
        camera = look_at({4000 * t, 5000 * t}, size, 1 + t / 4, 30 * t);
        expect_little_work();
        tree.edit(map)->position = {-70 * t, -1};
        expect_little_work();
        tree.edit(walker)->position.y += 150;
        expect_little_work();
        EXPECT_EQ(work.cull_tests, 0U);
        add(50'003, {.position = {-9000, 0}, .visible = false}, map);
        expect_little_work();
        EXPECT_EQ(work, TreeWork{.transforms = 1});
    }
    for (const float hiding_scale : {0.0F, nan}) {
        tree.edit(map)->scale = {hiding_scale, hiding_scale};
        EXPECT_TRUE(order().empty());
        EXPECT_LE(work.cull_tests, 1U);
    }
}

TEST_F(TreeOnPaper, AClipNarrowsTheViewOfItsChildren) {
    add_grid(100, must(tree.add({.scale = {0.05F, 0.05F}, .clip = Box{0, 0, 150, 50}})));
    EXPECT_EQ(order(), (std::vector{1, 2}));
    EXPECT_LT(work.cull_tests, 100U);
}

TEST_F(TreeOnPaper, AWholeBranchOutOfViewIsOneTest) {
    NodeId bottom = add(1, {.position = {2000, 0}});
    for (int i = 0; i < 1000; ++i) bottom = add(1, {.position = {1, 0}}, bottom);
    order();
    camera = translate(1, 0);
    EXPECT_TRUE(order().empty());
    EXPECT_EQ(work, TreeWork{.cull_tests = 1});
    EXPECT_EQ(frame.stats().culled, 1001U);
}

TEST_F(TreeOnPaper, TextTrianglesAndEffectsAreCulledWhole) {
    const Font font{.line_height = 8, .glyphs = {{U'a', {0, 0, 8, 8}, {}, 8, 0}}, .pages = {Texture{5}}};
    const Effect effect;
    const NodeId distant = must(tree.add({.position = {-500, 0}}));
    const NodeId text = must(tree.add({.content = Text{&font, "aaaaaa"}}, distant));
    must(tree.add({.content = Triangles{numbered(1), {{{0, 0}}, {{9, 0}}, {{0, 9}}}}}, distant));
    add(2, {.style = {.effect = &effect}}, distant);
    order();
    camera = translate(1, 0);
    EXPECT_TRUE(order().empty());
    EXPECT_EQ(work, TreeWork{.cull_tests = 1});
    EXPECT_EQ(frame.stats().culled, 3U);

    tree.edit(text)->position.x = 1;
    EXPECT_TRUE(order().empty());
    EXPECT_EQ(frame.stats().culled, 3U);
}

TEST_F(TreeOnPaper, SeesChangesToWhatNodesPointTo) {
    auto font =
        std::make_unique<Font>(Font{.glyphs = {{U'a', {0, 0, 8, 8}, {}, 8, 0}}, .pages = {Texture{1}}});
    Effect effect;
    QuadBatch batch(Texture{3});
    const NodeId distant = must(tree.add({.position = {-500, 0}}));
    const NodeId text = must(tree.add({.content = Text{font.get(), "aa"}}, distant));
    add(2, {.style = {.effect = &effect}}, distant);
    must(tree.add({.content = &batch}, distant));
    let_rest();
    EXPECT_TRUE(order().empty());
    font->glyphs[0].advance = 600;
    EXPECT_EQ(order(), (std::vector{1}));
    effect.moves_vertices = true;
    EXPECT_EQ(order(), (std::vector{1, 2}));
    batch.add(numbered(3).frame, translate(600, 0));
    EXPECT_EQ(order(), (std::vector{1, 2, 3}));

    EXPECT_OK(tree.remove(text));
    font.reset();
    EXPECT_EQ(order(), (std::vector{2, 3}));
}

TEST_F(TreeOnPaper, CallbacksSurfacesAndMistakesAreNotCulled) {
    int calls = 0;
    const NodeId distant = must(tree.add({.position = {-500, 0}, .clip = Box{}}));
    must(tree.add({.content = Callback([&] { ++calls; })}, distant));
    add(1, {}, must(tree.add({.surface = Surface{.target = Target{9}, .size = {64, 64}}}, distant)));
    EXPECT_EQ(order(), (std::vector{1}));
    EXPECT_EQ(calls, 1);

    must(tree.add({.content = Triangles{numbered(1), {{}, {}, {}}, {0, 1, 3}}}, distant));
    EXPECT_EQ(attempt([&] { tree.draw(canvas); }).error(), Error::invalid_argument);
}

// Were this quadratic, it would take 10,000,000,000 steps.
TEST_F(TreeOnPaper, BuildsAChainBySetParentFromEitherEnd) {
    std::vector<NodeId> ids(100'000);
    for (NodeId& id : ids) id = must(tree.add({}));
    for (std::size_t i = 1; i < ids.size(); ++i) ASSERT_OK(tree.set_parent(ids[i], ids[i - 1]));
    EXPECT_EQ(tree.set_parent(ids.front(), ids.back()).error(), Error::invalid_argument);
    for (const NodeId id : ids) ASSERT_OK(tree.set_parent(id, {}));
    for (std::size_t i = 1; i < ids.size(); ++i) ASSERT_OK(tree.set_parent(ids[i - 1], ids[i]));
    EXPECT_EQ(tree.set_parent(ids.back(), ids.front()).error(), Error::invalid_argument);
}

TEST_F(TreeOnPaper, AddingAndRemovingNeedsNoMoreMemoryDrawnOrNot) {
    const NodeId hidden = must(tree.add({.visible = false}));
    const auto cycles = [&](int count, bool draws) {
        for (int i = 0; i < count; ++i) {
            const NodeId id = add(1, {}, hidden);
            tree.edit(id)->z = 1;
            if (draws) order();
            EXPECT_OK(tree.remove(id));
        }
    };
    cycles(10, true);
    EXPECT_EQ(test::allocations_in([&] { cycles(10'000, false); }), 0U);
    EXPECT_EQ(test::allocations_in([&] { cycles(100, true); }), 0U);
}

TEST_F(TreeOnPaper, AWarmDrawAllocatesNothingAsNodesWakeRestAndComeIntoView) {
    const Effect effect;
    tree.edit({})->y_sort = true;
    add_grid(30);
    std::vector<NodeId> walkers(100);
    for (NodeId& id : walkers) id = add(1, {.style = {.effect = &effect}, .global_z = -1});
    const auto tour = [&] {
        for (int i = 0; i < 40; ++i) {
            const auto t = static_cast<float>(i);
            for (std::size_t n = 0; i % 20 < 5 && n < walkers.size(); ++n) {
                tree.edit(walkers[n])->position = {t * 60, static_cast<float>(n * 37 % 101) * t};
            }
            camera = look_at({t * 70, t * 60}, size, 1, t);
            run([&] {
                canvas.set_camera(camera);
                tree.draw(canvas);
            });
        }
    };
    tour();
    tour();
    EXPECT_EQ(test::allocations_in(tour), 0U);
}

TEST_F(TreeOnPaper, RefusesToEnterTurnedClipsWithoutEnd) {
    NodeId inside;
    NodeId outermost;
    for (int i = 0; i < 250; ++i) {
        inside = must(tree.add({.rotation = 0.01F, .clip = Box{0, 0, 500, 500}}, inside));
        if (i == 0) outermost = inside;
    }
    for (int i = 0; i < 2000; ++i) {
        add(1, {.position = {50, 50}, .global_z = static_cast<double>(i)}, i % 2 == 0 ? inside : NodeId{});
    }
    EXPECT_EQ(attempt([&] { tree.draw(canvas); }).error(), Error::limit_exceeded);

    tree.edit(outermost)->group = true;
    EXPECT_EQ(std::ranges::count(order(), 1), 2000);
}

}  // namespace
}  // namespace drawq::sprite
