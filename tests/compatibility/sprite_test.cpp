// The sprite layer.
#include <array>

#include "compatibility/released.hpp"
#include "drawq/explain.hpp"
#include "drawq/sprite/atlas.hpp"
#include "drawq/sprite/canvas.hpp"
#include "drawq/sprite/font.hpp"
#include "drawq/sprite/quads.hpp"
#include "drawq/sprite/style.hpp"
#include "drawq/sprite/transform.hpp"
#include "drawq/sprite/tree.hpp"

namespace drawq::test {
namespace {

using sprite::Box;
using sprite::Vec2;

constexpr std::array<sprite::Vertex, 3> corners{
    {{.position = {0, 0}, .texel = {0, 0}, .color = {}}, {{4, 0}}, {{0, 4}}}};

sprite::Font one_letter_font(Texture page) {
    return {.line_height = 5,
            .base = 4,
            .glyphs = {sprite::Glyph{
                .code = U'a', .area = {0, 0, 2, 2}, .offset = {0, 1}, .advance = 3, .page = 0}},
            .kerning = {sprite::Kerning{.first = U'a', .second = U'a', .amount = -1}},
            .pages = {page}};
}

TEST(Released, SpriteValues) {
    using sprite::Transform;
    static_assert(Transform{} == Transform{.x_axis = {.x = 1, .y = 0}, .y_axis = {0, 1}, .origin = {0, 0}});
    static_assert(sprite::translate(1, 2) * sprite::scale(2, 3) * Vec2{1, 1} == Vec2{3, 5});
    static_assert(Box{.x = 1, .y = 2, .width = 3, .height = 4} == Box{1, 2, 3, 4});
    static_assert(sprite::Flip{} == sprite::Flip{.x = false, .y = false, .diagonal = false});
    EXPECT_TRUE(sprite::rotate(90) * (Vec2{1, 0}) == (Vec2{0, 1}));
    EXPECT_TRUE(sprite::look_at({}, {8, 4}) == sprite::translate(4, 2));
    EXPECT_TRUE(sprite::look_at({}, {8, 4}, 2, 180) * (Vec2{1, 0}) == (Vec2{2, 2}));

    constexpr sprite::AtlasFrame turned{
        .area = {0, 0, 2, 3}, .rotated = true, .untrimmed = {5, 4}, .offset = {1, 1}, .pivot = {0, 0}};
    static_assert(turned.trimmed() == Size{3, 2} && turned.size() == Size{5, 4});
    static_assert(sprite::Sprite{.texture = Texture::none, .frame = turned} != sprite::Sprite{});
    EXPECT_TRUE(sprite::measure(one_letter_font({}), "aa") == (Vec2{5, 5}));
    EXPECT_FALSE(one_letter_font({}) == sprite::Font{});

    sprite::QuadBatch batch(Texture{7});
    batch.add({{0, 0, 2, 2}}, sprite::translate(5, 6), {1, 2, 3, 4}, sprite::Flip{});
    ASSERT_TRUE(batch.texture() == Texture{7} && batch.size() == 1);
    // Back ends of the user's own read these bytes.
    using sprite::QuadVertex;
    static_assert(sizeof(QuadVertex) == 32 && offsetof(QuadVertex, edges) == 16 &&
                  offsetof(QuadVertex, slot) == 28);
    batch.clear();
    EXPECT_EQ(batch.size(), 0U);
}

TEST(Released, Canvas) {
    NullDevice device;
    const sprite::Sprite dot = must(sprite::create_sprite(device, {{2, 2}, std::vector<Color>(4)}, "dot"));
    const sprite::Sprite ground = must(sprite::create_sprite(device, {{2, 2}, std::vector<Color>(4)}));
    sprite::Canvas canvas(
        device, sprite::CanvasHandles{.plain = Shader{1}, .grayscale = Shader{2}, .white = dot.texture});
    EXPECT_TRUE(canvas.grayscale().shader == Shader{2});
    canvas = must(sprite::Canvas::create(device));

    Frame frame(device, {.explain = true});
    frame.begin();
    Pass& pass = canvas.begin(
        frame, sprite::Surface{.name = "screen", .target = Target::none, .size = {8, 8}, .clear = Color{}});
    canvas.push_surface({.target = must(device.create_target({ground.texture})), .size = {2, 2}});
    canvas.fill({0, 0, 1, 1});
    canvas.pop_surface();
    canvas.set_camera(sprite::translate(1, 1));
    EXPECT_TRUE(canvas.explains() && canvas.camera() == sprite::translate(1, 1));

    const sprite::Effect effect{.shader = canvas.grayscale().shader,
                                .uniforms = {},
                                .textures = {},
                                .moves_vertices = false,
                                .reads_target = false};
    const sprite::Style style{.color = {},
                              .blend = blend::additive,
                              .filter = Filter::linear,
                              .wrap = Wrap::clamp,
                              .flip = {},
                              .effect = &effect,
                              .label = "styled"};
    const sprite::Font font = one_letter_font(dot.texture);
    const std::array<std::uint32_t, 3> indices{0, 1, 2};
    sprite::QuadBatch batch;
    batch.add(dot.frame, {});
    canvas.draw(dot, {});
    canvas.draw(dot, {}, style);
    canvas.draw(batch);
    canvas.draw(batch, {}, style);
    canvas.fill({0, 0, 1, 1}, {}, style);
    canvas.draw_triangles(dot, corners);
    canvas.draw_triangles(dot, corners, indices, {}, style);
    canvas.draw_text(font, "a", {});
    canvas.draw_text(font, "a", {}, style);
    int calls_back = 0;
    canvas.call_back([&] { ++calls_back; });
    canvas.push_clip({0, 0, 6, 6});
    canvas.push_clip({0, 0, 1, 1}, sprite::translate(5, 5));
    canvas.draw(dot, {});
    canvas.pop_clip();
    canvas.pop_clip();
    EXPECT_OK(pass.finish());
    EXPECT_OK(frame.end());
    EXPECT_TRUE(frame.stats().submitted == 10 && frame.stats().culled == 1 && calls_back == 1);
    int styled = 0;
    for (const ExplainedDraw& draw : must(explain(frame)).draws)
        styled += draw.label.starts_with("styled") ? 1 : 0;
    EXPECT_EQ(styled, 5);
}

TEST(Released, Tree) {
    NullDevice device;
    const sprite::Sprite dot = must(sprite::create_sprite(device, {{2, 2}, std::vector<Color>(4)}));
    const sprite::Font font = one_letter_font(dot.texture);
    sprite::QuadBatch batch;
    batch.add(dot.frame, {});
    sprite::Tree first;
    sprite::Tree tree;
    tree = sprite::Tree(std::move(first));
    const sprite::NodeId parent = must(tree.add(sprite::Node{.content = std::monostate{},
                                                             .style = {},
                                                             .content_transform = {},
                                                             .position = {1, 1},
                                                             .scale = {1, 1},
                                                             .rotation = 0,
                                                             .z = 0,
                                                             .global_z = 0,
                                                             .y_sort = true,
                                                             .visible = true,
                                                             .clip = Box{0, 0, 6, 6},
                                                             .group = true,
                                                             .surface = {}}));
    int calls_back = 0;
    for (const sprite::Content& content : std::initializer_list<sprite::Content>{
             dot, Box{0, 0, 1, 1}, sprite::Text{.font = &font, .text = "a"},
             sprite::Triangles{.sprite = dot, .vertices = {corners.begin(), corners.end()}, .indices = {}},
             &batch, Callback([&] { ++calls_back; })}) {
        must(tree.add({content}, parent));
    }
    const sprite::NodeId moved = must(tree.add({dot}));
    tree.edit(moved)->position = {2, 0};
    EXPECT_OK(tree.set_parent(moved, parent));
    EXPECT_TRUE(must(tree.world_transform(moved)) == sprite::translate(3, 1));
    EXPECT_OK(tree.remove(moved));
    EXPECT_TRUE(tree.find(moved) == nullptr && tree.find(parent)->group);

    sprite::Canvas canvas = must(sprite::Canvas::create(device));
    Frame frame(device);
    frame.begin();
    canvas.begin(frame, {.size = {8, 8}});
    EXPECT_TRUE(tree.draw(canvas).flattened);
    EXPECT_TRUE(tree.draw(canvas) ==
                (sprite::TreeWork{.transforms = 0, .sibling_sorts = 0, .cull_tests = 0, .flattened = false}));
    EXPECT_OK(frame.end());
    EXPECT_TRUE(frame.stats().submitted == 10 && calls_back == 2);
}

}  // namespace
}  // namespace drawq::test
