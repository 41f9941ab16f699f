// Which textures, targets and bindings a Device refuses, and how texture bytes are laid out.
#include <gtest/gtest.h>

#include "drawq/device.hpp"
#include "drawq/frame.hpp"
#include "support/expect.hpp"
#include "support/story_driver.hpp"

namespace drawq::test {
namespace {

class TextureChecks : public testing::Test {
protected:
    static Capabilities with_compute() {
        Capabilities all = NullDevice::default_capabilities;
        all.compute = true;
        return all;
    }

    Texture made(const TextureDesc& desc) { return must(device.create_texture(desc)); }
    Status run(const View& view, const Material& material = {}, const Blend& blend = {}) {
        frame.begin();
        frame.add_pass({.view = view})
            .add_bucket()
            .recorder()
            .submit(0,
                    {must(device.tables().add(Pipeline{.shader = shader, .blend = blend})),
                     must(device.tables().add(material)), must(device.tables().add(Geometry{.count = 3}))});
        return frame.end();
    }

    static constexpr Size size{8, 8};
    NullDevice device{with_compute()};
    Frame frame{device};
    const Shader shader = must(device.create_shader({.vertex = {"-"}, .fragment = {"-"}}));
};

TEST(TextureBytes, CountWholeBlocksAndComeLevelByLevel) {
    EXPECT_EQ(bytes_in(Format::bc1, {5, 1}), 16U);
    EXPECT_EQ(bytes_in(Format::astc_6x6, {12, 13}), 96U);
    EXPECT_EQ(bytes_in(Format::rgba16f, {3, 2}), 48U);
    const TextureDesc cube{.size = {8, 8}, .format = Format::bc7, .kind = TextureKind::cube, .levels = 4};
    EXPECT_EQ(offset_of(cube, {2, 0}), 128U);
    EXPECT_EQ(offset_of(cube, {1, 2}), 6 * 64 + 6 * 16 + 16U);
    EXPECT_EQ(offset_of(cube, {0, 4}), 6 * (64 + 3 * 16U));
    EXPECT_EQ((TextureDesc{.size = {3, 16}, .mipmaps = true}.level_count()), 5U);
    EXPECT_EQ(info_of(Format::rgb10a2).name, "rgb10a2");
    for (std::size_t i = 0; i < format_count; ++i) {
        const FormatInfo& info = info_of(static_cast<Format>(i));
        EXPECT_EQ(info.is_srgb, info.name.ends_with("_srgb")) << info.name;
        EXPECT_EQ(info.is_compressed(), static_cast<Format>(i) >= Format::bc1) << info.name;
    }
}

TEST_F(TextureChecks, EachImpossibleTextureNamesItsFault) {
    using enum Error;
    using enum TextureKind;
    const std::initializer_list<std::tuple<TextureDesc, Error, const char*>> cases{
        {{.size = size, .format = static_cast<Format>(200)}, invalid_argument, "no known format"},
        {{.size = {8, 4}, .name = "sky", .kind = cube},
         invalid_argument,
         "\"sky\" is 8x4, but a cube is square"},
        {{.size = size, .layers = 2}, invalid_argument, "is no array"},
        {{.size = size, .kind = array, .layers = 0}, invalid_argument, "no layers"},
        {{.size = size, .kind = array, .layers = 2049}, limit_exceeded, "limit of 2048"},
        {{.size = size, .levels = 5}, invalid_argument, "1 to 4 levels"},
        {{.size = size, .levels = 0}, invalid_argument, "1 to 4 levels"},
        {{.size = size, .mipmaps = true, .levels = 2}, invalid_argument, "neither"},
        {{.size = size, .format = Format::bc1, .mipmaps = true}, invalid_argument, "no device makes mipmaps"},
        {{.size = size, .format = Format::r32f, .mipmaps = true}, missing_feature, "cannot make mipmaps"},
        {{.size = size, .samples = 3}, invalid_argument, "power of two"},
        {{.size = size, .samples = 16}, missing_feature, "16 samples"},
        {{.size = size, .kind = array, .samples = 4}, invalid_argument, "must be plain"},
        {{.size = size, .format = Format::r8, .storage = true}, missing_feature, "image of a dispatch"},
        {{.size = size, .paged = true, .levels = 2}, invalid_argument, "is paged"}};
    for (const auto& [desc, error, words] : cases)
        EXPECT_TRUE(fails_with(device.create_texture(desc).status(), error, words)) << words;
}

TEST_F(TextureChecks, ADriverThatSaysNothingHasFourFormatsAndPlainTextures) {
    Device plain(std::make_unique<StoryDriver>());
    for (const TextureDesc& desc : {TextureDesc{.size = size, .format = Format::r8},
                                    {.size = size, .kind = TextureKind::array},
                                    {.size = size, .kind = TextureKind::cube},
                                    {.size = size, .samples = 4}}) {
        EXPECT_EQ(plain.create_texture(desc).status().error(), Error::missing_feature);
    }
    const TargetDesc two{.color = must(plain.create_texture({.size = size})),
                         .more_colors = {must(plain.create_texture({.size = size}))}};
    EXPECT_TRUE(fails_with(plain.create_target(two).status(), Error::missing_feature, "at most 1"));
}

TEST_F(TextureChecks, AnUpdateLiesInOneSliceAndOnWholeBlocks) {
    const TextureDesc desc{
        .size = {12, 12}, .format = Format::bc1, .kind = TextureKind::array, .layers = 2, .levels = 2};
    const std::vector<std::byte> block(8);
    EXPECT_TRUE(
        fails_with(device.create_texture(desc, block).status(), Error::invalid_argument, "208 bytes"));
    const Texture blocks = made(desc);
    EXPECT_EQ(device.texture_bytes(), 208U);
    EXPECT_OK(device.update(blocks, {4, 4, 2, 2}, block, {1, 1}));
    EXPECT_TRUE(
        fails_with(device.update(blocks, {4, 4, 2, 2}, block), Error::invalid_argument, "whole blocks"));
    EXPECT_TRUE(
        fails_with(device.update(blocks, {2, 0, 4, 4}, block), Error::invalid_argument, "whole blocks"));
    EXPECT_TRUE(
        fails_with(device.update(blocks, {4, 4, 4, 4}, block, {0, 1}), Error::invalid_argument, "6x6"));
    for (const TextureSlice slice : {TextureSlice{2, 0}, {0, 2}})
        EXPECT_TRUE(fails_with(device.update(blocks, {0, 0, 4, 4}, block, slice), Error::invalid_argument,
                               "no such"));
}

TEST_F(TextureChecks, EachImpossibleTargetNamesItsFault) {
    const Texture one = made({.size = size});
    const Texture other = made({.size = size});
    const Texture smooth = made({.size = size, .samples = 4});
    const Texture layers = made({.size = size, .kind = TextureKind::array, .layers = 2, .levels = 2});
    const std::initializer_list<std::pair<TargetDesc, const char*>> cases{
        {{.color = one, .more_colors = {Texture::none, other}}, "no gaps"},
        {{.color = one, .more_colors = {one}}, "only once"},
        {{.color = one, .more_colors = {smooth}}, "same number of samples"},
        {{.color = made({.size = size, .format = Format::bc1})}, "cannot be bc1"},
        {{.color = one, .resolves = {other}}, "from several samples to one"},
        {{.color = smooth, .resolves = {made({.size = size, .format = Format::rg8})}}, "within one format"},
        {{.color = smooth, .resolves = {one, other}}, "colour that it lacks"},
        {{.color = smooth, .resolves = {made({.size = {4, 4}})}}, "same size"},
        {{.color = layers, .slice = {2, 0}}, "no such layer or level"},
        {{.color = layers, .slice = {0, 40}}, "no such layer or level"},
        {{.color = layers, .more_colors = {one}, .slice = {0, 1}}, "same size"},
        {{.color = one, .slice = {1, 0}}, "has its layer or level"},
        {{.color = made({.size = size, .mipmaps = true}), .slice = {0, 1}}, "has its layer or level"}};
    for (const auto& [desc, words] : cases)
        EXPECT_TRUE(fails_with(device.create_target(desc).status(), Error::invalid_argument, words)) << words;
}

TEST_F(TextureChecks, ViewsAndMaterialsSampleOnlyWhatCanBeSampled) {
    const Texture smooth = made({.size = size, .samples = 4});
    const Texture resolved = made({.size = size});
    const Texture gone = made({.size = size});
    ASSERT_OK(device.destroy(gone));
    const Target target = must(device.create_target({.color = smooth, .resolves = {resolved}}));
    const std::initializer_list<std::pair<TextureBinding, const char*>> cases{
        {{smooth}, "several samples"},
        {{resolved}, "the target of its own pass"},
        {{gone}, "was destroyed"},
        {{made({.size = size}), {.compare = Compare::less}}, "needs a depth texture"}};
    for (const auto& [binding, words] : cases) {
        for (const Status& status : {run({.target = target, .size = size, .textures = {&binding, 1}}),
                                     run({target, size}, {{&binding, 1}})})
            EXPECT_NE(status.message().find(words), std::string::npos) << words << ": " << status.message();
    }
    EXPECT_TRUE(
        fails_with(run({.size = size, .textures = std::array{TextureBinding{resolved, {.anisotropy = 2}}}}),
                   Error::invalid_argument, "linear filters"));
    EXPECT_EQ(run({.size = size, .textures = std::vector<TextureBinding>(9)}).error(), Error::limit_exceeded);
    EXPECT_EQ(run({.size = size, .storage = std::array{Buffer{7}}}).error(), Error::stale_handle);
    EXPECT_EQ(run({.size = size}, {.storage = std::array{Buffer{7}}}).error(), Error::stale_handle);
    const Target floats = must(device.create_target({made({.size = size, .format = Format::r32f})}));
    EXPECT_TRUE(fails_with(run({floats, size}, {}, blend::alpha), Error::missing_feature, "blend on r32f"));
}

TEST_F(TextureChecks, WhatAViewBindsIsQueuedUntilItsPassHasRun) {
    const Texture image = made({.size = {1, 1}, .storage = true});
    const Buffer buffer = must(device.create_buffer(bytes_of(0)));
    const Shader compute = must(device.create_shader({.compute = {"-"}}));
    const auto try_changing = [&] {
        return std::array{
            device.update(image, {0, 0, 1, 1}, bytes_of(0)).error(),
            device.update(buffer, 0, bytes_of(0)).error(),
            device.dispatch({.shader = compute, .images = std::array{ImageBinding{image}}}).error()};
    };
    frame.begin();
    Pass& pass = frame.add_pass(
        {.view = {
             .size = size, .textures = std::array{TextureBinding{image}}, .storage = std::array{buffer}}});
    EXPECT_EQ(try_changing(),
              (std::array{Error::resource_queued, Error::resource_queued, Error::resource_queued}));
    ASSERT_OK(pass.finish());
    EXPECT_EQ(try_changing(), (std::array<Error, 3>{}));
    EXPECT_OK(frame.end());
}

TEST_F(TextureChecks, APassThatSamplesAnEarlierOpenPassThroughItsViewIsOutOfTurn) {
    const Texture second = made({.size = size});
    const Target target =
        must(device.create_target({.color = made({.size = size}), .more_colors = {second}}));
    frame.begin();
    frame.add_pass(
        {.name = "surfaces", .view = {target, size}, .clear = {.more_colors = {std::array<float, 4>{}}}});
    EXPECT_TRUE(fails_with(
        frame.add_pass({.view = {.size = size, .textures = std::array{TextureBinding{second}}}}).finish(),
        Error::misused_frame, "must follow the pass \"surfaces\""));
}

TEST_F(TextureChecks, APassThatOnlyResolvesMustRunBeforeTheResultIsSampled) {
    const Texture resolved = made({.size = size});
    const Target smooth =
        must(device.create_target({.color = made({.size = size, .samples = 4}), .resolves = {resolved}}));
    frame.begin();
    frame.add_pass({.view = {smooth, size}});
    EXPECT_EQ(frame.add_pass({.view = {.size = size, .textures = std::array{TextureBinding{resolved}}}})
                  .finish()
                  .error(),
              Error::misused_frame);
}

TEST_F(TextureChecks, ATargetAndTheOneThatResolvesIntoItKeepTheOrderOfCalls) {
    const Texture resolved = made({.size = size});
    const Target smooth =
        must(device.create_target({.color = made({.size = size, .samples = 4}), .resolves = {resolved}}));
    std::string order;
    const auto draw_on = [&](Target target, char name) -> Pass& {
        const auto note = [&order, name] {
            order += name;
            return Status();
        };
        Pass& pass = frame.add_pass({.view = {target, size}, .begin = note, .in_call_order = true});
        EXPECT_OK(pass.declare());
        return pass;
    };
    frame.begin();
    draw_on(smooth, 's');
    ASSERT_OK(draw_on(must(device.create_target({resolved})), 'h').finish());
    EXPECT_EQ(order, "sh");
    EXPECT_OK(frame.end());
}

TEST_F(TextureChecks, ADispatchsImagesAreForStorageAndNotSampled) {
    const Shader compute = must(device.create_shader({.compute = {"-"}}));
    const auto refuses = [&](const ImageBinding& image, Texture sampled, std::string_view words) {
        return fails_with(
            device.dispatch(
                {.shader = compute, .textures = std::array{TextureBinding{sampled}}, .images = {&image, 1}}),
            Error::invalid_argument, words);
    };
    const Texture image = made({.size = size, .storage = true});
    const Texture plain = made({.size = size});
    EXPECT_TRUE(refuses({plain}, image, "TextureDesc::storage"));
    EXPECT_TRUE(refuses({image}, image, "its own images"));
    EXPECT_TRUE(refuses({image, {0, 1}}, plain, "no such layer or level"));
}

}  // namespace
}  // namespace drawq::test
