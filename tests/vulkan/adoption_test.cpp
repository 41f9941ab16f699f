// Working with an engine's device, command buffers, images and buffers.
#include "engine.hpp"
#include "shift_shader.hpp"
#include "support/native_image.hpp"
#include "two_shader.hpp"

namespace drawq::test {
namespace {

struct Adoption : AdoptingTest {
    Adoption() { adopt(); }

    /// A texture of the engine's that is ready for use.
    static vulkan::NativeImage native_image(Texture texture) {
        EXPECT_OK(host().wait());
        return must(host().native(texture));
    }
};

TEST_F(Adoption, DrawsFromImportsIntoAnImportAndOnlyForgetsThem) {
    const Offscreen theirs(host(), {3, 1});
    const Texture source = must(host().create_texture({.size = {1, 1}}, bytes_of(green)));
    constexpr std::array<float, 8> wide{0, 0, 0, 1, 2, 0, 2, 1};
    const Buffer corners = must(host().create_buffer(bytes_of(wide)));

    const Texture color = must(guest->import_texture(native_image(theirs.color()), {.size = {3, 1}}));
    const Texture sampled = must(guest->import_texture(native_image(source), {.size = {1, 1}}));
    square.buffers.vertices = must(
        guest->import_buffer(must(host().native(corners)), sizeof wide, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT));
    plain.geometry = must(guest->tables().add(square));
    const Draw draw = textured(sampled);
    const Target target = must(guest->create_target({color}));
    ASSERT_OK(paint(target, {3, 1}, [&](Recorder& out) { out.submit(0U, draw, bytes_of(dot(1))); }));

    EXPECT_EQ(must(guest->native(sampled)).image, must(host().native(source)).image);
    EXPECT_OK(guest->destroy(sampled));
    EXPECT_OK(guest->destroy(square.buffers.vertices));
    EXPECT_EQ(guest->native(sampled).status().error(), Error::stale_handle);
    EXPECT_EQ(guest->native(square.buffers.vertices).status().error(), Error::stale_handle);
    guest.reset();
    EXPECT_EQ(theirs.read().pixels, (Pixels{blank, green, green}));
    EXPECT_EQ(must(host().read(source)).pixels, Pixels{green});
}

TEST_F(Adoption, RefusesWhatAnImportsUsageLayoutOrFormatRulesOut) {
    const Offscreen target(*guest, {1, 1});
    const Offscreen theirs(host(), {1, 1});
    const vulkan::NativeImage real = native_image(theirs.color());
    const auto import = [&](VkImageUsageFlags usage, VkImageLayout layout, Format format = Format::rgba8) {
        return guest->import_texture({real.image, real.format, usage, layout},
                                     {.size = {1, 1}, .format = format});
    };
    EXPECT_EQ(import(real.usage, VK_IMAGE_LAYOUT_UNDEFINED).status().error(), Error::invalid_argument);
    EXPECT_EQ(import(real.usage, real.layout, Format::depth).status().error(), Error::invalid_argument);

    const Texture only_sampled = must(import(VK_IMAGE_USAGE_SAMPLED_BIT, real.layout));
    EXPECT_EQ(guest->create_target({only_sampled}).status().error(), Error::invalid_argument);
    EXPECT_EQ(guest->update(only_sampled, {0, 0, 1, 1}, bytes_of(red)).error(), Error::invalid_argument);
    EXPECT_EQ(guest->read(only_sampled).status().error(), Error::invalid_argument);
    const Texture not_floats = must(import(real.usage, real.layout, Format::rgba32f));
    EXPECT_EQ(guest->update(not_floats, {0, 0, 1, 1}, bytes_of(std::array<float, 4>{})).error(),
              Error::invalid_argument);

    const auto draw_with = [&](const Draw& draw) {
        return paint(target.target(), {1, 1}, [&](Recorder& out) { out.submit(0U, draw, bytes_of(dot(0))); });
    };
    const Texture unreadable = must(import(real.usage, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL));
    EXPECT_EQ(draw_with(textured(unreadable)).error(), Error::invalid_argument);
    square.buffers.vertices = must(guest->import_buffer(must(guest->native(square.buffers.vertices)), 32,
                                                        VK_BUFFER_USAGE_INDEX_BUFFER_BIT));
    EXPECT_EQ(draw_with({plain.pipeline, plain.material, must(guest->tables().add(square))}).error(),
              Error::invalid_argument);
    EXPECT_EQ(guest->update(square.buffers.vertices, 0, bytes_of(red)).error(), Error::invalid_argument);
    EXPECT_OK(draw_with(plain));
}

// With everything in one command buffer, the validation layer sees each step beside the others.
TEST_F(Adoption, KeepsPassesUploadsCopiesAndDispatchesInOrderInTheCallersCommandBuffer) {
    const Offscreen first(*guest, {4, 1});
    const Offscreen second(*guest, {4, 1});
    const Shader shift = must(guest->create_shader(shift_shader));
    VkCommandBuffer commands = begin_recording();
    EXPECT_EQ(must(guest->command_buffer()), commands);
    const Texture changing = texture_of(red);
    const Draw draw = textured(changing);
    const auto at_zero = [&](Recorder& out) { out.submit(0U, draw, bytes_of(dot(0))); };

    ASSERT_OK(paint(first.target(), {4, 1}, at_zero));
    ASSERT_OK(guest->update(changing, {0, 0, 1, 1}, bytes_of(green)));
    const std::array storage{square.buffers.vertices};
    ASSERT_OK(
        guest->dispatch({.shader = shift, .storage = storage, .uniforms = bytes_of(std::array{1.0F, 0.0F})}));
    ASSERT_OK(paint(first.target(), {4, 1}, at_zero, {}));
    ASSERT_OK(guest->copy(first.color(), second.color()));
    ASSERT_OK(guest->update(storage[0], 0, bytes_of(std::array<float, 8>{3, 0, 3, 1, 4, 0, 4, 1})));
    ASSERT_OK(guest->copy(texture_of(blue), changing));
    ASSERT_OK(paint(second.target(), {4, 1}, at_zero, {}));
    EXPECT_EQ(guest->read(first.color()).status().error(), Error::misused_frame);
    EXPECT_EQ(guest->wait().error(), Error::misused_frame);
    submit_recording(commands);

    EXPECT_EQ(first.read().pixels, (Pixels{red, green, blank, blank}));
    EXPECT_EQ(second.read().pixels, (Pixels{red, green, blank, blue}));
}

TEST_F(Adoption, TheCallersPassMayHaveSeveralAttachmentsAndTakeLinearLight) {
    constexpr VkImageUsageFlags usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    const TestImage first(*guest, {2, 1}, VK_FORMAT_B8G8R8A8_SRGB, usage);
    const TestImage second(*guest, {2, 1}, VK_FORMAT_R8G8B8A8_UNORM, usage);
    const auto read = [&](const TestImage& image) {
        return must(guest->read(must(guest->import_texture(image.native, {.size = {2, 1}})))).pixels;
    };
    const auto attachment = [](const TestImage& image) {
        return VkRenderingAttachmentInfo{VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, nullptr, image.view,
                                         image.native.layout};
    };
    const std::array attachments{attachment(first), attachment(second)};
    const VkRenderingInfo info{
        VK_STRUCTURE_TYPE_RENDERING_INFO, nullptr, 0, {{}, {2, 1}}, 1, 0, 2, attachments.data()};
    const Draw draw = shaded(two_shader, {});
    // A linear 51 is 124 on the sRGB curve.
    for (const auto& [is_linear, stored] :
         {std::pair(false, std::uint8_t{51}), std::pair(true, std::uint8_t{124})}) {
        VkCommandBuffer commands = begin_recording();
        vkCmdBeginRendering(commands, &info);
        EXPECT_OK(guest->enter_pass({.color_format = first.native.format,
                                     .more_color_formats = {second.native.format},
                                     .linear_light = is_linear}));
        EXPECT_TRUE(
            fails_with(guest->prepare(box_pipeline, Target::none), Error::invalid_argument, "attachment 1"));
        EXPECT_OK(paint(Target::none, {2, 1},
                        [&](Recorder& out) { out.submit(0U, draw, bytes_of(dot(0, 0, {51, 0, 0, 255}))); },
                        {.color = {{0, 0.2F, 0, 1}}, .more_colors = {std::array<float, 4>{0, 1, 0, 1}}}));
        EXPECT_OK(guest->leave_pass());
        vkCmdEndRendering(commands);
        submit_recording(commands);
        EXPECT_EQ(read(first), (Pixels{{stored, 0, 0, 255}, {0, stored, 0, 255}}));
        EXPECT_EQ(read(second), (Pixels{{0, 0, 51, 255}, green}));
    }
}

TEST_F(Adoption, RefusesItsStepsOutOfTurn) {
    EXPECT_EQ(guest->enter_pass({}).error(), Error::misused_frame);
    EXPECT_EQ(guest->leave_pass().error(), Error::misused_frame);
    EXPECT_EQ(guest->submitted().error(), Error::misused_frame);
    EXPECT_EQ(guest->record_into(VK_NULL_HANDLE).error(), Error::invalid_argument);
    EXPECT_EQ(paint(Target::none, {1, 1}, [](Recorder&) {}).error(), Error::misused_frame);

    const Offscreen target(*guest, {1, 1});
    VkCommandBuffer commands = begin_recording();
    EXPECT_OK(guest->enter_pass({}));
    EXPECT_EQ(guest->enter_pass({}).error(), Error::misused_frame);
    EXPECT_EQ(guest->record_into(commands).error(), Error::misused_frame);
    EXPECT_EQ(guest->submitted().error(), Error::misused_frame);
    EXPECT_OK(guest->leave_pass());
    Error in_callback = Error::none;
    EXPECT_OK(paint(target.target(), {1, 1}, [&](Recorder& out) {
        out.submit(0U, [&] { in_callback = guest->submitted().error(); });
    }));
    EXPECT_EQ(in_callback, Error::misused_frame);
    submit_recording(commands);
}

}  // namespace
}  // namespace drawq::test
