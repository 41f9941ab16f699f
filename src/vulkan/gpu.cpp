#include "vulkan/gpu.hpp"

#include <vector>

namespace drawq::vulkan {
namespace {

std::pair<Error, std::string> meaning_of(VkResult result) {
    switch (result) {
        case VK_ERROR_OUT_OF_HOST_MEMORY: return {Error::out_of_device_memory, "the driver is out of memory"};
        case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        case VK_ERROR_OUT_OF_POOL_MEMORY:
        case VK_ERROR_FRAGMENTED_POOL:
        case VK_ERROR_TOO_MANY_OBJECTS:
        case VK_ERROR_MEMORY_MAP_FAILED: return {Error::out_of_device_memory, "the device is out of memory"};
        case VK_ERROR_DEVICE_LOST: return {Error::device_lost, "the device is lost"};
        case VK_ERROR_INCOMPATIBLE_DRIVER:
        case VK_ERROR_INITIALIZATION_FAILED: return {Error::no_device, "there is no usable driver"};
        case VK_ERROR_LAYER_NOT_PRESENT: return {Error::missing_feature, "a layer is not installed"};
        case VK_ERROR_EXTENSION_NOT_PRESENT:
        case VK_ERROR_FEATURE_NOT_PRESENT:
        case VK_ERROR_FORMAT_NOT_SUPPORTED: return {Error::missing_feature, "the driver lacks a feature"};
        default: return {Error::device_lost, "the driver failed with VkResult " + std::to_string(result)};
    }
}

/// Keeps the name of a function that is missing.
template <class Pointer>
void store_function(Pointer& pointer, PFN_vkVoidFunction function, const char* name, const char*& missing) {
    pointer = reinterpret_cast<Pointer>(function);
    if (function == nullptr) missing = name;
}

}  // namespace

Status check(VkResult result, std::string_view action) {
    if (result >= VK_SUCCESS) return {};
    const auto [error, cause] = meaning_of(result);
    return {error, "Vulkan could not " + std::string(action) + ": " + cause};
}

Status Gpu::load(const NativeDevice& native) {
    if (!native.instance || !native.physical_device || !native.device || !native.queue) {
        return {Error::no_device, "adopting needs an instance, a physical device, a device and a queue"};
    }
    static_cast<NativeDevice&>(*this) = native;
    if (get_instance_proc_addr == nullptr) get_instance_proc_addr = vkGetInstanceProcAddr;

    const char* missing = nullptr;
#define DRAWQ_VK_FROM_INSTANCE(f) \
    store_function(f, get_instance_proc_addr(instance, "vk" #f), "vk" #f, missing);
#define DRAWQ_VK_FROM_DEVICE(f) store_function(f, GetDeviceProcAddr(device, "vk" #f), "vk" #f, missing);
    DRAWQ_VK_INSTANCE_FUNCTIONS(DRAWQ_VK_FROM_INSTANCE)
    if (missing == nullptr) {
        DRAWQ_VK_DEVICE_FUNCTIONS(DRAWQ_VK_FROM_DEVICE)
    }
    if (missing != nullptr) {
        return {Error::missing_feature, std::string("drawq needs Vulkan 1.3, and there is no ") + missing};
    }
    if (debug_utils) {
        DRAWQ_VK_DEBUG_FUNCTIONS(DRAWQ_VK_FROM_INSTANCE)
    }
#undef DRAWQ_VK_FROM_INSTANCE
#undef DRAWQ_VK_FROM_DEVICE
    if (missing != nullptr) {
        return {Error::missing_feature, std::string("debug_utils is set, but there is no ") + missing};
    }
    return load_limits();
}

Status Gpu::load_limits() {
    VkPhysicalDeviceProperties basics{};
    GetPhysicalDeviceProperties(physical_device, &basics);
    name = basics.deviceName;
    is_cpu = basics.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    if (basics.apiVersion < VK_API_VERSION_1_3) return {Error::missing_feature, name + " lacks Vulkan 1.3"};

    VkPhysicalDeviceDriverProperties driver{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceMaintenance4Properties buffers{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_4_PROPERTIES,
                                                   &driver};
    VkPhysicalDeviceMaintenance3Properties blocks{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES,
                                                  &buffers};
    VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &blocks};
    GetPhysicalDeviceProperties2(physical_device, &properties);
    limits = properties.properties.limits;
    resolves_past_render_area = shears_resolved_faces = driver.driverID == VK_DRIVER_ID_GOOGLE_SWIFTSHADER;
    resolves_into_layer_0 = driver.driverID == VK_DRIVER_ID_MESA_LLVMPIPE;
    max_allocation_size = blocks.maxMemoryAllocationSize;
    max_buffer_size = buffers.maxBufferSize;
    GetPhysicalDeviceMemoryProperties(physical_device, &memory);

    std::uint32_t count = 0;
    GetPhysicalDeviceQueueFamilyProperties(physical_device, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    GetPhysicalDeviceQueueFamilyProperties(physical_device, &count, families.data());
    const VkQueueFlags flags = queue_family < count ? families[queue_family].queueFlags : 0;
    computes = (flags & VK_QUEUE_COMPUTE_BIT) != 0;
    if ((flags & VK_QUEUE_GRAPHICS_BIT) == 0) {
        return {Error::missing_feature, "queue family " + std::to_string(queue_family) + " cannot draw"};
    }
    timestamp_bits = families[queue_family].timestampValidBits;
    return {};
}

VkFormatFeatureFlags Gpu::features_of(VkFormat format) const {
    VkFormatProperties properties{};
    GetPhysicalDeviceFormatProperties(physical_device, format, &properties);
    return properties.optimalTilingFeatures;
}

}  // namespace drawq::vulkan
