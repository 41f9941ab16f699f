#include "device/painter.hpp"

namespace drawq::test {
namespace {

using Lifetimes = PaintTest;
DRAWQ_ON_EVERY_DEVICE(Lifetimes);

TEST_P(Lifetimes, UpdatingAQueuedTextureIsRefused) {
    const Texture source = texture({.size = {1, 1}, .name = "the flag"}, bytes_of(red));
    const Draw draw = textured(source);
    const Image image = paint({2, 1}, [&](Brush& brush) {
        brush.draw(draw, quad({0, 0, 1, 1}));
        const Status status = device().update(source, {0, 0, 1, 1}, bytes_of(green));
        EXPECT_EQ(status.error(), Error::resource_queued);
        EXPECT_NE(status.message().find("the flag"), std::string::npos) << status.message();
        brush.draw(draw, quad({1, 0, 1, 1}));
    });
    EXPECT_EQ(sketch(image), "rr");
}

TEST_P(Lifetimes, ATextureDestroyedWhileQueuedIsStillDrawn) {
    const Texture source = must(device().create_texture(image_of("r")));
    const Image image = paint({2, 1}, [&](Brush& brush) {
        brush.draw(textured(source), quad({0, 0, 1, 1}));
        EXPECT_OK(device().destroy(source));
        brush.draw(textured(texture("g")), quad({1, 0, 1, 1}));
    });
    EXPECT_EQ(sketch(image), "rg");
    EXPECT_EQ(device().read(source).status().error(), Error::stale_handle);
}

TEST_P(Lifetimes, ChangesAfterAFrameDoNotReachItWhileItIsInFlight) {
    const Offscreen offscreen(device(), {3, 3});
    const Texture updated = texture("w");
    const Buffer vertices = buffer(std::vector<Point>(1));
    const Draw dot{.pipeline = meshes(Topology::points), .geometry = add(Geometry{{vertices}, 0, 1})};
    for (int x = 0; const Color& color : {red, green, blue}) {
        const Texture fleeting = must(device().create_texture({.size = {1, 1}}, bytes_of(color)));
        ASSERT_OK(device().update(updated, {0, 0, 1, 1}, bytes_of(color)));
        ASSERT_OK(device().update(vertices, 0, bytes_of(Point{static_cast<float>(x) + 0.5F, 2.5F})));
        ASSERT_OK(run({.view = offscreen.view()}, [&](Brush& brush) {
            brush.draw(textured(fleeting), quad({x, 0, 1, 1}));
            brush.draw(textured(updated), quad({x, 1, 1, 1}));
            brush.draw(dot, MeshInstance{{}, color});
        }));
        ASSERT_OK(device().destroy(fleeting));
        ++x;
    }
    EXPECT_EQ(sketch(offscreen.read()), "rgb/rgb/rgb");
}

TEST_P(Lifetimes, ManyFramesInFlightKeepTheirOwnData) {
    // Some 20 MiB in all and growing by the frame, so that stream memory is both reused and replaced.
    constexpr int frames = 40;
    const Offscreen offscreen(device(), {frames, 1});
    const Draw draw{solid()};
    std::vector<Color> expected;
    for (int x = 0; x < frames; ++x) {
        expected.push_back({static_cast<std::uint8_t>(x), 9, 9, 255});
        std::vector<Quad> quads(static_cast<std::size_t>(x == 30 ? 20'000 : 3000 + 50 * x));
        quads.back() = quad({x, 0, 1, 1}, expected.back());
        ASSERT_OK(run({.view = offscreen.view()},
                      [&](Brush& brush) { brush.bytes(draw, std::as_bytes(std::span(quads))); }));
    }
    EXPECT_EQ(offscreen.read().pixels, expected);
}

TEST_P(Lifetimes, TwoOpenFramesDrawInTheOrderThatTheyEnd) {
    const Offscreen offscreen(device(), {3, 1});
    Frame first(device());
    Frame second(device());
    first.begin();
    second.begin();
    record(first, {.view = offscreen.view()},
           [&](Brush& brush) { brush.draw({solid()}, quad({0, 0, 2, 1}, red)); });
    record(second, {.view = offscreen.view()},
           [&](Brush& brush) { brush.draw({solid()}, quad({1, 0, 2, 1}, blue)); });
    ASSERT_OK(second.end());
    ASSERT_OK(first.end());
    EXPECT_EQ(sketch(offscreen.read()), "rrb");
}

TEST_P(Lifetimes, ACallbackRunsOnceAndSplitsTheBatch) {
    int calls = 0;
    const Draw draw = textured(texture("g"));
    const Image image = paint({2, 1}, [&](Brush& brush) {
        brush.draw(draw, quad({0, 0, 1, 1}));
        brush.call([&] { ++calls; });
        brush.draw(draw, quad({1, 0, 1, 1}));
    });
    EXPECT_EQ(sketch(image), "gg");
    EXPECT_EQ(calls, 1);
    EXPECT_EQ(stats.draw_calls, 2U);
}

}  // namespace
}  // namespace drawq::test
