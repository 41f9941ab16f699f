// Smooth shapes against distance functions, and panels against their texels.
#include <cmath>
#include <limits>
#include <numbers>

#include "core/allocations.hpp"
#include "drawq/sprite/render_texture.hpp"
#include "sprite/benches.hpp"

namespace drawq::sprite {
namespace {

class Figures : public PixelTest {
protected:
    static constexpr Size size{96, 96};
    static constexpr Color clear{0, 0, 0, 0};

    /// `outside` gives a point's distance from the shape's edge, which is negative within it.
    void expect_edge(const std::function<void()>& draw, const std::function<float(Vec2)>& outside) {
        const Image image = render(size, clear, draw);
        EXPECT_EQ(frame.stats().draw_calls, 1U);
        float worst = 0;
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                const float distance = outside({static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F});
                const float wanted = std::clamp(0.5F - distance, 0.0F, 1.0F);
                worst = std::max(worst, std::abs(static_cast<float>(pixel(image, x, y).a) / 255 - wanted));
            }
        }
        EXPECT_LT(worst, 0.12F);  // An arc's straight sides stray by a tenth of a pixel.
    }

    float area_of(const std::function<void()>& draw) {
        float area = 0;
        for (const Color color : render(size, clear, draw).pixels) area += static_cast<float>(color.a) / 255;
        return area;
    }

    void SetUp() override { screen_kind = test::ScreenKind::texture; }
};
DRAWQ_ON_EVERY_DEVICE(Figures);

TEST_P(Figures, CirclesAndRoundedBoxesFollowTheirDistance) {
    Dice dice(3);
    for (int i = 0; i < 6; ++i) {
        const Vec2 half = i % 2 == 0 ? Vec2{} : Vec2{dice.between(1, 12), dice.between(1, 12)};
        const float radius = dice.between(6, 20);
        const float width = dice.between(1, 7);
        const Transform place = translate(dice.between(44, 52), dice.between(44, 52)) *
                                rotate(dice.between(0, 360)) * scale(i % 3 == 0 ? -1 : 1, 1);
        const Vec2 corner = half + Vec2{radius, radius};
        const Figure figure = i % 2 == 0
                                  ? Figure(Circle{{}, radius})
                                  : RoundedBox{{-corner.x, -corner.y, 2 * corner.x, 2 * corner.y}, radius};
        const Transform back = inverse(place).value_or(Transform{});
        const auto outside = [&](Vec2 point) {
            const Vec2 own = back * point;
            const Vec2 past = Vec2{std::abs(own.x), std::abs(own.y)} - half;
            return length({std::max(past.x, 0.0F), std::max(past.y, 0.0F)}) - radius;
        };
        expect_edge([&] { canvas().fill_figure(figure, place); }, outside);
        expect_edge([&] { canvas().stroke(figure, width, place); },
                    [&](Vec2 point) { return std::abs(outside(point)) - width / 2; });
    }
}

TEST_P(Figures, CoverTheirTrueArea) {
    const std::array<Vec2, 3> triangle{{{10, 10}, {10.3F, 70}, {70, 10}}};
    const std::array<Vec2, 3> corner{{{10, 10.2F}, {50, 10.2F}, {50, 60.2F}}};
    const std::array<Vec2, 4> square{{{20, 20}, {60, 20}, {60, 60}, {20, 60}}};
    const Transform stretch = translate(48, 48) * scale(4, 1);
    constexpr float pi = std::numbers::pi_v<float>;
    EXPECT_NEAR(area_of([&] { canvas().fill_figure(Polygon{triangle}); }), 1800, 3);
    EXPECT_NEAR(area_of([&] { canvas().stroke(Polyline{corner}, 6); }), 90 * 6, 2);
    EXPECT_NEAR(area_of([&] { canvas().stroke(Polygon{square}, 3); }), 160 * 3, 2);
    EXPECT_NEAR(area_of([&] { canvas().stroke(Line{{10, 10}, {70, 90}}, 0.25F); }), 25, 1);
    EXPECT_NEAR(area_of([&] { canvas().stroke(Line{{0, -20}, {0, 20}}, 2, stretch); }), 40 * 8, 1);
    EXPECT_NEAR(area_of([&] { canvas().fill_figure(Circle{{}, 10}, stretch); }), 400 * pi, 10);
    EXPECT_NEAR(area_of([&] { canvas().stroke(Circle{{48, 48}, 5}, 30); }), 400 * pi, 10);
    EXPECT_NEAR(area_of([&] { canvas().fill_figure(RoundedBox{{8, 8.3F, 80, 0.2F}, 4}); }), 16, 0.5);
    EXPECT_EQ(area_of([&] { canvas().fill_figure(Circle{{}, 1e6F}); }), 96 * 96);
}

