#include "device/painter.hpp"

namespace drawq::test {
namespace {

using Rasterising = PaintTest;
DRAWQ_ON_EVERY_DEVICE(Rasterising);

TEST_P(Rasterising, YIsUpInClipSpaceAndRowZeroIsTheTop) {
    const Image image = paint({3, 2}, [&](Brush& brush) {
        brush.draw({solid()}, quad({0, 0, 1, 1}, red));
        brush.draw({solid()}, quad({1, 1, 2, 1}, blue));
    });
    EXPECT_EQ(sketch(image), "r../.bb");
}

TEST_P(Rasterising, AnEdgeThroughCentresFillsThemIfItIsTheTopOrTheLeft) {
    if (default_screen_kind() == ScreenKind::msaa) GTEST_SKIP() << "no sample lies at a pixel's centre";
    Quad corners = quad({0, 1, 2, 2}, red);
    for (QuadVertex& corner : corners) corner.position = {corner.position.x + 0.5F, corner.position.y + 0.5F};
    EXPECT_EQ(sketch(paint({3, 5}, [&](Brush& brush) { brush.draw({solid()}, corners); })),
              ".../rr./rr./.../...");
}

TEST_P(Rasterising, ScissorsAreCutToTheTarget) {
    const auto through = [&](const Rect& scissor) {
        return sketch(paint({3, 3}, [&](Brush& brush) {
            brush.draw({.pipeline = solid(), .scissor = scissor}, quad({0, 0, 3, 3}, red));
            brush.draw({solid()}, quad({0, 2, 1, 1}, green));
        }));
    };
    EXPECT_EQ(through({1, 0, 2, 1}), ".rr/.../g..");
    EXPECT_EQ(through({-10, -1, 12, 2}), "rr./.../g..");
    EXPECT_EQ(through({2, 1, 0x7FFF'FFFF, 0x7FFF'FFFF}), ".../..r/g.r");
    EXPECT_EQ(through({1, 1, 0, 0}), ".../.../g..");
    EXPECT_EQ(through({5, 5, 2, 2}), ".../.../g..");
}

TEST_P(Rasterising, TheViewportPlacesDrawsAndBoundsTheClear) {
    const Offscreen offscreen(device(), {4, 3});
    ASSERT_OK(run({.view = offscreen.view(), .clear = {.color = {{1, 1, 1, 1}}}}, [](Brush&) {}));
    const View view{offscreen.target(), offscreen.size(), {1, 0, 3, 2}};
    ASSERT_OK(run({.view = view, .clear = {.color = {{0, 0, 1, 1}}}}, [&](Brush& brush) {
        brush.draw({solid()}, quad({-5, -5, 6, 6}, red));
        brush.draw({.pipeline = solid(), .scissor = {3, 1, 9, 9}}, quad({0, 0, 9, 9}, green));
    }));
    EXPECT_EQ(sketch(offscreen.read()), "wrbb/wbbg/wwww");
}

TEST_P(Rasterising, WindingIsAsSeenInThePicture) {
    const Image image = paint({2, 5}, [&](Brush& brush) {
        int y = 0;
        for (const Pipeline& state : {Pipeline{}, Pipeline{.cull = Cull::back}, Pipeline{.cull = Cull::front},
                                      Pipeline{.cull = Cull::back, .front = Winding::clockwise},
                                      Pipeline{.cull = Cull::front, .front = Winding::clockwise}}) {
            brush.draw({solid(state)}, quad({0, y, 1, 1}, green));
            brush.draw({solid(state)}, quad({2, y++, -1, 1}, red));
        }
    });
    EXPECT_EQ(sketch(image), "gr/g./.r/.r/g.");
}

TEST_P(Rasterising, EachTopology) {
    if (default_screen_kind() == ScreenKind::msaa) GTEST_SKIP() << "slanted edges cover parts of pixels";
    const auto drawn = [&](Topology topology, const std::vector<Point>& points) {
        const Geometry geometry{{buffer(points)}, 0, static_cast<std::uint32_t>(points.size())};
        return sketch(paint({4, 3}, [&](Brush& brush) {
            brush.draw({.pipeline = meshes(topology), .geometry = add(geometry)}, MeshInstance{{}, red});
        }));
    };
    EXPECT_EQ(drawn(Topology::triangles, {{0, 0}, {0, 3.2F}, {3.2F, 0}}), "rrr./rr../r...");
    EXPECT_EQ(drawn(Topology::triangle_strip, {{1, 0}, {1, 2}, {4, 0}, {4, 2}}), ".rrr/.rrr/....");
    EXPECT_EQ(drawn(Topology::points, {{0.5F, 0.5F}, {2.5F, 1.5F}}), "r.../..r./....");
    // APIs may differ on the ends of a line, so these lie outside the picture.
    EXPECT_EQ(drawn(Topology::lines, {{-2, 0.5F}, {6, 0.5F}, {-2, 2.5F}, {6, 2.5F}}), "rrrr/..../rrrr");
    EXPECT_EQ(drawn(Topology::line_strip, {{-2, 0.5F}, {-2, 1.5F}, {6, 1.5F}}), "..../rrrr/....");
}

}  // namespace
}  // namespace drawq::test
