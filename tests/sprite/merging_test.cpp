// How many calls a canvas's draws take.
#include <algorithm>

#include "sprite/benches.hpp"

namespace drawq::sprite {
namespace {

using Merging = PaperTest;

TEST_F(Merging, NeighboursWithOneMaterialShareACall) {
    const auto draw = [&] {
        for (const int texture : {1, 1, 1, 1, 1, 2, 1, 1, 1, 1, 1}) canvas.draw(numbered(texture), {});
    };
    const FrameStats stats = run(draw, adjacent_one_slot);
    EXPECT_EQ(stats.draw_calls, 3U);
    EXPECT_EQ(stats.vertices, 66U);
    EXPECT_EQ(run(draw, {}).draw_calls, 1U);
    EXPECT_EQ(run(draw, unbatched).draw_calls, 11U);
}

TEST_F(Merging, TheClassicTest) {
    size = {480, 300};
    Tree tree;
    std::vector<NodeId> nodes;
    Dice dice(1);
    for (int i = 0; i < 28'200; ++i) {
        const Vec2 position{dice.between(0, 480), dice.between(0, 300)};
        nodes.push_back(must(tree.add({.content = numbered(1 + i % 2, 16, 16), .position = position})));
    }
    const auto draw = [&] { tree.draw(canvas); };
    EXPECT_EQ(run(draw, adjacent_one_slot).draw_calls, 28'200U);
    EXPECT_EQ(run(draw, {}).draw_calls, 1U);

    for (std::size_t i = 0; i < nodes.size(); ++i) tree.edit(nodes[i])->z = i % 2 == 0 ? 1 : 2;
    EXPECT_EQ(run(draw, {.batching = Batching::adjacent, .texture_slots = 1, .max_quads = 10'922}).draw_calls,
              4U);
    EXPECT_EQ(run(draw, adjacent_one_slot).draw_calls, 2U);
}

TEST_F(Merging, ADrawPassesOnlyWhatItDoesNotOverlap) {
    run(
        [&] {
            canvas.draw(numbered(1), translate(0, 0));
            canvas.draw(numbered(2), translate(20, 0));
            canvas.draw(numbered(3), translate(25, 0));
            canvas.draw(numbered(1), translate(40, 0));
            canvas.draw(numbered(2), translate(30, 0));
        },
        reorder_one_slot);
    EXPECT_EQ(drawn(), (std::vector{1, 1, 2, 3, 2}));
}

TEST_F(Merging, WhatAClipHidesIsInNobodysWay) {
    const auto draw = [&] {
        canvas.draw(numbered(1), translate(0, 0));
        canvas.push_clip({20, 0, 10, 10});
        canvas.draw(numbered(2, 100, 100), {});
        canvas.pop_clip();
        canvas.draw(numbered(1), translate(30, 0));
    };
    EXPECT_EQ(run(draw, reorder_one_slot).draw_calls, 2U);
}

TEST_F(Merging, CallsDoNotGrowWithTheRowsOfAList) {
    size = {200, 2000};
    for (const float pitch : {20.0F, 18.0F}) {
        const auto draw = [&] {
            for (int row = 0; row < 100; ++row) {
                const float y = static_cast<float>(row) * pitch;
                canvas.draw(numbered(1, 18, 18), translate(0, y));
                canvas.draw(numbered(2, 90, 18), translate(4, y));
            }
        };
        EXPECT_EQ(run(draw, reorder_one_slot).draw_calls, 2U) << "pitch " << pitch;
    }
}

TEST_F(Merging, NothingCrossesACallback) {
    int runs = 0;
    const auto draw = [&] {
        canvas.draw(numbered(1), {});
        canvas.call_back([&] { ++runs; });
        canvas.draw(numbered(1), translate(100, 0));
    };
    EXPECT_EQ(run(draw, {}).draw_calls, 2U);
    EXPECT_EQ(runs, 1);
    ASSERT_EQ(notebook.quads.size(), 2U);
    EXPECT_EQ(notebook.quads[0].callbacks_before, 0U);
    EXPECT_EQ(notebook.quads[1].callbacks_before, 1U);
}

TEST_F(Merging, NothingPassesAShaderThatMovesVertices) {
    const Effect wave{.shader = Shader{7}, .moves_vertices = true};
    const auto draw = [&] {
        canvas.draw(numbered(1), {});
        canvas.draw(numbered(2), translate(-500, -500), {.effect = &wave});
        canvas.draw(numbered(1), translate(100, 0));
    };
    EXPECT_EQ(run(draw, {}).culled, 0U);
    EXPECT_EQ(drawn(), (std::vector{1, 2, 1}));
}

TEST_F(Merging, EachDrawThatReadsTheTargetStartsACall) {
    const Effect refract{.shader = Shader{7}, .reads_target = true};
    const auto draw = [&] {
        for (int i = 0; i < 3; ++i) canvas.draw(numbered(1), {}, {.effect = &refract});
    };
    EXPECT_EQ(run(draw, {}).draw_calls, 3U);
}

TEST_F(Merging, QuadsTrianglesAndBatchesShareACall) {
    QuadBatch batch(Texture{1});
    for (int i = 0; i < 5; ++i) batch.add(numbered(1).frame, translate(static_cast<float>(i), 0));
    const std::array<Vertex, 3> triangle{{{{0, 0}}, {{9, 0}}, {{0, 9}}}};
    const auto draw = [&] {
        canvas.draw(numbered(1), {});
        canvas.draw_triangles(numbered(1), triangle);
        canvas.draw(batch);
    };
    EXPECT_EQ(run(draw, adjacent_one_slot).draw_calls, 1U);
    EXPECT_EQ(run(draw, unbatched).draw_calls, 3U);
    EXPECT_EQ(notebook.quads.size(), 7U);
}

TEST_F(Merging, MoreTexturesThanTheCanvasRemembersKeepTheirIdentity) {
    std::vector<int> wanted;
    Dice dice(2);
    wanted.reserve(4000);
    for (int i = 0; i < 4000; ++i) wanted.push_back(1 + dice.below(700));
    run([&] { std::ranges::for_each(wanted, [&](int texture) { canvas.draw(numbered(texture), {}); }); }, {});
    EXPECT_EQ(drawn(), wanted);
}

}  // namespace
}  // namespace drawq::sprite
