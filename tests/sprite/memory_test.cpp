#include "core/allocations.hpp"
#include "sprite/benches.hpp"

namespace drawq::sprite {
namespace {

using WarmCanvas = PaperTest;

TEST_F(WarmCanvas, AllocatesNothingEvenAcrossASweep) {
    const Font font{.line_height = 8, .glyphs = {{U'a', {0, 0, 8, 8}, {}, 8, 0}}, .pages = {Texture{5}}};
    const float strength = 1;
    const Effect effect{.uniforms = bytes_of(strength)};
    QuadBatch batch(Texture{1});
    batch.add(numbered(1).frame, {});

    Tree tree;
    const NodeId top = must(tree.add({.rotation = 10, .y_sort = true, .clip = Box{0, 0, 90, 90}}));
    const NodeId walker = must(tree.add({.content = numbered(1), .style = {.effect = &effect}}, top));
    must(tree.add({.content = Text{&font, "aaa"}, .position = {0, 5}, .global_z = -1}, top));
    must(tree.add({.content = &batch, .surface = Surface{.target = Target{1}, .size = {8, 8}}}, top));
    must(tree.add({.content = Callback([] {})}));

    const auto run_frames = [&](int count) {
        bool all_ran = true;
        for (int i = 0; i < count; ++i) {
            tree.edit(walker)->position.y = i % 2 == 0 ? 2 : 9;
            all_ran = attempt([&] { tree.draw(canvas); }, {}).ok() && all_ran;
        }
        return all_ran;
    };
    ASSERT_TRUE(run_frames(4));
    bool ran = false;
    EXPECT_EQ(test::allocations_in([&] { ran = run_frames(300); }), 0U);
    EXPECT_TRUE(ran);
    EXPECT_EQ(notebook.quads.size(), 7U);
}

}  // namespace
}  // namespace drawq::sprite
