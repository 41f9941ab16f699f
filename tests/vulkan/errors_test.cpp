// Each way that a device can fail has a name, and what can be recovered from is.
#include <cstdlib>

#include "box_shader.hpp"
#include "dots_shader.hpp"
#include "engine.hpp"
#include "shift_shader.hpp"
#include "storage_shader.hpp"
#include "vulkan/features.hpp"

namespace drawq::test {
namespace {

struct Errors : AdoptingTest {
    Status draw_red(const Offscreen& target) {
        return paint(target.target(), {1, 1},
                     [&](Recorder& out) { out.submit(0U, plain, bytes_of(dot(0, 0, red))); });
    }
};

TEST_F(Errors, NoDriver) {
    host();  // It is opened while there is a driver.
    const char* const before = std::getenv("VK_DRIVER_FILES");
    const std::string kept = before ? before : "";
    setenv("VK_DRIVER_FILES", "no-such-driver.json", 1);
    EXPECT_EQ(vulkan::Device::create().status().error(), Error::no_device);
    before ? setenv("VK_DRIVER_FILES", kept.c_str(), 1) : unsetenv("VK_DRIVER_FILES");
    EXPECT_EQ(vulkan::Device::adopt({}).status().error(), Error::no_device);
}

TEST_F(Errors, ADeviceThatFallsShort) {
    vulkan::NativeDevice native = spied_on();
    EXPECT_EQ(vulkan::Device::adopt(native, {.frames_in_flight = 0}).status().error(),
              Error::invalid_argument);
    native.queue_family = 99;
    EXPECT_TRUE(fails_with(vulkan::Device::adopt(native).status(), Error::missing_feature, "family 99"));
    spy.disguise = [](VkPhysicalDeviceProperties& real) { real.apiVersion = VK_API_VERSION_1_2; };
    EXPECT_TRUE(fails_with(vulkan::Device::adopt(spied_on()).status(), Error::missing_feature, "1.3"));
    spy.missing_function = "vkCmdBeginRendering";
    EXPECT_TRUE(fails_with(vulkan::Device::adopt(spied_on()).status(), Error::missing_feature,
                           "vkCmdBeginRendering"));
}

TEST_F(Errors, ATexturePastTheSmallestLimitThatApplies) {
    spy.disguise = [](VkPhysicalDeviceProperties& real) { real.limits.maxFramebufferHeight = 4096; };
    adopt();
    EXPECT_OK(guest->create_texture(TextureDesc{.size = {1, 4096}}).status());
    EXPECT_TRUE(fails_with(guest->create_texture(TextureDesc{.size = {1, 4097}}).status(),
                           Error::limit_exceeded, "4096"));
}

TEST_F(Errors, ExhaustedMemoryPassesWhenThereIsRoomAgain) {
    adopt();
    const Offscreen target(*guest, {1, 1});
    spy.allocate_result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    EXPECT_EQ(guest->create_texture(TextureDesc{.size = {4096, 4096}}).status().error(),
              Error::out_of_device_memory);
    EXPECT_EQ(guest->map(100 << 20).status().error(), Error::out_of_device_memory);
    EXPECT_EQ(guest->read(target.color()).status().error(), Error::out_of_device_memory);
    spy.allocate_result = VK_SUCCESS;
    EXPECT_OK(draw_red(target));
    EXPECT_EQ(target.read().pixels, Pixels{red});
}

TEST_F(Errors, ALostDeviceStaysLost) {
    adopt();
    const Offscreen target(*guest, {1, 1});
    spy.submit_result = VK_ERROR_DEVICE_LOST;
    EXPECT_EQ(draw_red(target).error(), Error::device_lost);
    spy.submit_result = VK_SUCCESS;
    EXPECT_EQ(draw_red(target).error(), Error::device_lost);
    EXPECT_EQ(guest->create_buffer(bytes_of(red)).status().error(), Error::device_lost);
    EXPECT_EQ(guest->read(target.color()).status().error(), Error::device_lost);
    EXPECT_EQ(guest->wait().error(), Error::device_lost);
}

TEST_F(Errors, APipelineThatFailsLeavesTheNextFrameClean) {
    adopt();
    const Offscreen target(*guest, {1, 1});
    spy.pipeline_result = VK_ERROR_UNKNOWN;
    EXPECT_TRUE(fails_with(draw_red(target), Error::shader_failed, "\"box\""));
    spy.pipeline_result = VK_SUCCESS;
    EXPECT_OK(draw_red(target));
    EXPECT_EQ(target.read().pixels, Pixels{red});

    box_pipeline.instance.attributes[1].type = AttributeType::uint8x4;
    plain.pipeline = must(guest->tables().add(box_pipeline));
    EXPECT_TRUE(fails_with(draw_red(target), Error::shader_failed, "location 2"));
}

TEST_F(Errors, BadSpirvNeverReachesTheDriver) {
    adopt();
    using Words = std::vector<std::uint32_t>;
    const Words good(box_shader.fragment.spirv.begin(), box_shader.fragment.spirv.end());
    const auto create = [&](std::span<const std::uint32_t> words) {
        return guest->create_shader({"box", box_shader.vertex, {box_shader.fragment.glsl, words}}).status();
    };
    const auto changed = [&](std::size_t index, std::uint32_t word) {
        Words words = good;
        words.at(index) = word;
        return create(words);
    };
    // The value of the first OpDecorate with that decoration.
    const auto decoration = [&](std::uint32_t which) {
        std::size_t at = 5;
        while (good.at(at) != (4U << 16 | 71U) || good.at(at + 2) != which) at += good[at] >> 16;
        return at + 3;
    };
    EXPECT_TRUE(fails_with(create({}), Error::shader_failed, "fragment stage: there is no SPIR-V"));
    EXPECT_TRUE(fails_with(changed(0, 0x0302'2307), Error::shader_failed, "not SPIR-V"));
    EXPECT_TRUE(fails_with(changed(1, 0x0001'0700), Error::shader_failed, "newer"));
    EXPECT_TRUE(fails_with(changed(5, 0), Error::shader_failed, "word 5"));
    EXPECT_TRUE(fails_with(create(box_shader.vertex.spirv), Error::shader_failed, "entry point"));
    EXPECT_TRUE(fails_with(changed(decoration(34), 3), Error::shader_failed, "set 3"));
    EXPECT_TRUE(fails_with(changed(decoration(33), 9), Error::shader_failed, "binding 9"));
    EXPECT_TRUE(
        fails_with(create(std::span(good).first(good.size() - 1)), Error::shader_failed, "cut short"));
}

// The validation layer objects to a capability whose feature is not enabled.
TEST_F(Errors, AShaderGetsItsFeaturesOrIsRefused) {
    const auto create_with = [](std::uint32_t capability) {
        std::vector<std::uint32_t> words(box_shader.vertex.spirv.begin(), box_shader.vertex.spirv.end());
        words[1] = std::max(words[1], 0x0001'0300U);  // From SPIR-V 1.3 on, none of these needs an extension.
        words.insert(words.begin() + 5, {2U << 16 | 17U, capability});
        const Result<Shader> shader =
            host().create_shader({"box", {box_shader.vertex.glsl, words}, box_shader.fragment});
        return shader.ok() ? host().destroy(*shader) : shader.status();
    };
    // ClipDistance, SampleRateShading and DrawParameters, and then MultiViewport.
    for (const std::uint32_t capability : {32U, 35U, 4427U}) EXPECT_OK(create_with(capability));
    EXPECT_TRUE(fails_with(create_with(57), Error::missing_feature, "capability 57"));
    EXPECT_TRUE(fails_with(vulkan::check_capability(32, {}), Error::missing_feature, "shaderClipDistance"));
}

TEST_F(Errors, BlendingOnAVkFormatThatCannotBeBlended) {
    adopt();
    const Offscreen target(*guest, {1, 1});
    spy.missing_formats = {VK_FORMAT_R8G8B8A8_UNORM};  // The device still takes `rgba8` to blend.
    EXPECT_OK(draw_red(target));
    box_pipeline.blend = blend::alpha;
    plain.pipeline = must(guest->tables().add(box_pipeline));
    EXPECT_TRUE(fails_with(draw_red(target), Error::missing_feature, "blend on VkFormat 37"));
}

TEST_F(Errors, AStorageBlockAtAUniformBinding) {
    adopt();
    EXPECT_TRUE(fails_with(guest->create_shader(storage_shader).status(), Error::shader_failed,
                           "one uniform block at set 0, binding 1"));
}

TEST_F(Errors, SpirvThatIsCutAnywhere) {
    adopt();
    const std::span<const std::uint32_t> words = box_shader.vertex.spirv;
    for (std::size_t length = 0; length < words.size(); ++length) {
        const ShaderSource cut{"box", {box_shader.vertex.glsl, words.first(length)}, box_shader.fragment};
        ASSERT_EQ(guest->create_shader(cut).status().error(), Error::shader_failed) << length;
    }
}

TEST_F(Errors, OnlyOneCallsRecordsMustFitAStorageBuffer) {
    spy.disguise = [](VkPhysicalDeviceProperties& real) {
        real.limits.maxStorageBufferRange = 512;
        real.limits.minStorageBufferOffsetAlignment = 256;
    };
    adopt();
    constexpr std::uint32_t count = 100;
    const Offscreen target(*guest, {count, 1});
    const Pipeline dots{.shader = must(guest->create_shader(dots_shader)),
                        .feed = Feed::records,
                        .instance = {16},
                        .merges = Merges::all};
    const Draw draw{must(guest->tables().add(dots)), plain.material};
    const auto draw_row = [&] {
        return paint(target.target(), target.size(), [&](Recorder& out) {
            for (std::uint32_t x = 0; x < count; ++x)
                out.submit(0U, draw, bytes_of(std::array{x, 0U, 1U, 0U}));
        });
    };
    EXPECT_TRUE(fails_with(draw_row(), Error::limit_exceeded, "512 bytes of records"));
    frame_options.batching = Batching::none;
    EXPECT_OK(draw_row());
    EXPECT_EQ(target.read().pixels, Pixels(count, green));
}

TEST_F(Errors, ADispatchThatTheDeviceCannotRun) {
    spy.disguise = [](VkPhysicalDeviceProperties& real) { real.limits.maxStorageBufferRange = 28; };
    adopt();
    const Shader shift = must(guest->create_shader(shift_shader));
    EXPECT_TRUE(fails_with(guest->dispatch({.shader = shift, .uniforms = bytes_of(0.0)}),
                           Error::invalid_argument, "storage buffer 0"));
    const std::array storage{square.buffers.vertices};
    EXPECT_TRUE(fails_with(guest->dispatch({.shader = shift, .storage = storage, .uniforms = bytes_of(0.0)}),
                           Error::limit_exceeded, "28"));

    spy.disguise = [](VkPhysicalDeviceProperties& real) { real.limits.maxComputeWorkGroupSize[0] = 3; };
    adopt();
    EXPECT_TRUE(fails_with(guest->create_shader(shift_shader).status(), Error::shader_failed, "work group"));
}

}  // namespace
}  // namespace drawq::test
