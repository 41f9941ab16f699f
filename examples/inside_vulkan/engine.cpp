#include "engine.hpp"

#include <array>
#include <bit>
#include <cstdio>
#include <cstdlib>

namespace {

constexpr VkImageSubresourceRange whole_image{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

void require(VkResult result) {
    if (result >= VK_SUCCESS) return;
    std::fprintf(stderr, "Vulkan failed with VkResult %d\n", result);
    std::exit(1);
}

}  // namespace

Engine::Engine() {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, nullptr, 0, &application};
    require(vkCreateInstance(&info, nullptr, &instance));
    open_device();
    make_image();

    const VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0, queue_family};
    require(vkCreateCommandPool(device, &pool, nullptr, &pool_));
    const VkCommandBufferAllocateInfo one{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool_,
                                          VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    require(vkAllocateCommandBuffers(device, &one, &commands_));
}

Engine::~Engine() {
    vkDeviceWaitIdle(device);
    vkDestroyCommandPool(device, pool_, nullptr);
    vkDestroyImageView(device, view_, nullptr);
    vkDestroyImage(device, image, nullptr);
    vkFreeMemory(device, memory_, nullptr);
    vkDestroyDevice(device, nullptr);
    vkDestroyInstance(instance, nullptr);
}

void Engine::open_device() {
    uint32_t count = 1;
    require(vkEnumeratePhysicalDevices(instance, &count, &physical_device));
    if (count == 0) require(VK_ERROR_INITIALIZATION_FAILED);
    std::array<VkQueueFamilyProperties, 8> families{};
    count = families.size();
    vkGetPhysicalDeviceQueueFamilyProperties(physical_device, &count, families.data());
    while ((families.at(queue_family).queueFlags & VK_QUEUE_GRAPHICS_BIT) == 0) ++queue_family;

    const float priority = 1;
    const VkDeviceQueueCreateInfo queues{
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, queue_family, 1, &priority};
    const VkPhysicalDeviceVulkan13Features features{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, .dynamicRendering = VK_TRUE};
    const VkDeviceCreateInfo info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features, 0, 1, &queues};
    require(vkCreateDevice(physical_device, &info, nullptr, &device));
    vkGetDeviceQueue(device, queue_family, 0, &queue);
}

void Engine::make_image() {
    const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .imageType = VK_IMAGE_TYPE_2D,
                                 .format = format,
                                 .extent = {width, height, 1},
                                 .mipLevels = 1,
                                 .arrayLayers = 1,
                                 .samples = VK_SAMPLE_COUNT_1_BIT,
                                 .usage = usage};
    require(vkCreateImage(device, &info, nullptr, &image));
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(device, image, &needs);
    const auto first_type = static_cast<uint32_t>(std::countr_zero(needs.memoryTypeBits));
    const VkMemoryAllocateInfo memory{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size,
                                      first_type};
    require(vkAllocateMemory(device, &memory, nullptr, &memory_));
    require(vkBindImageMemory(device, image, memory_, 0));
    const VkImageViewCreateInfo view{VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     nullptr,
                                     0,
                                     image,
                                     VK_IMAGE_VIEW_TYPE_2D,
                                     format,
                                     {},
                                     whole_image};
    require(vkCreateImageView(device, &view, nullptr, &view_));
}

VkCommandBuffer Engine::begin_commands() {
    require(vkQueueWaitIdle(queue));  // A real engine has a command buffer and a fence for each frame.
    require(vkResetCommandPool(device, pool_, 0));
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    require(vkBeginCommandBuffer(commands_, &begin));
    return commands_;
}

void Engine::begin_rendering() {
    const VkImageMemoryBarrier to_attachment{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .dstAccessMask = VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
        .newLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
        .image = image,
        .subresourceRange = whole_image};
    constexpr VkPipelineStageFlags output = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    vkCmdPipelineBarrier(commands_, output, output, 0, 0, nullptr, 0, nullptr, 1, &to_attachment);
    const VkRenderingAttachmentInfo color{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                          .imageView = view_,
                                          .imageLayout = to_attachment.newLayout,
                                          .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                          .clearValue = {.color = {{0, 0, 1, 1}}}};
    const VkRenderingInfo info{
        VK_STRUCTURE_TYPE_RENDERING_INFO, nullptr, 0, {{}, {width, height}}, 1, 0, 1, &color};
    vkCmdBeginRendering(commands_, &info);
}

void Engine::submit() {
    require(vkEndCommandBuffer(commands_));
    const VkSubmitInfo info{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
    require(vkQueueSubmit(queue, 1, &info, VK_NULL_HANDLE));
}
