// What a target holds before, after and in spite of its passes.
#include <stdexcept>

#include "device/painter.hpp"

namespace drawq::test {
namespace {

using Targets = PaintTest;
DRAWQ_ON_EVERY_DEVICE(Targets);

TEST_P(Targets, NewDepthIsFarthestAndNewStencilIsZero) {
    for (const Format format : {Format::depth, Format::depth_stencil}) {
        const Texture color = texture({.size = {1, 70}});
        const Target fresh = target({color, texture({.size = {1, 70}, .format = format})});
        const Stencil stencil{.test = format == Format::depth ? Compare::always : Compare::equal};
        ASSERT_OK(run({.view = {fresh, {1, 70}}}, [&](Brush& brush) {
            brush.draw({solid({.depth = {Compare::less}, .stencil = stencil})},
                       quad({0, 0, 1, 70}, green, 0.999F));
        }));
        EXPECT_EQ(must(device().read(color)).pixels, std::vector(70, green));
    }
}

TEST_P(Targets, MipmapsFollowAPass) {
    const Texture picture = texture("rr/rr", true);
    ASSERT_OK(run({.view = {target({picture}), {2, 2}}},
                  [&](Brush& brush) { brush.draw({solid()}, quad({0, 0, 2, 2}, green)); }));
    const Draw smallest = textured(picture, {.mip = MipFilter::nearest});
    EXPECT_EQ(sketch(paint({1, 1}, [&](Brush& brush) { brush.draw(smallest, quad({0, 0, 1, 1})); })), "g");
}

TEST_P(Targets, TheFrameAfterACallbackThrowsIsRight) {
    const Offscreen offscreen(device(), {2, 1});
    const Draw draw = textured(texture("g"));
    const auto throwing = [&](Brush& brush) {
        brush.draw({solid()}, quad({0, 0, 2, 1}, red));
        brush.call([] { throw std::runtime_error("from a callback"); });
    };
    EXPECT_THROW(static_cast<void>(run({.view = offscreen.view()}, throwing)), std::runtime_error);
    ASSERT_OK(run({.view = offscreen.view(), .clear = clear_all},
                  [&](Brush& brush) { brush.draw(draw, quad({1, 0, 1, 1})); }));
    EXPECT_EQ(sketch(offscreen.read()), ".g");
}

}  // namespace
}  // namespace drawq::test
