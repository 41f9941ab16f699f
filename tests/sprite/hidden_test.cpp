// What is clear or hidden is not shaded, and the picture stays as it is.
#include "drawq/driver.hpp"
#include "drawq/explain.hpp"
#include "drawq/sprite/render_texture.hpp"
#include "sprite/pictures.hpp"

namespace drawq::sprite {
namespace {

class Hiding : public PixelTest {
protected:
    static constexpr Size size{300, 260};

    Sprite upload_image(const Image& image) { return upload(image.size, image.pixels); }
    Sprite made(Outline outline, Size of) {
        Dice dice(1);
        return upload_image(picture_with(outline, of, false, dice));
    }
    /// Of the default mode, whose picture must be that of `none`.
    FrameStats stats_of(const std::function<void()>& draw) {
        const Image wanted = render(size, blue, draw, unbatched);
        EXPECT_EQ(frame.stats().hidden, 0U);
        EXPECT_TRUE(is_same_picture(render(size, blue, draw), wanted));
        return frame.stats();
    }
    [[nodiscard]] bool makes_copies() const {
        const std::string name = device().name();
        return name.starts_with("llvmpipe") && screen_kind == test::ScreenKind::texture &&
               (name.find("OpenGL 4.5") != name.npos || name.find("ES 3.2") != name.npos);
    }
};
DRAWQ_ON_EVERY_DEVICE(Hiding);

TEST_P(Hiding, DrawsUnderOpaqueOnesAreCountedAndNotShaded) {
    const Sprite tile = made(Outline::opaque, {50, 52});
    const Sprite disc = made(Outline::disc, {40, 40});
    const FrameStats stats = stats_of([&] {
        canvas().draw(disc, translate(100, 100) * rotate(30));
        canvas().draw(tile, scale(6, 5));
        // No one of these hides anything, but together they do.
        for (int y = 0; y < 5; ++y) {
            for (int x = 0; x < 6; ++x) {
                canvas().draw(
                    tile, translate(static_cast<float>(50 * x) + 0.3F, static_cast<float>(52 * y) + 0.3F));
            }
        }
    });
    EXPECT_EQ(stats.submitted, 32U);
    EXPECT_EQ(stats.hidden, 2U);
    EXPECT_EQ(stats.draw_calls, 1U);
    EXPECT_DOUBLE_EQ(stats.overdraw(), 1);
}

TEST(HidingExplained, NoAdviceUndoesTheCallForOpaqueParts) {
    NullDevice device;
    Canvas canvas = must(Canvas::create(device, {.slow_pixels = true}));
    Frame frame(device);
    ASSERT_OK(run_frame(frame, canvas, {.size = {400, 400}}, {.explain = true}, [&] {
        canvas.fill({0, 0, 400, 400});
        canvas.fill({0, 0, 20, 20}, {}, {.color = {255, 0, 0, 128}});
    }));
    const Explanation explanation = must(explain(frame));
    EXPECT_EQ(explanation.batches.size(), 2U);
    EXPECT_TRUE(explanation.advice.empty());
}

TEST_P(Hiding, ClearPartsAreNotShaded) {
    for (const auto& [outline, most] : {std::pair(Outline::frame, 0.75),
                                        {Outline::diamond, 0.75},
                                        {Outline::margin, 0.3},
                                        {Outline::clear, 0.0}}) {
        const Sprite sprite = made(outline, size);
        EXPECT_LE(stats_of([&] { canvas().draw(sprite, {}); }).overdraw(), most) << static_cast<int>(outline);
    }
}

TEST_P(Hiding, NothingIsHiddenByWhatLetsItShow) {
    const Sprite wall = made(Outline::opaque, size);
    const std::array styles{Style{.color = {255, 255, 255, 254}}, Style{.blend = blend::additive},
                            Style{.blend = blend::multiply}, Style{.effect = &canvas().grayscale()}};
    for (const Style& style : styles) {
        const auto draw = [&] {
            canvas().fill({0, 0, 100, 100}, {}, {.color = red});
            canvas().draw(wall, {}, style);
        };
        EXPECT_EQ(stats_of(draw).hidden, 0U);
    }
    const auto behind_a_callback = [&] {
        canvas().fill({0, 0, 100, 100}, {}, {.color = red});
        canvas().call_back([] {});
        canvas().draw(wall, {});
    };
    EXPECT_EQ(stats_of(behind_a_callback).hidden, 0U);
}

TEST_P(Hiding, AnUpdateChangesWhatAPictureHides) {
    const Sprite wall = upload({1, 1}, {green});
    const auto draw = [&] {
        canvas().fill({0, 0, 300, 260}, {}, {.color = red});
        canvas().draw(wall, scale(300, 260));
    };
    EXPECT_EQ(stats_of(draw).hidden, 1U);
    ASSERT_OK(device().update(wall.texture, {0, 0, 1, 1}, bytes_of(Color{0, 0, 0, 0})));
    EXPECT_EQ(count_of(render(size, blue, draw), red), 300 * 260);
}

TEST_P(Hiding, AFaultIsReportedEvenIfItsDrawIsHidden) {
    const Sprite gone = must(create_sprite(device(), {{1, 1}, {red}}));
    ASSERT_OK(device().destroy(gone.texture));
    const test::Offscreen target(device(), size);
    const Status status = run_frame(frame, canvas(), {.target = target.target(), .size = size}, {}, [&] {
        canvas().draw(gone, scale(200, 200), {.label = "the hero"});
        canvas().fill({0, 0, 300, 260});
    });
    EXPECT_EQ(status.error(), Error::stale_handle);
    EXPECT_NE(status.message().find("the hero"), std::string::npos) << status.message();
}

// With texels that are opaque or clear, painting by hand needs no rounding.
TEST_P(Hiding, UprightScenesAreWhatPaintingEachPixelGives) {
    const std::vector<Image> pictures = game_pictures(false);
    std::vector<Sprite> sprites(pictures.size());
    std::ranges::transform(pictures, sprites.begin(),
                           [&](const Image& image) { return upload_image(image); });
    for (std::uint32_t seed = 1; seed <= 4; ++seed) {
        Dice dice(seed);
        Image wanted{size, std::vector(static_cast<std::size_t>(size.width * size.height), blue)};
        const Image got = render(size, blue, [&] {
            for (int i = 0; i < 40; ++i) {
                const auto which = static_cast<std::size_t>(dice.below(static_cast<int>(sprites.size())));
                const Image& picture = pictures[which];
                const int zoom = dice.pick(std::array{1, 1, 2, 3});
                const Rect clip =
                    dice.one_in(4) ? Rect{dice.below(100), dice.below(100), 150, 120} : Rect{0, 0, 300, 260};
                const Rect at{dice.below(380) - 100, dice.below(340) - 100, zoom * picture.size.width,
                              zoom * picture.size.height};
                const Flip flip{dice.one_in(3), dice.one_in(3)};
                const auto real = [](int value) { return static_cast<float>(value); };
                canvas().push_clip({real(clip.x), real(clip.y), real(clip.width), real(clip.height)});
                canvas().draw(sprites[which],
                              translate(real(at.x) + dice.between(-0.4F, 0.4F), real(at.y)) *
                                  scale(real(zoom), real(zoom)),
                              {.flip = flip});
                canvas().pop_clip();
                for (int y = std::max(at.y, clip.y); y < std::min(at.y + at.height, clip.y + clip.height);
                     ++y) {
                    for (int x = std::max(at.x, clip.x); x < std::min(at.x + at.width, clip.x + clip.width);
                         ++x) {
                        const Color texel =
                            pixel(picture, (flip.x ? at.x + at.width - 1 - x : x - at.x) / zoom,
                                  (flip.y ? at.y + at.height - 1 - y : y - at.y) / zoom);
                        const int index = y * size.width + x;
                        if (texel.a != 0) wanted.pixels[static_cast<std::size_t>(index)] = texel;
                    }
                }
            }
        });
        EXPECT_TRUE(is_same_picture(got, wanted)) << "seed " << seed;
        EXPECT_LE(frame.stats().draw_calls, 2U);
    }
}

TEST_P(Hiding, CopiesKeepTheirPlaceAmongWhatIsShaded) {
    std::vector<Sprite> sprites;
    for (const Image& picture : game_pictures(true)) sprites.push_back(upload_image(picture));
    const RenderTexture layer = must(RenderTexture::create(device(), {90, 70}));
    std::uint64_t copies = 0;
    for (std::uint32_t seed = 1; seed <= 6; ++seed) {
        copies += stats_of([&] {
                      Dice dice(seed);
                      const auto whole = [&](int end) { return static_cast<float>(dice.below(end)); };
                      canvas().push_surface(layer.surface(Color{9, 200, 9, 100}));
                      canvas().draw(sprites[static_cast<std::size_t>(seed)], translate(-5, 3));
                      canvas().pop_surface();
                      for (int i = 0; i < 50; ++i) {
                          // Opaque ones come first, since little can be copied once something is blended.
                          Sprite sprite = sprites[static_cast<std::size_t>(dice.below(i < 35 ? 3 : 24))];
                          if (dice.one_in(4)) sprite.frame.area = {2, 5, 9, 12};
                          const Transform place = translate(whole(340) - 60, whole(300) - 60);
                          switch (dice.below(14)) {
                              case 0: canvas().draw(sprite, place, {.color = {200, 255, 90}}); break;
                              case 1: canvas().draw(sprite, place * scale(2, 1)); break;
                              case 2: canvas().draw(sprite, place, {.flip = {dice.one_in(2), true}}); break;
                              case 3: canvas().draw(sprite, place, {.flip = {.diagonal = true}}); break;
                              case 4: canvas().draw(sprite, place, {.added = {30, 0, 0, 255}}); break;
                              case 5:
                                  canvas().fill({0, 0, 70, 45}, place,
                                                {.color = {static_cast<std::uint8_t>(5 * i), 77, 1}});
                                  break;
                              case 6:
                                  canvas().fill({0, 0, 30, 45}, place,
                                                {.color = dice.color(), .blend = blend::none});
                                  break;
                              case 7: canvas().draw(layer.sprite(), place, {.blend = blend::none}); break;
                              default: canvas().draw(sprite, place * translate(0.3F, 0));
                          }
                          if (seed == 6 && i == 25) canvas().call_back([] {});
                      }
                  }).copies;
    }
    if (makes_copies()) {
        EXPECT_GT(copies, 50U);
    }
}

// Its owner may have given it a swizzle or a base level, which a copy would ignore.
TEST_P(Hiding, ATextureWhoseNativeNameIsOutIsShaded) {
    const Sprite wall = made(Outline::opaque, size);
    const auto draw = [&] { canvas().draw(wall, {}, {.blend = blend::none}); };
    EXPECT_EQ(stats_of(draw).copies != 0, makes_copies());
    ASSERT_OK(expose_texture(device(), wall.texture));
    EXPECT_EQ(stats_of(draw).copies, 0U);
}

TEST_P(Hiding, APassKeepsItsPiecesWhileALaterBucketUsesTheCanvas) {
    struct Meddler : DrawSource {
        SourceCounts submit(Recorder& /*out*/) override {
            meddle();
            return {};
        }
        void closed() override {}
        std::function<void()> meddle;
    };
    const auto draw = [&](Color color) {
        canvas().fill({0, 0, 300, 260}, {}, {.color = blue});
        canvas().fill({0, 0, 300, 200}, {}, {.color = color});
    };
    const test::Offscreen first(device(), size);
    const test::Offscreen second(device(), size);
    for (const bool trims : {false, true}) {
        frame.begin();
        Pass& other = canvas().begin(frame, {.target = second.target(), .size = size});
        draw(green);
        Pass& pass = canvas().begin(frame, {.target = first.target(), .size = size, .clear = Color{}});
        draw(red);
        const auto meddler = std::make_shared<Meddler>();
        meddler->meddle = [&] {
            if (trims) return canvas().trim();
            EXPECT_OK(other.finish());
        };
        pass.add_bucket({.source = meddler});
        EXPECT_OK(pass.finish());
        EXPECT_OK(frame.end());
        EXPECT_EQ(count_of(first.read(), red), 300 * 200);
        EXPECT_EQ(count_of(second.read(), green), 300 * 200);
    }
}

TEST_P(Hiding, APileOfTurnedSpritesIsMostlyHidden) {
    Sprite disc = made(Outline::disc, {32, 32});
    disc.frame.pivot = {0.5F, 0.5F};
    const FrameStats stats = stats_of([&] {
        Dice dice(2);
        for (int i = 0; i < 1500; ++i) {
            canvas().draw(disc, translate(dice.between(100, 200), dice.between(100, 200)) *
                                    rotate(dice.between(0, 360)));
        }
    });
    EXPECT_GT(stats.hidden, 300U);
}

}  // namespace
}  // namespace drawq::sprite
