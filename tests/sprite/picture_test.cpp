// Where a canvas's draws land and what they sample, on real devices.
#include "sprite/benches.hpp"

namespace drawq::sprite {
namespace {

using Picture = PixelTest;
DRAWQ_ON_EVERY_DEVICE(Picture);

Color texel_at(int x, int y) {
    return {static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), 255};
}

Image picture_of(Size size, const std::function<Color(int x, int y)>& color_at) {
    Image image{size, {}};
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) image.pixels.push_back(color_at(x, y));
    }
    return image;
}

TEST_P(Picture, MirroredAndRotatedSpritesAtTheEdgeAreNotCulled) {
    const Image image = render({800, 600}, black, [&] {
        canvas().fill({0, 0, 100, 1}, translate(850, 300) * scale(-1, 1), {.color = red});
        canvas().fill({-100, -10, 200, 20}, translate(400, -50) * rotate(90), {.color = green});
    });
    EXPECT_EQ(count_of(image, red), 50);
    EXPECT_EQ(count_of(image, green), 50 * 20);
}

TEST_P(Picture, ARotatedAndTrimmedFrame) {
    const Sprite sprite{upload({32, 32}, picture_of({32, 32}, texel_at).pixels).texture,
                        {.area = {2, 2, 10, 20}, .rotated = true, .untrimmed = {32, 32}, .offset = {8, 14}}};
    for (const bool flipped : {false, true}) {
        const Image wanted = picture_of({32, 32}, [&](int x, int y) {
            if (flipped) x = 31 - x;
            return x >= 8 && x < 28 && y >= 14 && y < 24 ? texel_at(11 - (y - 14), 2 + (x - 8)) : black;
        });
        EXPECT_TRUE(render({32, 32}, black, [&] { canvas().draw(sprite, {}, {.flip = {.x = flipped}}); }) ==
                    wanted);
    }
}

TEST_P(Picture, FlipsApplyInTiledsOrder) {
    const std::vector<Color> c{{}, red, green, blue, white};
    const Sprite tile = upload({2, 2}, {c[1], c[2], c[3], c[4]});
    const auto flipped = [&](bool x, bool y) {
        return render({2, 2}, black, [&] { canvas().draw(tile, {}, {.flip = {x, y, true}}); }).pixels;
    };
    EXPECT_EQ(flipped(false, false), (std::vector{c[1], c[3], c[2], c[4]}));
    EXPECT_EQ(flipped(true, false), (std::vector{c[3], c[1], c[4], c[2]}));
    EXPECT_EQ(flipped(false, true), (std::vector{c[2], c[4], c[1], c[3]}));
    EXPECT_EQ(flipped(true, true), (std::vector{c[4], c[2], c[3], c[1]}));
}

TEST_P(Picture, AtHalfPixelsEachTexelShowsOnce) {
    const Sprite sprite = upload({37, 23}, picture_of({37, 23}, texel_at).pixels);
    for (const Flip flip : {Flip{}, Flip{.x = true}, Flip{.y = true}, Flip{true, false, true}}) {
        const auto drawn_at = [&](float place) {
            return render({50, 50}, black,
                          [&] { canvas().draw(sprite, translate(place, place), {.flip = flip}); });
        };
        EXPECT_TRUE(drawn_at(3.5F) == drawn_at(3));
    }
}

TEST_P(Picture, AtlasNeighboursDoNotBleedAndTilesLeaveNoGaps) {
    const Image atlas = picture_of({50, 50}, [](int x, int y) {
        return x >= 17 && x < 33 && y >= 17 && y < 33 ? green : Color{255, 0, 255};
    });
    const Sprite tile{upload(atlas.size, atlas.pixels).texture, {.area = {17, 17, 16, 16}}};
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
        for (const float zoom : {0.25F, 1.5F, 7.25F}) {
            for (const float offset : {0.0F, 0.25F, 0.5F}) {
                const auto side = static_cast<int>(64 * zoom);
                const Image image = render({side + 4, side + 4}, black, [&] {
                    canvas().set_camera(translate(1 + offset, 1 + offset) * scale(zoom, zoom));
                    for (const float y : {0.0F, 16.0F, 32.0F, 48.0F}) {
                        for (const float x : {0.0F, 16.0F, 32.0F, 48.0F}) {
                            canvas().draw(tile, translate(x, y), {.filter = filter});
                        }
                    }
                });
                EXPECT_EQ(count_of(image, green), side * side) << "zoom " << zoom << ", offset " << offset;
                EXPECT_EQ(count_of(image, black), (side + 4) * (side + 4) - side * side);
            }
        }
    }
}

