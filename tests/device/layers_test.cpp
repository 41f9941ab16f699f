// Array and cube textures, the caller's levels, and slices of them as targets.
#include "cube_shader.hpp"
#include "device/probing.hpp"
#include "layers_shader.hpp"
#include "shadow_shader.hpp"

namespace drawq::test {
namespace {

class Layers : public ProbeTest {
protected:
    Texture with_pixels(const TextureDesc& desc, std::string_view letters) {
        return texture(desc, std::as_bytes(std::span<const Color>(image_of(letters).pixels)));
    }

    Draw array_probe(Texture array, float layer, float level, Point at) {
        const TextureBinding tint{texture("w")};
        return probe_with(layers_shader,
                          std::array{tint, TextureBinding{array, {.mip = MipFilter::nearest}}, tint},
                          {at.x, at.y, layer, level});
    }
    Color in_layer(Texture array, float layer, float level = 0, Point at = {0.5F, 0.5F}) {
        return must(try_pixel(array_probe(array, layer, level, at)));
    }
    Color towards(Texture cube, const Four& direction_and_level,
                  const Sampler& sampler = {.mip = MipFilter::nearest}) {
        return must(try_pixel(
            probe_with(cube_shader, std::array{TextureBinding{cube, sampler}}, direction_and_level)));
    }

