#include "vulkan/headless.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "vulkan/gpu.hpp"

// It needs vulkan_core.h before it.
#include <vulkan/vulkan_beta.h>

#define DRAWQ_VK_FIND(name) find<PFN_##name>(#name)

namespace drawq::vulkan {
namespace {

VKAPI_ATTR VkBool32 VKAPI_CALL pass_message_on(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                               VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                                               const VkDebugUtilsMessengerCallbackDataEXT* data,
                                               void* listener) {
    const std::string id = data->pMessageIdName != nullptr ? data->pMessageIdName : "";
    // Vulkan allows an output that has no attachment, and every shader of a depth-only pass has one.
    if (id.find("OutputNotConsumed") != std::string::npos) return VK_FALSE;
    // Newer layers leave the identifier out of the text.
    const std::string text = data->pMessage;
    (*static_cast<std::function<void(std::string_view)>*>(listener))(
        text.find(id) != std::string::npos ? text : id + ": " + text);
    return VK_FALSE;
}

int preference(VkPhysicalDeviceType type) {
    switch (type) {
        case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return 4;
        case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return 3;
        case VK_PHYSICAL_DEVICE_TYPE_CPU: return 1;
        default: return 2;
    }
}

/// One that also computes, if there is one.
std::optional<std::uint32_t> drawing_family(std::span<const VkQueueFamilyProperties> families) {
    constexpr std::array<VkQueueFlags, 2> wishes{VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT,
                                                 VK_QUEUE_GRAPHICS_BIT};
    for (const VkQueueFlags wanted : wishes) {
        for (std::uint32_t family = 0; family < families.size(); ++family) {
            if ((families[family].queueFlags & wanted) == wanted) return family;
        }
    }
    return std::nullopt;
}

/// `list` is one of Vulkan's two functions that list extensions, given all but its last two arguments.
template <class List>
bool offers_extension(std::string_view name, const List& list) {
    std::uint32_t count = 0;
    if (list(&count, nullptr) < VK_SUCCESS) return false;
    std::vector<VkExtensionProperties> extensions(count);
    if (list(&count, extensions.data()) < VK_SUCCESS) return false;
    return std::ranges::any_of(extensions,
                               [&](const VkExtensionProperties& one) { return one.extensionName == name; });
}

// The portability subset is provisional, so Vulkan's headers name its structure type only on request.
constexpr auto portability_features_type = static_cast<VkStructureType>(1'000'163'000);

}  // namespace

Headless::~Headless() {
    if (native_.device) DRAWQ_VK_FIND(vkDestroyDevice)(native_.device, nullptr);
    if (messenger_) DRAWQ_VK_FIND(vkDestroyDebugUtilsMessengerEXT)(native_.instance, messenger_, nullptr);
    if (native_.instance) DRAWQ_VK_FIND(vkDestroyInstance)(native_.instance, nullptr);
}

Status Headless::open(const Options& options) {
    validation_ = options.validation;
    DRAWQ_VK_TRY(open_instance());
    DRAWQ_VK_TRY(choose_device());
    return open_device();
}

Status Headless::open_instance() {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .pEngineName = "drawq",
                                        .apiVersion = VK_API_VERSION_1_3};
    const char* const layer = "VK_LAYER_KHRONOS_validation";
    std::vector<const char*> extensions;
    const VkValidationFeatureEnableEXT hazards = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT checks{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                         .enabledValidationFeatureCount = 1,
                                         .pEnabledValidationFeatures = &hazards};
    VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                              .pApplicationInfo = &application};
    if (validation_) {
        info.pNext = &checks;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &layer;
        extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    }
    const auto is_offered = [&](std::string_view name) {
        return offers_extension(name, [&](auto... rest) {
            return DRAWQ_VK_FIND(vkEnumerateInstanceExtensionProperties)(nullptr, rest...);
        });
    };
    native_.debug_utils = validation_ || is_offered(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    if (native_.debug_utils) extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    // Unless it is asked, the loader hides drivers that offer only the portability subset, such as MoltenVK.
    if (is_offered(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
        extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
        info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
    }
    info.enabledExtensionCount = count_of(extensions);
    info.ppEnabledExtensionNames = extensions.data();
    VkInstance instance = VK_NULL_HANDLE;
    DRAWQ_VK_TRY(check(DRAWQ_VK_FIND(vkCreateInstance)(&info, nullptr, &instance),
                       validation_ ? "start with VK_LAYER_KHRONOS_validation" : "start"));
    native_.instance = instance;
    if (!validation_) return {};

    const VkDebugUtilsMessengerCreateInfoEXT listener{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType =
            VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = pass_message_on,
        .pUserData = &validation_};
    return check(DRAWQ_VK_FIND(vkCreateDebugUtilsMessengerEXT)(instance, &listener, nullptr, &messenger_),
                 "listen to the validation layer");
}

Status Headless::choose_device() {
    const auto list_devices = DRAWQ_VK_FIND(vkEnumeratePhysicalDevices);
    const auto list_families = DRAWQ_VK_FIND(vkGetPhysicalDeviceQueueFamilyProperties);
    std::uint32_t count = 0;
    DRAWQ_VK_TRY(check(list_devices(native_.instance, &count, nullptr), "find a device"));
    std::vector<VkPhysicalDevice> devices(count);
    DRAWQ_VK_TRY(check(list_devices(native_.instance, &count, devices.data()), "find a device"));
    devices.resize(count);
    if (devices.empty()) return {Error::no_device, "Vulkan has no device"};

    int best = 0;
    for (VkPhysicalDevice device : devices) {
        VkPhysicalDeviceProperties properties{};
        DRAWQ_VK_FIND(vkGetPhysicalDeviceProperties)(device, &properties);
        list_families(device, &count, nullptr);
        std::vector<VkQueueFamilyProperties> families(count);
        list_families(device, &count, families.data());
        const std::optional<std::uint32_t> family = drawing_family(families);
        if (family && properties.apiVersion >= VK_API_VERSION_1_3 &&
            preference(properties.deviceType) > best) {
            best = preference(properties.deviceType);
            native_.physical_device = device;
            native_.queue_family = *family;
        }
    }
    if (best == 0) return {Error::missing_feature, "no device here draws with Vulkan 1.3"};
    return {};
}

Status Headless::open_device() {
    // A device that offers the subset must have it enabled. All that it can do of the subset is enabled too.
    const char* const subset_name = VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME;
    const bool is_subset = offers_extension(subset_name, [&](auto... rest) {
        return DRAWQ_VK_FIND(vkEnumerateDeviceExtensionProperties)(native_.physical_device, nullptr, rest...);
    });
    VkPhysicalDevicePortabilitySubsetFeaturesKHR subset{portability_features_type};
    void* const last = is_subset ? &subset : nullptr;
    Features offered{};
    VkPhysicalDeviceFeatures2 asked{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, offered.chain(last)};
    DRAWQ_VK_FIND(vkGetPhysicalDeviceFeatures2)(native_.physical_device, &asked);
    static_cast<VkPhysicalDeviceFeatures&>(offered) = asked.features;
    features_ = features_to_enable(offered);
    features_.lacks_comparisons = is_subset && !subset.mutableComparisonSamplers;
    native_.multi_draw = offered.multiDrawIndirect && offered.drawIndirectFirstInstance;
    native_.anisotropy = offered.samplerAnisotropy != VK_FALSE;
    Features chained = features_;
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = native_.queue_family,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = chained.chain(last),
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = is_subset ? 1U : 0U,
                                  .ppEnabledExtensionNames = &subset_name,
                                  .pEnabledFeatures = &chained};
    VkDevice device = VK_NULL_HANDLE;
    DRAWQ_VK_TRY(check(DRAWQ_VK_FIND(vkCreateDevice)(native_.physical_device, &info, nullptr, &device),
                       "open the device"));
    native_.device = device;
    DRAWQ_VK_FIND(vkGetDeviceQueue)(device, native_.queue_family, 0, &native_.queue);
    return {};
}

}  // namespace drawq::vulkan
