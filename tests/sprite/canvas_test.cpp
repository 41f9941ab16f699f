// What a canvas hands to a back end, and what it refuses.
#include <limits>

#include "sprite/benches.hpp"

namespace drawq::sprite {
namespace {

using CanvasOnPaper = PaperTest;

TEST(Transforms, QuarterTurnsAreExactAndClockwise) {
    const Vec2 right{1, 0};
    EXPECT_EQ(rotate(90) * right, (Vec2{0, 1}));
    EXPECT_EQ(rotate(-90) * right, (Vec2{0, -1}));
    EXPECT_EQ(rotate(180 + 360 * 1000) * right, (Vec2{-1, 0}));
    EXPECT_FLOAT_EQ((rotate(150) * right).y, 0.5F);
    EXPECT_FLOAT_EQ((rotate(-120) * right).x, -0.5F);
}

TEST(Transforms, ACameraCentresZoomsAndTurns) {
    EXPECT_EQ(look_at({5, 7}, {100, 60}, 2) * (Vec2{6, 7}), (Vec2{52, 30}));
    EXPECT_EQ(look_at({5, 7}, {100, 60}, 2, 90) * (Vec2{6, 7}), (Vec2{50, 28}));
}

TEST_F(CanvasOnPaper, ThePivotLiesAtTheOrigin) {
    Sprite sprite = numbered(1, 20, 10);
    sprite.frame.pivot = {0.5F, 1};
    run([&] {
        canvas.set_camera(scale(2, 2));
        canvas.draw(sprite, translate(50, 50));
    });
    ASSERT_EQ(notebook.quads.size(), 1U);
    EXPECT_EQ(notebook.quads[0].corners[0].position, (Vec2{80, 80}));
    EXPECT_EQ(notebook.quads[0].corners[3].position, (Vec2{120, 100}));
}

TEST_F(CanvasOnPaper, NeighbouringTilesShareTheirCornersToTheBit) {
    run([&] {
        canvas.set_camera(look_at({333.3F, 7.7F}, size, 1.137F, 17));
        for (int i = 0; i < 30; ++i)
            canvas.draw(numbered(1, 16, 16), translate(static_cast<float>(100 + 16 * i), 0));
    });
    ASSERT_EQ(notebook.quads.size(), 30U);
    for (std::size_t i = 1; i < 30; ++i) {
        EXPECT_EQ(notebook.quads[i - 1].corners[3].position, notebook.quads[i].corners[2].position);
    }
}

TEST_F(CanvasOnPaper, WhatCannotBeSeenIsCountedAsCulled) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    constexpr float inf = std::numeric_limits<float>::infinity();
    const std::array hidden{translate(nan, 0), translate(0, nan),   translate(inf, 0),    translate(0, -inf),
                            scale(inf, 1),     scale(1, nan),       rotate(nan),          rotate(inf),
                            scale(0, 1),       translate(1e30F, 0), translate(0, -1e30F), translate(800, 0),
                            translate(-10, 0), translate(0, 600),   scale(3e38F, 3e38F)};
    QuadBatch batch(Texture{1});
    batch.add(numbered(1).frame, {});
    const auto draw = [&] {
        for (const Transform& transform : hidden) {
            canvas.draw(numbered(1), transform);
            canvas.draw(batch, transform);
            canvas.push_clip({0, 0, 10, 10}, transform);
            canvas.draw(numbered(1, 800, 600), {});
            canvas.pop_clip();
        }
        canvas.draw(numbered(1, 0, 10), {});
        canvas.draw(numbered(1, -5, 10), translate(50, 50));
        canvas.draw(QuadBatch());
        canvas.draw(numbered(2), translate(799.5F, -9.5F));
    };
    EXPECT_EQ(run(draw, {}).culled, 3 * hidden.size() + 3);
    EXPECT_EQ(drawn(), std::vector{2});
}

TEST_F(CanvasOnPaper, AScissorIsNeverNegative) {
    run([&] {
        canvas.push_clip({-10, -5, 30, 1e9F});
        canvas.fill({0, 0, 100, 100});
    });
    ASSERT_EQ(drawn(), std::vector{white_number});
    EXPECT_EQ(notebook.quads[0].scissor, (Rect{0, 0, 20, 600}));
}

TEST_F(CanvasOnPaper, ASurfaceRunsBeforeTheOneThatItWasPushedOn) {
    run([&] {
        canvas.set_camera(translate(5, 0));
        canvas.push_clip({0, 0, 50, 50});
        canvas.draw(numbered(1), {});
        canvas.push_surface({.target = Target{3}, .size = {100, 100}});
        canvas.draw(numbered(2), translate(80, 80));
        canvas.pop_surface();
        canvas.draw(numbered(3), {});
    });
    ASSERT_EQ(drawn(), (std::vector{2, 1, 3}));
    EXPECT_EQ(notebook.quads[0].target, Target{3});
    EXPECT_EQ(notebook.quads[0].corners[0].position, (Vec2{80, 80}));
    EXPECT_EQ(notebook.quads[2].scissor, (Rect{5, 0, 50, 50}));
}

TEST_F(CanvasOnPaper, MisuseIsANamedErrorAndTheNextFrameWorks) {
    const auto expect_error = [&](Error error, const std::function<void()>& draw) {
        EXPECT_EQ(attempt(draw).error(), error);
        EXPECT_EQ(run([&] { canvas.draw(numbered(1), {}); }).draw_calls, 1U);
    };
    canvas.fill({0, 0, 1, 1});
    expect_error(Error::misused_frame, [] {});
    expect_error(Error::misused_frame, [&] { canvas.pop_clip(); });
    expect_error(Error::misused_frame, [&] { canvas.pop_surface(); });
    expect_error(Error::misused_frame, [&] { canvas.push_surface({.target = Target{1}, .size = {8, 8}}); });

    const std::array<Vertex, 4> vertices{};
    expect_error(Error::invalid_argument, [&] { canvas.draw_triangles({}, vertices); });
    expect_error(Error::invalid_argument,
                 [&] { canvas.draw_triangles({}, vertices, std::array{0U, 1U, 4U}); });

    const std::array<TextureBinding, max_textures> textures{};
    const Effect greedy{.textures = textures};
    expect_error(Error::limit_exceeded, [&] { canvas.draw(numbered(1), {}, {.effect = &greedy}); });
    expect_error(Error::limit_exceeded, [&] {
        for (int i = 0; i < 256; ++i) canvas.push_clip({0, 0, 100, 100}, rotate(10));
    });

    Notebook other;
    Frame foreign(other);
    EXPECT_EQ(run_frame(foreign, canvas, {.size = size}, {}, [] {}).error(), Error::invalid_argument);
}

TEST_F(CanvasOnPaper, MaterialsThatFallOutOfUseAreReleased) {
    const auto draw_with = [&](float value) {
        const Effect effect{.uniforms = bytes_of(value)};
        run([&] { canvas.draw(numbered(1), {}, {.effect = &effect}); });
        return notebook.quads.at(0).material;
    };
    const MaterialId dropped = draw_with(1);
    const MaterialId kept = draw_with(2);
    for (int i = 0; i < 300; ++i) ASSERT_EQ(draw_with(2), kept);
    EXPECT_EQ(notebook.tables().find(dropped), nullptr);

    canvas = Canvas(notebook, {});
    EXPECT_EQ(notebook.tables().find(kept), nullptr);
}

TEST_F(CanvasOnPaper, UniformsThatChangeEveryFrameDoNotGrowTheTables) {
    int serial = 0;
    for (int i = 0; i < 30; ++i) {
        run([&] {
            for (int j = 0; j < 1000; ++j) {
                const Effect effect{.uniforms = bytes_of(++serial)};
                canvas.draw(numbered(1), {}, {.effect = &effect});
            }
        });
        for (const Notebook::Quad& quad : notebook.quads) ASSERT_LT(quad.material.index(), 12'000U);
    }
}

}  // namespace
}  // namespace drawq::sprite
