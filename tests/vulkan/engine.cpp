#include "engine.hpp"

#include <cstddef>

#include "box_shader.hpp"

namespace drawq::test {

void submit(VkQueue queue, std::span<const VkCommandBuffer> commands, VkFence fence) {
    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .commandBufferCount = static_cast<std::uint32_t>(commands.size()),
                            .pCommandBuffers = commands.data()};
    EXPECT_EQ(vkQueueSubmit(queue, 1, &info, fence), VK_SUCCESS);
}

VkRenderPass begin_classic_pass(VkDevice device, VkCommandBuffer commands,
                                std::span<const VkAttachmentDescription> attachments,
                                std::span<const VkImageView> views, std::span<const VkClearValue> clears,
                                const VkRect2D& area, VkSubpassContents contents,
                                std::vector<std::function<void()>>& clean_up) {
    const auto count = static_cast<std::uint32_t>(attachments.size());
    const VkAttachmentReference color{0, attachments.front().initialLayout};
    const VkAttachmentReference depth{1, attachments.back().initialLayout};
    const VkSubpassDescription subpass{.colorAttachmentCount = 1,
                                       .pColorAttachments = &color,
                                       .pDepthStencilAttachment = count > 1 ? &depth : nullptr};
    const VkRenderPassCreateInfo pass_info{
        VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, nullptr, 0, count, attachments.data(), 1, &subpass};
    VkRenderPass pass = VK_NULL_HANDLE;
    EXPECT_EQ(vkCreateRenderPass(device, &pass_info, nullptr, &pass), VK_SUCCESS);
    const VkFramebufferCreateInfo framebuffer_info{VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                                   nullptr,
                                                   0,
                                                   pass,
                                                   count,
                                                   views.data(),
                                                   area.extent.width,
                                                   area.extent.height,
                                                   1};
    VkFramebuffer framebuffer = VK_NULL_HANDLE;
    EXPECT_EQ(vkCreateFramebuffer(device, &framebuffer_info, nullptr, &framebuffer), VK_SUCCESS);
    clean_up.emplace_back([=] {
        vkDestroyFramebuffer(device, framebuffer, nullptr);
        vkDestroyRenderPass(device, pass, nullptr);
    });
    const VkRenderPassBeginInfo begin{
        VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, nullptr, pass, framebuffer, area, count, clears.data()};
    vkCmdBeginRenderPass(commands, &begin, contents);
    return pass;
}

Box dot(int x, int y, Color tint) {
    return {{static_cast<float>(x), static_cast<float>(y), 1, 1}, tint};
}

AdoptingTest::~AdoptingTest() {
    guest.reset();
    vkQueueWaitIdle(host().native().queue);
}

vulkan::Device& AdoptingTest::host() {
    return static_cast<vulkan::Device&>(shared_device(DeviceKind::vulkan));
}

vulkan::NativeDevice AdoptingTest::spied_on() {
    vulkan::NativeDevice native = host().native();
    native.get_instance_proc_addr = Spy::find_function;
    return native;
}

void AdoptingTest::adopt(const vulkan::Options& options, const vulkan::NativeDevice& native) {
    guest = must(vulkan::Device::adopt(native, options));
    box_pipeline = {.shader = must(guest->create_shader(box_shader)),
                    .vertex = {8, {{{0, AttributeType::float2, 0}}}},
                    .instance = {sizeof(Box),
                                 {{{1, AttributeType::float4, offsetof(Box, area)},
                                   {2, AttributeType::unorm8x4, offsetof(Box, tint)},
                                   {3, AttributeType::uint32, offsetof(Box, slot)}}}},
                    .merges = Merges::all,
                    .texture_slots = 16,
                    .slot_offset = offsetof(Box, slot)};
    constexpr std::array<float, 8> corners{0, 0, 0, 1, 1, 0, 1, 1};
    // The same square twice, so that two geometries can share a multi-draw call.
    constexpr std::array<std::uint16_t, 12> indices{0, 1, 2, 2, 1, 3, 0, 1, 2, 2, 1, 3};
    square = {.buffers = {must(guest->create_buffer(bytes_of(corners))),
                          must(guest->create_buffer(bytes_of(indices))), IndexType::uint16},
              .count = 6};
    plain = {.pipeline = must(guest->tables().add(box_pipeline)),
             .geometry = must(guest->tables().add(square))};
    plain = textured(texture_of(Color{}));
}

Texture AdoptingTest::texture_of(Color color) {
    return must(guest->create_texture({.size = {1, 1}}, bytes_of(color)));
}

Draw AdoptingTest::textured(Texture texture, std::span<const std::byte> uniforms) {
    const std::array units{TextureBinding{texture}};
    constexpr std::array<float, 4> no_glow{};
    if (uniforms.empty()) uniforms = bytes_of(no_glow);
    return {plain.pipeline, must(guest->tables().add(Material{units, uniforms})), plain.geometry};
}

Draw AdoptingTest::shaded(const ShaderSource& shader, const Material& material) {
    Pipeline pipeline = box_pipeline;
    pipeline.shader = must(guest->create_shader(shader));
    return {must(guest->tables().add(pipeline)), must(guest->tables().add(material)), plain.geometry};
}

Buffer AdoptingTest::buffer_of(Color color) {
    return must(guest->create_buffer(bytes_of(std::array{color, blank, blank, blank})));
}

void AdoptingTest::share_inputs() {
    shared = {{{texture_of({0, 0, 1, 0})}}, {{buffer_of({0, 0, 2, 0}), 0, 16}}, {buffer_of({0, 0, 4, 0})}};
}

Recorder& AdoptingTest::open_pass(Frame& frame, Target target, Size size, const Clear& clear, bool is_2d) {
    const std::array extent{static_cast<float>(size.width), static_cast<float>(size.height)};
    return frame
        .add_pass(
            {.name = "pass",
             .view = {target, size, {}, bytes_of(extent), shared.textures, shared.buffers, shared.storage},
             .clear = clear})
        .add_bucket({.name = "boxes", .order = Order::as_submitted, .is_2d = is_2d})
        .recorder();
}

Status AdoptingTest::paint(Target target, Size size, const std::function<void(Recorder&)>& painting,
                           const Clear& clear) {
    Frame frame(*guest, frame_options);
    frame.begin();
    painting(open_pass(frame, target, size, clear));
    Status status = frame.end();
    stats = frame.stats();
    return status;
}

VkCommandBuffer AdoptingTest::begin_recording() {
    const vulkan::NativeDevice native = host().native();
    const VkCommandPoolCreateInfo pool_info{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                            .queueFamilyIndex = native.queue_family};
    VkCommandPool pool = VK_NULL_HANDLE;
    EXPECT_EQ(vkCreateCommandPool(native.device, &pool_info, nullptr, &pool), VK_SUCCESS);
    spy.clean_up.emplace_back([=] { vkDestroyCommandPool(native.device, pool, nullptr); });
    const VkCommandBufferAllocateInfo one{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool,
                                          VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    VkCommandBuffer commands = VK_NULL_HANDLE;
    EXPECT_EQ(vkAllocateCommandBuffers(native.device, &one, &commands), VK_SUCCESS);
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    EXPECT_EQ(vkBeginCommandBuffer(commands, &begin), VK_SUCCESS);
    EXPECT_OK(guest->record_into(commands));
    return commands;
}

void AdoptingTest::submit_recording(VkCommandBuffer commands) {
    EXPECT_EQ(vkEndCommandBuffer(commands), VK_SUCCESS);
    submit(host().native().queue, std::array{commands});
    EXPECT_OK(guest->submitted());
}

}  // namespace drawq::test
