// A window with a Vulkan device and a swapchain. It knows nothing of drawq.
#pragma once

#include <vulkan/vulkan_core.h>

#include <vector>

struct SDL_Window;

/// Exits if the result is a failure.
void require(VkResult result);

class Window {
public:
    /// With `validates`, any warning or error from the validation layer ends the program.
    Window(int width, int height, bool validates);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Of the window, in pixels. It is empty while the window is minimised.
    [[nodiscard]] VkExtent2D current_extent() const;
    /// Replaces the swapchain with one of the window's size, and gives its images. The queue must be idle.
    /// It gives none while the window is minimised.
    std::vector<VkImage> remake_swapchain();
    /// It lives as long as the window.
    VkSemaphore make_semaphore();
    VkResult present(uint32_t image, VkSemaphore drawn) const;

    SDL_Window* native = nullptr;
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    VkQueue queue = VK_NULL_HANDLE;
    uint32_t queue_family = 0;
    VkSwapchainKHR swapchain = VK_NULL_HANDLE;
    VkSurfaceFormatKHR format{};
    VkExtent2D extent{};          ///< Of the swapchain.
    VkImageUsageFlags usage = 0;  ///< Of its images.

private:
    void open_instance(bool validates);
    bool choose_device();
    void open_device();
    [[nodiscard]] VkSurfaceCapabilitiesKHR ask_surface() const;

    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
    VkSurfaceKHR surface_ = VK_NULL_HANDLE;
    std::vector<VkSemaphore> semaphores_;
};