TEST_P(Picture, ALinearFilterMixesTexelsAndAWrapRepeatsThem) {
    Sprite sprite = upload({2, 1}, {black, white});
    const Image mixed =
        render({4, 1}, red, [&] { canvas().draw(sprite, scale(2, 1), {.filter = Filter::linear}); });
    EXPECT_EQ(mixed.pixels[0], black);
    EXPECT_TRUE(is_within_one(mixed.pixels[1], {64, 64, 64}));
    sprite.frame.area = {-1, 0, 4, 1};
    EXPECT_EQ(render({4, 1}, red, [&] { canvas().draw(sprite, {}, {.wrap = Wrap::repeat}); }).pixels,
              (std::vector{white, black, white, black}));
}

TEST_P(Picture, AnAreaPastItsPictureRepeatsTheEdgeAndShowsNoNeighbour) {
    upload({9, 9}, std::vector(81, red));
    Sprite sprite = upload({2, 1}, {green, blue});
    upload({9, 9}, std::vector(81, red));
    sprite.frame.area = {-1, -1, 4, 3};
    const Image wanted = picture_of({4, 3}, [](int x, int) { return x < 2 ? green : blue; });
    EXPECT_EQ(render({4, 3}, black, [&] { canvas().draw(sprite, {}); }).pixels, wanted.pixels);
}

TEST_P(Picture, AnUprightClipCutsTurnedSpritesAndTriangles) {
    const std::array<Vertex, 3> triangle{{{{-50, -50}}, {{150, -50}}, {{-50, 150}}}};
    const Image image = render({40, 20}, black, [&] {
        canvas().push_clip({2.4F, 3, 10, 5.6F});
        canvas().fill({-50, -50, 100, 100}, rotate(20), {.color = red, .blend = blend::none});
        canvas().pop_clip();
        canvas().push_clip({20, 3, 10, 5});
        canvas().draw_triangles({}, triangle, {}, {}, {.color = green});
    });
    EXPECT_EQ(count_of(image, red), 60);
    EXPECT_EQ(count_of(image, green), 50);
}

TEST_P(Picture, TwoTrianglesOfAnAtlasBlendIntoTheirNeighbours) {
    const Sprite sprite = upload({4, 2}, {black, black, white, white, black, black, white, white});
    const std::array<Vertex, 4> left{
        {{{0, 0}, {0, 0}}, {{4, 0}, {2, 0}}, {{4, 4}, {2, 2}}, {{0, 4}, {0, 2}}}};
    const Image image = render({4, 4}, red, [&] {
        canvas().draw_triangles(sprite, left, std::array{0U, 1U, 2U, 0U, 2U, 3U}, {},
                                {.filter = Filter::linear});
    });
    EXPECT_TRUE(is_within_one(pixel(image, 3, 1), {64, 64, 64}));
}

TEST_P(Picture, AHugeRectangleCoversWhatItShould) {
    for (const float huge : {1e6F, 1e12F, 1e30F}) {
        const Image image = render({64, 64}, black, [&] {
            canvas().fill({-huge, -huge, 2 * huge, 2 * huge}, {}, {.color = red});
            canvas().fill({24, 14, huge, huge}, {}, {.color = green});
        });
        EXPECT_EQ(count_of(image, green), 40 * 50) << huge;
        EXPECT_EQ(count_of(image, red), 64 * 64 - 40 * 50) << huge;
    }
}

TEST_P(Picture, ASpriteThatReachesFarKeepsItsTexels) {
    const Sprite sprite = upload({2, 2}, {red, green, blue, white});
    const Image image = render({2, 2}, black, [&] {
        canvas().push_clip({-1e20F, -1e20F, 2e20F, 2e20F}, rotate(30));
        canvas().draw(sprite, translate(1, 1) * scale(1e5F, 1e5F) * translate(-1.01F, -0.99F));
    });
    EXPECT_EQ(image.pixels, std::vector(4, green));
}

TEST_P(Picture, TrianglesAndBatchesMatchTheSpritesThatTheyCopy) {
    const Sprite sprite = upload({8, 8}, picture_of({8, 8}, texel_at).pixels);
    const Transform place = translate(3, 2) * scale(2, 2);
    const Style style{.color = {255, 255, 100}};
    const Image wanted = render({24, 24}, black, [&] { canvas().draw(sprite, place, style); });

    const std::array<Vertex, 4> square{
        {{{0, 0}, {0, 0}}, {{8, 0}, {8, 0}}, {{8, 8}, {8, 8}}, {{0, 8}, {0, 8}}}};
    const std::array indices{0U, 1U, 2U, 0U, 3U, 2U};
    EXPECT_TRUE(render({24, 24}, black,
                       [&] { canvas().draw_triangles(sprite, square, indices, place, style); }) == wanted);

    QuadBatch batch(sprite.texture);
    batch.add({.area = {0, 0, 8, 3}}, {}, style.color);
    batch.add({.area = {0, 3, 8, 5}}, translate(0, 3), style.color);
    EXPECT_TRUE(render({24, 24}, black, [&] { canvas().draw(batch, place); }) == wanted);
}