TEST_P(Figures, OnWholePixelsAreSharpAndNeverOverlapThemselves) {
    constexpr Color half{255, 255, 255, 128};
    const Image image = render(size, clear, [&] {
        canvas().stroke(RoundedBox{{10, 10, 40, 30}, 0}, 2, {}, {.color = half});
        canvas().stroke(Line{{10, 60.5F}, {50, 60.5F}}, 1, {}, {.color = half});
    });
    EXPECT_EQ(count_of(image, {128, 128, 128, 128}), 280 + 40);
    EXPECT_EQ(count_of(image, clear), 96 * 96 - 320);
}

TEST_P(Figures, ShareTheCallOfSpritesWithEitherFilterAndAllocateNothingWhenWarm) {
    const Sprite sprite = upload({2, 2}, {red, green, blue, white});
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
        const auto draw = [&] {
            canvas().draw(sprite, scale(3.3F, 3.3F), {.filter = filter});
            canvas().fill_figure(Circle{{5, 5}, 9});
            canvas().stroke(Line{{0, 0}, {9, 5}}, 2);
            canvas().draw(sprite, scale(2.3F, 3.3F), {.filter = filter});
        };
        render(size, black, draw);
        render(size, black, [&] { EXPECT_EQ(test::allocations_in(draw), 0U); });
        EXPECT_EQ(frame.stats().draw_calls, 1U);
    }
}

TEST_P(Figures, PanelsKeepTheirCornersInTrimmedAndTurnedFrames) {
    const Sprite upright = upload({3, 2}, {red, green, blue, white, black, red});
    Sprite turned = upload({2, 3}, {white, red, black, green, red, blue});
    turned.frame.rotated = true;
    for (Sprite sprite : {upright, turned}) {
        sprite.frame.untrimmed = {4, 2};
        sprite.frame.offset = {1, 0};
        Image image = render({7, 3}, clear, [&] { canvas().draw_panel(sprite, {2, 1, 1, 0}, {0, 0, 7, 3}); });
        EXPECT_EQ(image.pixels, (std::vector{clear, red,   green, green, green, green, blue,  //
                                             clear, white, black, black, black, black, red,   //
                                             clear, white, black, black, black, black, red}));
        image = render({7, 3}, clear, [&] { canvas().draw_repeated(sprite, {-4e6F, 0, 4e6F + 6, 3}); });
        EXPECT_EQ(image.pixels, (std::vector{clear, red,   green, blue, clear, red,   clear,  //
                                             clear, white, black, red,  clear, white, clear,  //
                                             clear, red,   green, blue, clear, red,   clear}));
    }
}

TEST_P(Figures, MipmapsAverageAFrameAtAnyOffsetAndFollowUpdates) {
    // The left half has a white column in every eight. The right half is a neighbour.
    std::vector<Color> texels(std::size_t{128} * 64, red);
    for (std::size_t i = 0; i < texels.size(); ++i) {
        if (i % 128 < 64) texels[i] = i % 8 == 0 ? white : black;
    }
    Sprite lines = upload({128, 64}, texels);
    lines.frame.area.width = 64;
    const auto shown = [&](float offset, float zoom) {
        return render({6, 6}, blue, [&] {
            canvas().draw(lines, translate(offset, -offset) * scale(zoom, zoom), {.filter = Filter::mipmap});
        });
    };
    for (const float offset : {0.0F, 0.2F, 0.4375F, -0.3F}) {
        EXPECT_EQ(count_of(shown(offset, 0.125F), {32, 32, 32}), 36);
        EXPECT_EQ(count_of(shown(offset, 0.105F), {32, 32, 32}), 36);
    }
    std::ranges::fill(texels, green);
    EXPECT_OK(device().update(lines.texture, {0, 0, 128, 64}, std::as_bytes(std::span(texels))));
    EXPECT_EQ(count_of(shown(0, 0.125F), green), 36);
}

