// Blends, tints and effects, on real devices.
#include "flash_shader.hpp"
#include "palette_shader.hpp"
#include "sprite/benches.hpp"
#include "strength_shader.hpp"

namespace drawq::sprite {
namespace {

class Coloring : public PixelTest {
protected:
    Color filled(Color ground, const Style& style) {
        return render({1, 1}, ground, [&] { canvas().fill({0, 0, 1, 1}, {}, style); }).pixels.at(0);
    }
};
DRAWQ_ON_EVERY_DEVICE(Coloring);

constexpr Color half_red{255, 0, 0, 128};

TEST_P(Coloring, AClearWipesAnInfinityAlsoUnderAnOpaqueSprite) {
    if (!device().supports(Format::rgba16f).blended) GTEST_SKIP() << "no float targets";
    const Texture floats = test::must(device().create_texture({.size = {32, 32}, .format = Format::rgba16f}));
    const Target target = test::must(device().create_target({floats}));
    const float infinity = std::numeric_limits<float>::infinity();
    Frame own(device(), {.texture_slots = 1});  // With one slot, opaque parts are blended like the rest.
    own.begin();
    ASSERT_OK(
        own.add_pass({.view = {target, {32, 32}}, .clear = {std::array{infinity, infinity, infinity, 1.0F}}})
            .finish());
    canvas().begin(own, {.target = target, .size = {32, 32}, .clear = Color{0, 0, 0, 0}});
    canvas().fill({0, 0, 32, 32}, {}, {.color = {200, 100, 50}});
    ASSERT_OK(own.end());
    const Image shown =
        render({1, 1}, blue, [&] { canvas().draw(Sprite{floats, {.area = {0, 0, 1, 1}}}, {}); });
    EXPECT_TRUE(is_within_one(shown.pixels[0], {200, 100, 50}));
    EXPECT_OK(device().destroy(target));
    EXPECT_OK(device().destroy(floats));
}

TEST_P(Coloring, AnOpaqueTargetStaysOpaque) {
    const Sprite sprite = upload({1, 1}, {half_red});
    for (const Blend& blend : {blend::alpha, blend::premultiplied}) {
        EXPECT_TRUE(is_within_one(filled(blue, {.color = half_red, .blend = blend}), {128, 0, 127, 255}));
        const Image image = render({1, 1}, blue, [&] { canvas().draw(sprite, {}, {.blend = blend}); });
        EXPECT_TRUE(is_within_one(image.pixels[0], {128, 0, 127, 255}));
    }
}

TEST_P(Coloring, EveryPresetWeighsItsSourceByAlphaOnce) {
    constexpr Color ground{100, 200, 40};
    EXPECT_TRUE(is_within_one(filled(ground, {half_red, blend::additive}), {228, 200, 40}));
    EXPECT_TRUE(is_within_one(filled(ground, {half_red, blend::multiply}), {100, 100, 20}));
    EXPECT_TRUE(is_within_one(filled(ground, {half_red, blend::screen}), {178, 200, 40}));
    EXPECT_EQ(filled(ground, {half_red, blend::none}), (Color{128, 0, 0, 128}));
    EXPECT_EQ(filled({0, 0, 0, 0}, {half_red}), (Color{128, 0, 0, 128}));
    EXPECT_EQ(filled(half_red, {{0, 0, 0, 0}}), (Color{128, 0, 0, 128}));
}

TEST_P(Coloring, CustomBlendsAreToldApart) {
    constexpr Color gray{128, 128, 128};
    const Image image = render({2, 1}, gray, [&] {
        canvas().fill({0, 0, 1, 1}, {}, {gray, blend::factors(Factor::dst_color, Factor::zero)});
        canvas().fill({1, 0, 1, 1}, {}, {gray, blend::factors(Factor::one_minus_dst_color, Factor::one)});
    });
    EXPECT_TRUE(is_within_one(image.pixels[0], {64, 64, 64}));
    EXPECT_TRUE(is_within_one(image.pixels[1], {192, 192, 192}));
}

TEST_P(Coloring, GrayscaleKeepsLuminance) {
    EXPECT_TRUE(
        is_within_one(filled(black, {.color = green, .effect = &canvas().grayscale()}), {182, 182, 182}));
}

TEST_P(Coloring, UniformsCountByValue) {
    const Shader shader = must(device().create_shader(flash_shader));
    const Sprite hero = upload({1, 1}, {Color{9, 9, 9}});
    Canvas& canvas = PixelTest::canvas();
    using Flash = std::array<float, 4>;
    const auto flashed = [&](const std::vector<Flash>& colors) {
        return render({4, 1}, black, [&] {
            float x = 0;
            for (const Flash& color : colors) {
                const Effect flash{.shader = shader, .uniforms = bytes_of(color)};
                canvas.draw(hero, translate(x++, 0), {.effect = &flash});
            }
        });
    };
    EXPECT_EQ(flashed({{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {1, 1, 1, 1}}).pixels,
              (std::vector{red, green, blue, white}));
    EXPECT_EQ(frame.stats().draw_calls, 4U);
    EXPECT_EQ(flashed(std::vector(4, Flash{1, 0, 0, 1})).pixels, std::vector(4, red));
    EXPECT_EQ(frame.stats().draw_calls, 1U);
    EXPECT_OK(device().destroy(shader));
}

TEST_P(Coloring, AnAddedColourStopsAtWhiteAndKeepsTheOutline) {
    const Sprite hero = upload({3, 1}, {Color{200, 0, 0}, Color{0, 0, 0, 128}, Color{0, 0, 0, 0}});
    const Image image =
        render({3, 1}, black, [&] { canvas().draw(hero, {}, {.added = {255, 255, 0, 102}}); });
    EXPECT_TRUE(is_within_one(image.pixels[0], {255, 102, 0}));
    EXPECT_TRUE(is_within_one(image.pixels[1], {51, 51, 0}));
    EXPECT_EQ(image.pixels[2], black);
}

TEST_P(Coloring, ValuesDifferWithinACallAndEachPictureHasItsOwnCoordinates) {
    const Shader shader = must(device().create_shader(strength_shader));
    const Effect flash{.shader = shader};
    const Sprite one = upload({1, 1}, {green});
    const Sprite two = upload({2, 1}, {black, green});
    const Image image = render({3, 1}, black, [&] {
        canvas().draw(one, {}, {.effect = &flash, .values = {1, 0, 0, 1}});
        canvas().draw(two, translate(1, 0), {.effect = &flash, .values = {1, 0, 0, 0.2F}});
    });
    EXPECT_TRUE(is_within_one(image.pixels[0], {255, 0, 128}));
    EXPECT_TRUE(is_within_one(image.pixels[1], {51, 0, 64}));
    EXPECT_TRUE(is_within_one(image.pixels[2], {51, 204, 191}));
    EXPECT_EQ(frame.stats().draw_calls, 1U);
    EXPECT_OK(device().destroy(shader));
}

TEST_P(Coloring, AnEffectSamplesTexturesOfItsOwn) {
    const Shader shader = must(device().create_shader(palette_shader));
    const Sprite first = upload({1, 1}, {black});
    const Sprite second = upload({1, 1}, {Color{1, 0, 0}});
    const TextureBinding palette{upload({2, 1}, {green, blue}).texture};
    const Effect swap{.shader = shader, .textures = {&palette, 1}};
    const Image image = render({2, 1}, black, [&] {
        canvas().draw(first, {}, {.effect = &swap});
        canvas().draw(second, translate(1, 0), {.effect = &swap});
    });
    EXPECT_EQ(image.pixels, (std::vector{green, blue}));
    EXPECT_OK(device().destroy(shader));
}

TEST_P(Coloring, AQueuedTextureCannotChangeAndOutlivesItsDestruction) {
    const Sprite sprite = must(create_sprite(device(), {{1, 1}, {red}}));
    const Image image = render({1, 1}, black, [&] {
        canvas().draw(sprite, {});
        EXPECT_EQ(device().update(sprite.texture, {0, 0, 1, 1}, bytes_of(green)).error(),
                  Error::resource_queued);
        EXPECT_OK(device().destroy(sprite.texture));
    });
    EXPECT_EQ(image.pixels[0], red);
}

}  // namespace
}  // namespace drawq::sprite