TEST_P(Picture, QuadsPastASixteenBitIndexAppearInPlace) {
    for (const int count : {16'383, 16'384, 16'385}) {
        const auto color_at = [&](int x, int y) { return y * 128 + x < count ? texel_at(x, y) : black; };
        const Image image = render({128, 130}, black, [&] {
            for (int i = 0; i < count; ++i) {
                const int row = i / 128;
                canvas().fill({static_cast<float>(i % 128), static_cast<float>(row), 1, 1}, {},
                              {.color = texel_at(i % 128, row)});
            }
        });
        EXPECT_TRUE(image == picture_of({128, 130}, color_at)) << count;
        EXPECT_EQ(frame.stats().batches, 1U);
    }
}

TEST_P(Picture, ASurfaceCanBeDrawnAsATexture) {
    const test::Offscreen inner(device(), {2, 2});
    const Image image = render({2, 3}, blue, [&] {
        canvas().push_surface({.target = inner.target(), .size = {2, 2}, .clear = Color{0, 0, 0, 0}});
        canvas().fill({0, 0, 1, 1}, {}, {.color = red});
        canvas().pop_surface();
        canvas().draw(Sprite{inner.color(), {.area = {0, 0, 2, 2}}}, translate(0, 1));
    });
    EXPECT_EQ(image.pixels, (std::vector{blue, blue, red, blue, blue, blue}));
}

TEST_P(Picture, GlobalZDoesNotEscapeAClip) {
    // A turn too small to move a pixel makes the clip a stencil.
    for (const float rotation : {0.0F, 0.01F}) {
        Tree tree;
        const NodeId clip = must(tree.add({.rotation = rotation, .clip = Box{0, 0, 100, 100}}));
        must(tree.add({.content = Box{50, 50, 100, 100}, .style = {.color = red}, .global_z = 5}, clip));
        must(tree.add({.content = Box{0, 0, 200, 200}, .style = {.color = green}}));
        const Image image = render({200, 200}, black, [&] { tree.draw(canvas()); });
        EXPECT_EQ(count_of(image, red), 2500) << rotation;
        EXPECT_EQ(count_of(image, green), 200 * 200 - 2500);
    }
}

TEST_P(Picture, ATurnedClipOnATargetWithNoStencilIsAnError) {
    const Target target = must(device().create_target({.color = upload({1, 1}, {black}).texture}));
    const auto clipped = [&](float degrees) {
        return run_frame(frame, canvas(), {.target = target, .size = {1, 1}}, {}, [&] {
            canvas().push_clip({-5, -5, 10, 10}, rotate(degrees));
            canvas().fill({0, 0, 1, 1});
        });
    };
    EXPECT_EQ(clipped(30).error(), Error::invalid_argument);
    EXPECT_OK(clipped(90));
    EXPECT_OK(device().destroy(target));
}

TEST_P(Picture, NestedClipsLeaveWhatAllOfThemWouldFill) {
    if (screen_kind == test::ScreenKind::msaa) GTEST_SKIP() << "its masks hold only whole pixels";
    constexpr Size size{48, 48};
    constexpr Box box{-15, -15, 30, 30};
    Dice dice(5);
    std::vector<Transform> places;
    std::vector<Image> masks;
    for (int i = 0; i < 6; ++i) {
        const Vec2 center{dice.between(14, 34), dice.between(14, 34)};
        places.push_back(translate(center.x, center.y) * rotate(i % 3 == 0 ? 0 : dice.between(0, 360)));
        masks.push_back(render(size, black, [&] { canvas().fill(box, places.back()); }));
    }
    for (int round = 0; round < 10; ++round) {
        Image wanted = picture_of(size, [](int, int) { return black; });
        const Image image = render(size, black, [&] {
            std::vector<std::size_t> pushed;
            for (int step = 1; step < 14; ++step) {
                if (pushed.empty() || (pushed.size() < 4 && !dice.one_in(3))) {
                    canvas().push_clip(box, places[pushed.emplace_back(dice.below(6))]);
                } else {
                    canvas().pop_clip();
                    pushed.pop_back();
                }
                canvas().fill({0, 0, 48, 48}, {},
                              {.color = {static_cast<std::uint8_t>(step), 0, 0}, .blend = blend::additive});
                for (std::size_t i = 0; i < wanted.pixels.size(); ++i) {
                    const auto is_inside = [&](std::size_t mask) { return masks[mask].pixels[i] == white; };
                    if (std::ranges::all_of(pushed, is_inside))
                        wanted.pixels[i].r += static_cast<std::uint8_t>(step);
                }
            }
        });
        EXPECT_TRUE(image == wanted) << "round " << round;
    }
}

}  // namespace
}  // namespace drawq::sprite