TEST_P(Figures, ADistanceFieldIsSharpAtAnyZoom) {
    // A square of 8 texels, in a field with a range of 4.
    Image field{{16, 16}, {}};
    for (int i = 0; i < 256; ++i) {
        const float inside =
            4 - static_cast<float>(std::max(std::abs(i % 16 * 2 - 15), std::abs(i / 16 * 2 - 15))) / 2;
        const auto level =
            static_cast<std::uint8_t>(std::lround(255 * std::clamp(0.5F + inside / 4, 0.0F, 1.0F)));
        field.pixels.push_back({level, 0, level, 255});
    }
    const Font font{.glyphs = {{U'A', {0, 0, 16, 16}, {}, 16}},
                    .pages = {keep(must(device().create_texture(field)))},
                    .field = DistanceField::multi,
                    .distance_range = 4};
    const Image image = render(size, clear, [&] { canvas().draw_text(font, "A", {}); });
    EXPECT_EQ(count_of(image, white), 64);
    EXPECT_EQ(count_of(image, clear), 96 * 96 - 64);
    const Image large = render(size, clear, [&] { canvas().draw_text(font, "A", scale(5, 5)); });
    EXPECT_EQ(pixel(large, 19, 40), clear);
    EXPECT_EQ(pixel(large, 20, 40), white);
}

TEST_P(Figures, ARenderTextureResizesAndASurfaceHasARatioAndSnaps) {
    const Sprite pair = upload({2, 1}, {red, green});
    RenderTexture texture = must(RenderTexture::create(device(), {2, 2}));
    EXPECT_EQ(texture.resize({-1, 4}).error(), Error::invalid_argument);
    EXPECT_EQ(texture.size(), (Size{2, 2}));
    EXPECT_OK(texture.resize({6, 1}));
    const Image image = render({6, 1}, blue, [&] {
        Surface surface = texture.surface(black);
        surface.pixel_ratio = 2;
        surface.snap = true;
        canvas().push_surface(surface);
        EXPECT_EQ(canvas().camera(), Transform{});
        EXPECT_EQ(canvas().visible(), (Bounds{0, 0, 3, 0.5F}));
        for (const float x : {0.1F, 1.4F})
            canvas().draw(pair, translate(x, 0) * scale(0.5F, 0.5F), {.filter = Filter::linear});
        canvas().pop_surface();
        canvas().draw(texture.sprite(), {});
    });
    EXPECT_EQ(image.pixels, (std::vector{red, green, black, red, green, black}));
}

using FiguresOnPaper = PaperTest;

TEST_F(FiguresOnPaper, ReachABackEndThatTakesVertices) {
    run([&] { canvas.fill_figure(RoundedBox{{10, 10, 20, 20}, 0}); });
    EXPECT_EQ(notebook.quads.size(), 10U);
    for (const Notebook::Quad& quad : notebook.quads) {
        for (const QuadVertex& corner : quad.corners)
            EXPECT_EQ(corner.color.a, std::abs(corner.position.x - 20) < 10 ? 255 : 0);
    }
}

TEST_F(FiguresOnPaper, WhatMakesNoSenseIsANamedErrorOrCulled) {
    const std::array<Vec2, 4> dart{{{0, 0}, {10, 5}, {0, 10}, {3, 5}}};
    EXPECT_EQ(attempt([&] { canvas.fill_figure(Polygon{dart}); }).error(), Error::invalid_argument);
    EXPECT_EQ(attempt([&] { canvas.fill_figure(Line{}); }).error(), Error::invalid_argument);
    EXPECT_EQ(attempt([&] { canvas.draw_panel(numbered(1), {6, 0, 6, 0}, {}); }).error(),
              Error::invalid_argument);
    EXPECT_EQ(attempt([&] { canvas.draw(numbered(1), {}, {.filter = Filter::mipmap}); }).error(),
              Error::missing_feature);
    EXPECT_EQ(run_frame(frame, canvas, {.size = size, .pixel_ratio = 0}, {}, [] {}).error(),
              Error::invalid_argument);
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    const FrameStats stats = run([&] {
        canvas.fill_figure(Circle{{5, 5}, nan});
        canvas.fill_figure(Polygon{});
        canvas.stroke(Line{{}, {nan, 1}}, 1);
        canvas.stroke(Circle{{5, 5}, 3}, -1);
        canvas.draw_repeated(numbered(1), {0, 0, nan, 5});
    });
    EXPECT_EQ(stats.culled, 5U);
    EXPECT_EQ(stats.submitted, 0U);
}

TEST(Transforms, AnInverseUndoes) {
    const Transform camera = look_at({300, -20}, {640, 480}, 2.5F, 30);
    EXPECT_LT(length(inverse(camera).value_or(Transform{}) * Vec2{320, 240} - Vec2{300, -20}), 1e-3F);
    EXPECT_FALSE(inverse(scale(1, 0)));
}

}  // namespace
}  // namespace drawq::sprite
