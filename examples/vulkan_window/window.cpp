#include "window.hpp"

#include <SDL.h>
#include <SDL_vulkan.h>

#include <algorithm>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

[[noreturn]] void quit(const std::string& cause) {
    std::fprintf(stderr, "%s\n", cause.c_str());
    std::_Exit(1);
}

VKAPI_ATTR VkBool32 VKAPI_CALL quit_on_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                               VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                                               const VkDebugUtilsMessengerCallbackDataEXT* data,
                                               void* /*user*/) {
    quit(data->pMessage);
}

/// Calls one of the functions that give a count and then that many items.
template <class Item, class Function, class... Arguments>
std::vector<Item> list(Function function, Arguments... arguments) {
    uint32_t count = 0;
    function(arguments..., &count, nullptr);
    std::vector<Item> items(count);
    function(arguments..., &count, items.data());
    return items;
}

template <class Pointer>
Pointer find(VkInstance instance, const char* name) {
    return reinterpret_cast<Pointer>(vkGetInstanceProcAddr(instance, name));
}

}  // namespace

void require(VkResult result) {
    if (result < VK_SUCCESS) quit("a Vulkan call gave VkResult " + std::to_string(result));
}

Window::Window(int width, int height, bool validates) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) quit(SDL_GetError());
    native = SDL_CreateWindow("drawq on Vulkan", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, width,
                              height, SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE);
    if (native == nullptr) quit(SDL_GetError());
    open_instance(validates);
    if (SDL_Vulkan_CreateSurface(native, instance, &surface_) == SDL_FALSE) quit(SDL_GetError());
    if (!choose_device()) quit("no device presents to the window with Vulkan 1.3");
    open_device();
}

Window::~Window() {
    vkDeviceWaitIdle(device);
    vkDestroySwapchainKHR(device, swapchain, nullptr);
    for (VkSemaphore semaphore : semaphores_) vkDestroySemaphore(device, semaphore, nullptr);
    vkDestroyDevice(device, nullptr);
    vkDestroySurfaceKHR(instance, surface_, nullptr);
    if (messenger_)
        find<PFN_vkDestroyDebugUtilsMessengerEXT>(instance, "vkDestroyDebugUtilsMessengerEXT")(
            instance, messenger_, nullptr);
    vkDestroyInstance(instance, nullptr);
    SDL_DestroyWindow(native);
    SDL_Quit();
}

void Window::open_instance(bool validates) {
    std::vector extensions = list<const char*>(SDL_Vulkan_GetInstanceExtensions, native);
    extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    if (validates) extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    const char* const layer = "VK_LAYER_KHRONOS_validation";
    const auto synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT checks{VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, nullptr, 1,
                                         &synchronization};
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pNext = validates ? &checks : nullptr,
                                    .pApplicationInfo = &application,
                                    .enabledLayerCount = validates ? 1U : 0U,
                                    .ppEnabledLayerNames = &layer,
                                    .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                    .ppEnabledExtensionNames = extensions.data()};
    require(vkCreateInstance(&info, nullptr, &instance));
    if (!validates) return;

    VkDebugUtilsMessengerCreateInfoEXT listener{VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT};
    listener.messageSeverity =
        VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT;
    listener.messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT;
    listener.pfnUserCallback = quit_on_message;
    const auto listen = find<PFN_vkCreateDebugUtilsMessengerEXT>(instance, "vkCreateDebugUtilsMessengerEXT");
    require(listen(instance, &listener, nullptr, &messenger_));
}

bool Window::choose_device() {
    for (VkPhysicalDevice candidate : list<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance)) {
        VkPhysicalDeviceProperties properties{};
        vkGetPhysicalDeviceProperties(candidate, &properties);
        if (properties.apiVersion < VK_API_VERSION_1_3) continue;
        const std::vector families =
            list<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, candidate);
        for (queue_family = 0; queue_family < families.size(); ++queue_family) {
            VkBool32 presents = VK_FALSE;
            require(vkGetPhysicalDeviceSurfaceSupportKHR(candidate, queue_family, surface_, &presents));
            if (presents == VK_FALSE || (families[queue_family].queueFlags & VK_QUEUE_GRAPHICS_BIT) == 0)
                continue;
            physical_device = candidate;
            return true;
        }
    }
    return false;
}

