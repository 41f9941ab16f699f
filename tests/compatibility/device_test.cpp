// Devices: the null one, and headless GL and Vulkan ones.
#include "drawq/device.hpp"

#include <array>

#include "compatibility/released.hpp"
#include "drawq/frame.hpp"

#ifdef DRAWQ_TEST_GL
#include "drawq/gl.hpp"
#endif
#ifdef DRAWQ_TEST_VULKAN
#include "drawq/vulkan.hpp"
#endif

namespace drawq::test {
namespace {

TEST(Released, Devices) {
    static_assert(max_storage_buffers >= 4);
    NullDevice null({.compute = true});
    Device& device = null;
    EXPECT_EQ(device.name(), "null");

    const Color pixel;
    const Image image{{1, 1}, {pixel}};
    const TextureDesc desc{.size = {1, 1}, .format = Format::rgba8, .mipmaps = false, .name = "dot"};
    const Texture texture = must(device.create_texture(desc, bytes_of(pixel)));
    EXPECT_TRUE(device.tables().name(texture) == "dot");
    EXPECT_EQ(must(device.size(must(device.create_texture({.size = {4, 4}})))).width, 4);
    EXPECT_OK(device.copy(must(device.create_texture(image)), must(device.create_texture(image, "named"))));
    EXPECT_OK(device.update(texture, {0, 0, 1, 1}, bytes_of(pixel)));
    EXPECT_EQ(device.read(texture).status().error(), Error::missing_feature);

    const Target target = must(device.create_target(TargetDesc{.color = texture, .depth = Texture::none}));
    const Buffer buffer = must(device.create_buffer(bytes_of(pixel)));
    EXPECT_OK(device.update(buffer, 0, bytes_of(pixel)));
    const Shader shader = must(
        device.create_shader(ShaderSource{.name = "idle",
                                          .vertex = {},
                                          .fragment = {},
                                          .compute = ShaderStage{.glsl = "void main() {}", .spirv = {}}}));
    EXPECT_OK(device.dispatch(
        Dispatch{.shader = shader, .groups = {1, 1, 1}, .storage = {&buffer, 1}, .uniforms = {}}));
    EXPECT_OK(device.wait());
    EXPECT_TRUE(device.destroy(target).ok() && device.destroy(texture).ok() && device.destroy(buffer).ok() &&
                device.destroy(shader).ok());
    EXPECT_EQ(device.destroy(texture).error(), Error::stale_handle);
}

[[maybe_unused]] Status clear_to_red(Device& device, Target target,
                                     const std::function<Status()>& hook = {}) {
    Frame frame(device);
    frame.begin();
    frame.add_pass({.view = {target, {1, 1}}, .clear = {std::array<float, 4>{1, 0, 0, 1}}, .begin = hook});
    return frame.end();
}

#ifdef DRAWQ_TEST_GL

TEST(Released, Gl) {
    EXPECT_FALSE(must(gl::Device::create(gl::Api::gles))->name().empty());

    // One device plays the engine whose context and objects the other takes over.
    const std::unique_ptr<gl::Device> host = must(gl::Device::create());
    const Texture texture = must(host->create_texture({.size = {1, 1}}));
    const gl::Name framebuffer = must(host->native(must(host->create_target({texture}))));
    const gl::Name buffer = must(host->native(must(host->create_buffer(bytes_of(Color{})))));

    const std::unique_ptr<gl::Device> guest = must(gl::Device::adopt());
    EXPECT_EQ(must(guest->native(must(guest->import_buffer(buffer, 4)))), buffer);
    EXPECT_OK(clear_to_red(*guest, must(guest->import_framebuffer(framebuffer, {1, 1}))));
    const Texture imported = must(guest->import_texture(must(host->native(texture)), {.size = {1, 1}}));
    EXPECT_EQ(must(guest->read(imported)).pixels.at(0), (Color{255, 0, 0, 255}));
}

#endif
#ifdef DRAWQ_TEST_VULKAN

TEST(Released, Vulkan) {
    using Opened = Result<std::unique_ptr<vulkan::Device>>;
    static_assert(std::is_same_v<decltype(vulkan::Device::create()), Opened>);
    static_assert(std::is_same_v<decltype(vulkan::Device::adopt({})), Opened>);

    // One device plays the engine whose objects the other takes over.
    const std::unique_ptr<vulkan::Device> host =
        must(vulkan::Device::create(vulkan::Options{.frames_in_flight = 1, .validation = {}}));
    const Texture texture = must(host->create_texture({.size = {1, 1}}));
    VkBuffer buffer = must(host->native(must(host->create_buffer(bytes_of(Color{})))));
    ASSERT_OK(host->wait());

    const vulkan::NativeDevice native = host->native();
    const std::unique_ptr<vulkan::Device> guest =
        must(vulkan::Device::adopt({.instance = native.instance,
                                    .physical_device = native.physical_device,
                                    .device = native.device,
                                    .queue = native.queue,
                                    .queue_family = native.queue_family,
                                    .multi_draw = false,
                                    .pipeline_cache = VK_NULL_HANDLE,
                                    .get_instance_proc_addr = native.get_instance_proc_addr},
                                   {}));
    EXPECT_TRUE(must(guest->native(
                    must(guest->import_buffer(buffer, 4, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT)))) == buffer);
    const vulkan::NativeImage image = must(host->native(texture));
    const Texture imported = must(guest->import_texture(
        {.image = image.image, .format = image.format, .usage = image.usage, .layout = image.layout},
        {.size = {1, 1}}));
    EXPECT_OK(clear_to_red(*guest, must(guest->create_target({imported})),
                           [&] { return guest->command_buffer().status(); }));
    EXPECT_EQ(must(guest->read(imported)).pixels.at(0), (Color{255, 0, 0, 255}));

    // These need a command buffer of the caller's, so here they can only refuse.
    const vulkan::NativePass pass{.render_pass = VK_NULL_HANDLE,
                                  .subpass = 0,
                                  .color_format = image.format,
                                  .depth_format = VK_FORMAT_UNDEFINED,
                                  .stencil_format = VK_FORMAT_UNDEFINED,
                                  .samples = VK_SAMPLE_COUNT_1_BIT,
                                  .secondary = false};
    EXPECT_TRUE(pass == vulkan::NativePass{.color_format = image.format});
    EXPECT_EQ(guest->record_into(VkCommandBuffer{}).error(), Error::invalid_argument);
    EXPECT_EQ(guest->enter_pass(pass).error(), Error::misused_frame);
    EXPECT_EQ(guest->leave_pass().error(), Error::misused_frame);
    EXPECT_EQ(guest->submitted().error(), Error::misused_frame);
}

#endif

}  // namespace
}  // namespace drawq::test
