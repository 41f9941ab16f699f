// A tree on real devices.
#include <stdexcept>

#include "sprite/benches.hpp"

namespace drawq::sprite {
namespace {

using TreePicture = PixelTest;
DRAWQ_ON_EVERY_DEVICE(TreePicture);

TEST_P(TreePicture, TwoNodesWithOneSurfaceEachShowTheirOwnChildren) {
    const test::Offscreen shared(device(), {1, 1});
    Tree tree;
    float x = 0;
    for (const Color color : {red, blue}) {
        const NodeId node = must(tree.add({.content = Sprite{shared.color(), {.area = {0, 0, 1, 1}}},
                                           .position = {x++, 0},
                                           .surface = Surface{.target = shared.target(), .size = {1, 1}}}));
        must(tree.add({.content = Box{0, 0, 1, 1}, .style = {.color = color}}, node));
    }
    for (const FrameOptions& options : {FrameOptions{}, unbatched}) {
        EXPECT_EQ(
            render({2, 1}, black, [&] { tree.draw(canvas()); }, options).pixels, (std::vector{red, blue}));
    }
}

#ifdef __cpp_exceptions
TEST_P(TreePicture, TheFrameAfterACallbackThatThrowsIsRight) {
    const test::Offscreen inner(device(), {1, 1});
    const test::Offscreen outer(device(), {1, 1});
    bool throws = true;
    Tree tree;
    const NodeId node =
        must(tree.add({.content = Sprite{inner.color(), {.area = {0, 0, 1, 1}}},
                       .surface = Surface{.target = inner.target(), .size = {1, 1}, .clear = black}}));
    must(tree.add({.content = Box{0, 0, 1, 1}, .style = {.color = {100, 0, 0}, .blend = blend::additive}},
                  node));
    const auto callback = [&] {
        if (throws) throw std::runtime_error("from a callback");
    };
    must(tree.add({.content = Callback(callback)}, node));
    const auto draw = [&] {
        return run_frame(frame, canvas(), {.target = outer.target(), .size = {1, 1}}, {},
                         [&] { tree.draw(canvas()); });
    };
    EXPECT_THROW((void)draw(), std::runtime_error);
    throws = false;
    EXPECT_OK(draw());
    EXPECT_EQ(outer.read().pixels, (std::vector{Color{100, 0, 0}}));
}
#endif

}  // namespace
}  // namespace drawq::sprite