    /// Clears to blue, and draws red into the top left pixel.
    void mark(const TargetDesc& desc, Size size) {
        EXPECT_OK(run({.view = {target(desc), size}, .clear = {Four{0, 0, 1, 1}, 1.0F}},
                      [&](Brush& brush) { brush.draw({solid()}, quad({0, 0, 1, 1}, red)); }));
    }
};
DRAWQ_ON_EVERY_DEVICE(Layers);

TEST_P(Layers, AnArrayHoldsEachLayerOfEachLevel) {
    const Texture array = with_pixels({.size = {2, 1}, .kind = TextureKind::array, .layers = 3, .levels = 2},
                                      "rgbwgr"
                                      "wbg");
    EXPECT_EQ(in_layer(array, 0, 0, {0.75F, 0.5F}), green);
    EXPECT_EQ(in_layer(array, 1, 0, {0.25F, 0.5F}), blue);
    EXPECT_EQ(in_layer(array, 2, 0, {0.75F, 0.5F}), red);
    EXPECT_EQ(in_layer(array, 0, 1), white);
    EXPECT_EQ(in_layer(array, 2, 1), green);
    ASSERT_OK(device().update(array, {0, 0, 1, 1}, bytes_of(red), {1, 1}));
    EXPECT_EQ(in_layer(array, 1, 1), red);
    EXPECT_EQ(in_layer(array, 1, 0, {0.25F, 0.5F}), blue);
}

TEST_P(Layers, AnArrayOfOneLayerIsStillAnArrayAndStartsBlank) {
    const Texture array = texture({.size = {2, 2}, .kind = TextureKind::array, .levels = 2});
    EXPECT_EQ(in_layer(array, 0, 0), blank);
    EXPECT_EQ(in_layer(array, 0, 1), blank);
}

TEST_P(Layers, FewerLevelsThanAWholeChainEndAtTheLast) {
    const Texture two = with_pixels({.size = {4, 1}, .levels = 2},
                                    "rrrr"
                                    "gg");
    EXPECT_EQ(probe(two, {0.25F, 0.5F}, 0), red);
    EXPECT_EQ(probe(two, {0.25F, 0.5F}, 2), green);
}

TEST_P(Layers, MipmapsAreMadeForEveryLayer) {
    const Texture array =
        with_pixels({.size = {2, 1}, .mipmaps = true, .kind = TextureKind::array, .layers = 2}, "rbgg");
    EXPECT_TRUE(is_near(in_layer(array, 0, 1), {128, 0, 128, 255}));
    EXPECT_EQ(in_layer(array, 1, 1), green);
    mark({.color = array, .slice = {.layer = 1}}, {2, 1});
    EXPECT_TRUE(is_near(in_layer(array, 1, 1), {128, 0, 128, 255}));
}

TEST_P(Layers, ACubesFacesComeInTheOrderOfTheAxesAndFilterAcrossEdges) {
    const Texture cube = with_pixels({.size = {1, 1}, .kind = TextureKind::cube}, "rgbw.r");
    const std::array<Four, 6> axes{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
    Image faces{{6, 1}, {}};
    for (const Four& axis : axes) faces.pixels.push_back(towards(cube, axis));
    EXPECT_EQ(sketch(faces), "rgbw.r");
    EXPECT_TRUE(
        is_near(towards(cube, {1, 0.999F, 0}, {Filter::linear, Filter::linear}), {128, 0, 128, 255}, 2));
}

// Seen along +z, a face's first row is up and its first column is at -x.
TEST_P(Layers, AFaceThatIsDrawnLiesAsOneThatIsUploaded) {
    const Texture cube = texture({.size = {2, 2}, .kind = TextureKind::cube});
    const Texture depth = texture({.size = {2, 2}, .format = Format::depth});
    const auto front = [&] {
        return sketch({{2, 2},
                       {towards(cube, {-0.5F, 0.5F, 1}), towards(cube, {0.5F, 0.5F, 1}),
                        towards(cube, {-0.5F, -0.5F, 1}), towards(cube, {0.5F, -0.5F, 1})}});
    };
    mark({.color = cube, .depth = depth, .slice = {.layer = 4}}, {2, 2});
    EXPECT_EQ(front(), "rb/bb");
    EXPECT_EQ(towards(cube, {0, 0, -1}), blank);
    ASSERT_OK(device().update(cube, {0, 0, 1, 1}, bytes_of(green), {.layer = 4}));
    EXPECT_EQ(front(), "gb/bb");
}

TEST_P(Layers, OneLevelOfOneLayerIsATarget) {
    const Texture array = texture({.size = {4, 4}, .kind = TextureKind::array, .layers = 2, .levels = 3});
    mark({.color = array, .slice = {1, 1}}, {2, 2});
    EXPECT_EQ(in_layer(array, 1, 1, {0.25F, 0.25F}), red);
    EXPECT_EQ(in_layer(array, 1, 1, {0.25F, 0.75F}), blue);
    for (const auto& [layer, level] : {std::pair(0.0F, 1.0F), {1, 0}, {1, 2}})
        EXPECT_EQ(in_layer(array, layer, level), blank);
}

TEST_P(Layers, SamplesResolveIntoTheirOwnLayerOrFace) {
    constexpr Size size{8, 8};
    const Texture array = texture({.size = size, .kind = TextureKind::array, .layers = 3});
    const Texture cube = texture({.size = size, .kind = TextureKind::cube});
    const Texture samples = texture({.size = size, .samples = 4});
    for (const auto& [resolved, layer] : {std::pair(array, 2U), {cube, 4U}}) {
        const Target smooth = target({.color = samples, .resolves = {resolved}, .slice = {.layer = layer}});
        ASSERT_OK(run({.view = {smooth, size}, .clear = {Four{0, 0, 1, 1}}},
                      [&](Brush& brush) { brush.draw({solid()}, quad({0, 0, 3, 8}, red)); }));
    }
    // The last row shows whether the rows have slipped.
    Image rows{{8, 2}, {}};
    const std::array centres{0.0625F, 0.1875F, 0.3125F, 0.4375F, 0.5625F, 0.6875F, 0.8125F, 0.9375F};
    for (const float x : centres) rows.pixels.push_back(in_layer(array, 2, 0, {x, centres.back()}));
    for (const float x : centres)
        rows.pixels.push_back(towards(cube, {2 * x - 1, 1 - 2 * centres.back(), 1}));
    EXPECT_EQ(sketch(rows), "rrrbbbbb/rrrbbbbb");
    EXPECT_EQ(in_layer(array, 0), blank);
    EXPECT_EQ(towards(cube, {1, 0, 0}), blank);
}

TEST_P(Layers, CascadesAreComparedAndFiltered) {
    const Texture cascades =
        texture({.size = {2, 1}, .format = Format::depth, .kind = TextureKind::array, .layers = 3});
    const Draw caster{solid({.depth = {Compare::less, true}})};
    for (const std::uint32_t layer : {0U, 1U}) {
        ASSERT_OK(run(
            {.view = {target({.depth = cascades, .slice = {layer}}), {2, 1}}, .clear = {.depth = 1.0F}},
            [&](Brush& brush) { brush.draw(caster, quad({0, 0, 1, 1}, white, layer == 0 ? 0.25F : 0.5F)); }));
    }
    const auto lit = [&](float x, float layer, float depth, Compare compare = Compare::less_equal) {
        const std::array textures{
            TextureBinding{texture("w")},
            TextureBinding{cascades,
                           {.magnify = Filter::linear, .minify = Filter::linear, .compare = compare}}};
        return must(try_pixel(probe_with(shadow_shader, {}, {x, 0.5F, layer, depth}), {.textures = textures}))
            .r;
    };
    EXPECT_EQ(lit(0.25F, 0, 0.4F), 0);
    EXPECT_EQ(lit(0.25F, 1, 0.4F), 255);
    EXPECT_EQ(lit(0.25F, 1, 0.6F), 0);
    EXPECT_EQ(lit(0.75F, 1, 0.6F), 255);
    EXPECT_EQ(lit(0.25F, 2, 0.9F), 255) << "a layer that was never drawn holds 1";
    EXPECT_EQ(lit(0.25F, 1, 0.6F, Compare::greater), 255);
    EXPECT_NEAR(lit(0.5F, 1, 0.6F), 128, 1);
}

TEST_P(Layers, ASamplerOfAnotherTypeIsANamedError) {
    const Texture array = texture({.size = {1, 1}, .kind = TextureKind::array});
    const Texture depth = texture({.size = {1, 1}, .format = Format::depth, .kind = TextureKind::array});
    const auto refuses = [&](const Draw& draw, const View& view, std::string_view words) {
        return fails_with(try_pixel(draw, view).status(), Error::invalid_argument, words);
    };
    EXPECT_TRUE(
        refuses(array_probe(texture("r"), 0, 0, {}), {}, "texture 1 of its material as a sampler2DArray"));
    EXPECT_TRUE(refuses(textured(array), {}, "as a sampler2D, but that is a sampler2DArray"));
    EXPECT_TRUE(refuses(probe_with(cube_shader, {}, {}), {}, "samplerCube, but there is none"));
    EXPECT_TRUE(refuses(probe_with(shadow_shader, {}, {}),
                        {.textures = std::array{TextureBinding{array}, TextureBinding{depth}}},
                        "texture 1 of its view as a sampler2DArrayShadow"));
}

TEST_P(Layers, TexturesThatAShaderDoesNotReadMayBeOfAnyType) {
    const std::array textures{TextureBinding{texture("g")},
                              TextureBinding{texture({.size = {1, 1}, .kind = TextureKind::cube})}};
    EXPECT_EQ(must(try_pixel(probe_with(probe_shader, textures, {0, 0, 0, 1}), {.textures = textures})),
              green);
}

}  // namespace
}  // namespace drawq::test
