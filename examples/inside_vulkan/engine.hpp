// The smallest Vulkan program that can stand for your engine. It knows nothing of drawq.
#pragma once

#include <vulkan/vulkan_core.h>

class Engine {
public:
    static constexpr int width = 64;
    static constexpr int height = 32;
    static constexpr VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
    static constexpr VkImageUsageFlags usage =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;

    /// Exits if Vulkan fails.
    Engine();
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine();

    VkCommandBuffer begin_commands();
    /// Clears the image to blue, and leaves it as a colour attachment.
    void begin_rendering();
    void submit();

    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    VkQueue queue = VK_NULL_HANDLE;
    uint32_t queue_family = 0;
    VkImage image = VK_NULL_HANDLE;  ///< Where a swapchain's image would be.

private:
    void open_device();
    void make_image();

    VkDeviceMemory memory_ = VK_NULL_HANDLE;
    VkImageView view_ = VK_NULL_HANDLE;
    VkCommandPool pool_ = VK_NULL_HANDLE;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
};