void Window::open_device() {
    const float priority = 1;
    const char* const extension = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    const VkDeviceQueueCreateInfo one_queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                            .queueFamilyIndex = queue_family,
                                            .queueCount = 1,
                                            .pQueuePriorities = &priority};
    const VkPhysicalDeviceDynamicRenderingFeatures rendering{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES, nullptr, VK_TRUE};
    const VkDeviceCreateInfo info{
        VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &rendering, 0, 1, &one_queue, 0, nullptr, 1, &extension};
    require(vkCreateDevice(physical_device, &info, nullptr, &device));
    vkGetDeviceQueue(device, queue_family, 0, &queue);

    // With a UNORM format, sprites blend as they do on every other target.
    const std::vector formats =
        list<VkSurfaceFormatKHR>(vkGetPhysicalDeviceSurfaceFormatsKHR, physical_device, surface_);
    const auto plain = std::ranges::find_if(formats, [](const VkSurfaceFormatKHR& offered) {
        return offered.format == VK_FORMAT_B8G8R8A8_UNORM || offered.format == VK_FORMAT_R8G8B8A8_UNORM;
    });
    format = plain != formats.end() ? *plain : formats.at(0);
}

/// Its `currentExtent` is always a real size.
VkSurfaceCapabilitiesKHR Window::ask_surface() const {
    VkSurfaceCapabilitiesKHR surface{};
    require(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(physical_device, surface_, &surface));
    if (surface.currentExtent.width != UINT32_MAX) return surface;
    // On Wayland the swapchain decides, within the surface's limits.
    int width = 0;
    int height = 0;
    SDL_Vulkan_GetDrawableSize(native, &width, &height);
    surface.currentExtent = {
        std::clamp(static_cast<uint32_t>(width), surface.minImageExtent.width, surface.maxImageExtent.width),
        std::clamp(static_cast<uint32_t>(height), surface.minImageExtent.height,
                   surface.maxImageExtent.height)};
    return surface;
}

VkExtent2D Window::current_extent() const {
    return ask_surface().currentExtent;
}

std::vector<VkImage> Window::remake_swapchain() {
    const VkSurfaceCapabilitiesKHR surface = ask_surface();
    extent = surface.currentExtent;
    if (extent.width == 0 || extent.height == 0) return {};
    // Every surface can be drawn to. Only a screenshot needs the transfer.
    usage =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | (surface.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    // A surface offers at least one mode, and the lowest bit stands for an opaque window.
    const auto alpha =
        static_cast<VkCompositeAlphaFlagBitsKHR>(1U << std::countr_zero(surface.supportedCompositeAlpha));
    const VkSwapchainCreateInfoKHR info{.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                        .surface = surface_,
                                        .minImageCount = surface.minImageCount,
                                        .imageFormat = format.format,
                                        .imageColorSpace = format.colorSpace,
                                        .imageExtent = extent,
                                        .imageArrayLayers = 1,
                                        .imageUsage = usage,
                                        .preTransform = surface.currentTransform,
                                        .compositeAlpha = alpha,
                                        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                                        .oldSwapchain = swapchain};
    require(vkCreateSwapchainKHR(device, &info, nullptr, &swapchain));
    vkDestroySwapchainKHR(device, info.oldSwapchain, nullptr);
    return list<VkImage>(vkGetSwapchainImagesKHR, device, swapchain);
}

VkSemaphore Window::make_semaphore() {
    const VkSemaphoreCreateInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    require(vkCreateSemaphore(device, &info, nullptr, &semaphores_.emplace_back()));
    return semaphores_.back();
}

VkResult Window::present(uint32_t image, VkSemaphore drawn) const {
    const VkPresentInfoKHR info{
        VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, nullptr, 1, &drawn, 1, &swapchain, &image};
    return vkQueuePresentKHR(queue, &info);
}
