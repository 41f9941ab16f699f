// Shaders with layouts of their own, beside plain ones and on devices that have the least that Vulkan allows.
#include <random>

#include "crowded_shader.hpp"
#include "engine.hpp"
#include "inputs_shader.hpp"
#include "support/workers.hpp"

namespace drawq::test {
namespace {

struct Bindings : AdoptingTest {
    /// Its second layer is red by `number`, and its storage buffer green by the same.
    Draw with_inputs(std::uint8_t number) {
        const std::array layers{green, Color{number, 0, 0, 255}};
        const std::array units{TextureBinding{must(guest->create_texture(
            {.size = {1, 1}, .kind = TextureKind::array, .layers = 2}, bytes_of(layers)))}};
        const std::array storage{buffer_of({0, number, 0, 0})};
        return shaded(inputs_shader, {.textures = units, .storage = storage});
    }

    Texture cube_of(Color top) {
        return must(guest->create_texture({.size = {1, 1}, .kind = TextureKind::cube},
                                          bytes_of(std::array{red, red, top, red, red, red})));
    }

    Result<Color> pixel_of(const Draw& draw) {
        const Offscreen target(*guest, {1, 1});
        const Status status =
            paint(target.target(), {1, 1}, [&](Recorder& out) { out.submit(0U, draw, bytes_of(dot(0))); });
        if (!status.ok()) return status;
        return target.read().pixels[0];
    }
};

TEST_F(Bindings, EachDrawGetsItsOwnInputsWhateverLayoutCameBefore) {
    adopt();
    share_inputs();
    std::vector<std::pair<Draw, Color>> kinds;
    for (std::uint8_t number = 1; number < 4; ++number) {
        const Color own{number, 9, 0, 255};
        kinds.emplace_back(textured(texture_of(own)), own);
        kinds.emplace_back(with_inputs(number), Color{number, number, 7, 255});
        const std::array units{TextureBinding{texture_of(own)}, TextureBinding{cube_of({0, 0, number, 0})}};
        kinds.emplace_back(shaded(crowded_shader, {units}), Color{number, 9, number, 255});
    }
    constexpr Size size{30, 20};
    const Offscreen target(*guest, size);
    for (const std::size_t threads : {0U, 2U}) {
        frame_options = {.batching = Batching::none, .parallel_for = threads ? workers(threads) : nullptr};
        std::mt19937 random(11);
        Pixels expected;
        ASSERT_OK(paint(target.target(), size, [&](Recorder& out) {
            for (int place = 0; place < size.width * size.height; ++place) {
                const auto& [draw, color] = kinds[random() % kinds.size()];
                out.submit(0U, draw, bytes_of(dot(place % size.width, place / size.width)));
                expected.push_back(color);
                if (threads == 0 && place % 100 == 0) out.submit(0U, [] {});
            }
        }));
        EXPECT_EQ(target.read().pixels, expected) << threads << " threads";
    }
}

TEST_F(Bindings, TheLeastDeviceRunsWhatFitsAndNamesTheLimitOfWhatDoesNot) {
    spy.disguise = [](VkPhysicalDeviceProperties& real) {
        real.limits.maxPerStageDescriptorSamplers = real.limits.maxPerStageDescriptorSampledImages = 16;
        real.limits.maxPerStageDescriptorStorageBuffers = real.limits.maxFragmentCombinedOutputResources = 4;
    };
    adopt();
    share_inputs();
    EXPECT_EQ(guest->capabilities().vertex_storage_buffers, 4);
    EXPECT_EQ(guest->capabilities().fragment_storage_buffers, 3);
    EXPECT_EQ(must(pixel_of(textured(texture_of(green)))), green);
    EXPECT_EQ(must(pixel_of(with_inputs(5))), (Color{5, 5, 7, 255}));
    EXPECT_TRUE(
        fails_with(guest->create_shader(crowded_shader).status(), Error::limit_exceeded, "17 samplers"));
    EXPECT_EQ(spy.most_descriptors[VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER], 16);
    EXPECT_EQ(spy.most_descriptors[VK_DESCRIPTOR_TYPE_STORAGE_BUFFER], 2);
}

TEST_F(Bindings, StorageBuffersHaveTwoLimits) {
    for (const auto limit : {&VkPhysicalDeviceLimits::maxPerStageDescriptorStorageBuffers,
                             &VkPhysicalDeviceLimits::maxFragmentCombinedOutputResources}) {
        spy.disguise = [&](VkPhysicalDeviceProperties& real) { real.limits.*limit = 1; };
        adopt();
        EXPECT_TRUE(fails_with(guest->create_shader(inputs_shader).status(), Error::limit_exceeded,
                               "storage buffers"));
    }
}

TEST_F(Bindings, ADeviceOffersOnlyWhatItHasAndWhatWasEnabled) {
    spy.disguise = [](VkPhysicalDeviceProperties& real) { real.limits.framebufferColorSampleCounts = 1; };
    spy.missing_formats = {VK_FORMAT_BC7_UNORM_BLOCK, VK_FORMAT_D32_SFLOAT, VK_FORMAT_D24_UNORM_S8_UINT};
    spy.timestamp_bits = 0;
    vulkan::NativeDevice native = spied_on();
    native.anisotropy = native.debug_utils = false;
    adopt({}, native);
    EXPECT_EQ(guest->capabilities().max_anisotropy, 1);
    EXPECT_FALSE(guest->capabilities().gpu_times);
    EXPECT_EQ(guest->supports(Format::rgba8).sample_counts, 1);
    EXPECT_EQ(guest->create_texture({.size = {4, 4}, .format = Format::bc7}).status().error(),
              Error::missing_feature);
    const auto format_for = [&](Format format) {
        return must(guest->native(must(guest->create_texture({.size = {1, 1}, .format = format})))).format;
    };
    EXPECT_EQ(format_for(Format::depth), VK_FORMAT_X8_D24_UNORM_PACK32);
    EXPECT_EQ(format_for(Format::depth_stencil), VK_FORMAT_D32_SFLOAT_S8_UINT);
    EXPECT_EQ(must(pixel_of(plain)), Color{});
    EXPECT_TRUE(spy.names.empty() && spy.labels.empty());
}

TEST_F(Bindings, IndirectCallsAreMadeOneByOneWithoutMultiDraw) {
    for (const bool multi_draw : {true, false}) {
        vulkan::NativeDevice native = spied_on();
        native.multi_draw = multi_draw;
        adopt({}, native);
        // The first call draws nothing, so the picture shows that the second was read.
        const std::array calls{Call{6, 0}, Call{6, 2, 6}};
        const Geometry indirect{
            .buffers = square.buffers,
            .indirect = {must(guest->create_buffer(bytes_of(calls))), 0, 2,
                         must(guest->create_buffer(bytes_of(std::array{dot(0, 0, red), dot(2)})))}};
        const Draw draw{plain.pipeline, plain.material, must(guest->tables().add(indirect))};
        const Offscreen target(*guest, {3, 1});
        spy.draws = 0;
        ASSERT_OK(paint(target.target(), {3, 1}, [&](Recorder& out) { out.submit(0U, draw); }));
        EXPECT_EQ(target.read().pixels, (Pixels{red, blank, Color{}}));
        EXPECT_EQ(spy.draws, multi_draw ? 1 : 2);
        EXPECT_EQ(stats.draw_calls, spy.draws);
    }
}

TEST_F(Bindings, ImportsCanBeArraysAndCubes) {
    adopt();
    share_inputs();
    const auto import = [&](Texture own, const TextureDesc& desc) {
        return must(guest->import_texture(must(guest->native(own)), desc));
    };
    const Texture faces = cube_of(blue);
    const std::array cube{TextureBinding{texture_of(green)},
                          TextureBinding{import(faces, {.size = {1, 1}, .kind = TextureKind::cube})}};
    EXPECT_EQ(must(pixel_of(shaded(crowded_shader, {cube}))), (Color{0, 255, 255, 255}));

    const std::array array{
        TextureBinding{import(faces, {.size = {1, 1}, .kind = TextureKind::array, .layers = 6})}};
    const Target layer = must(guest->create_target({.color = array[0].texture, .slice = {.layer = 1}}));
    ASSERT_OK(paint(layer, {1, 1}, [](Recorder&) {}, {.color = {{0, 1, 0, 1}}}));
    EXPECT_EQ(must(pixel_of(shaded(inputs_shader, {.textures = array, .storage = shared.storage}))),
              (Color{0, 255, 11, 255}));
}

TEST_F(Bindings, AnImportedSrgbImageGivesLightOnlyIfItsFormatSaysSo) {
    adopt();
    share_inputs();
    constexpr Color grey{188, 188, 188, 255};
    const vulkan::NativeImage image = must(guest->native(
        must(guest->create_texture({.size = {1, 1}, .format = Format::rgba8_srgb}, bytes_of(grey)))));
    const auto import = [&](const vulkan::NativeImage& native, Format format) {
        return guest->import_texture(native, {.size = {1, 1}, .format = format});
    };
    const Texture as_stored = must(import(image, Format::rgba8));
    EXPECT_EQ(must(pixel_of(textured(as_stored))), grey);
    EXPECT_EQ(must(pixel_of(textured(must(import(image, Format::rgba8_srgb))))), (Color{128, 128, 128, 255}));
    EXPECT_EQ(import(must(guest->native(texture_of(red))), Format::rgba8_srgb).status().error(),
              Error::invalid_argument);

    // Nothing could convert these back.
    EXPECT_TRUE(
        fails_with(guest->create_target({.color = texture_of(red), .more_colors = {as_stored}}).status(),
                   Error::invalid_argument, "_srgb"));
    const Texture samples = must(guest->create_texture({.size = {1, 1}, .samples = 4}));
    EXPECT_TRUE(fails_with(guest->create_target({.color = samples, .resolves = {as_stored}}).status(),
                           Error::invalid_argument, "same VkFormat"));
    shared.textures = {{as_stored}};
    EXPECT_TRUE(fails_with(pixel_of(with_inputs(1)).status(), Error::invalid_argument, "_srgb"));
}

}  // namespace
}  // namespace drawq::test
