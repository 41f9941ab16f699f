// The optional features of a device that drawq makes, and the SPIR-V that they allow.
#pragma once

#include <cstdint>

#include "drawq/vulkan.hpp"

namespace drawq::vulkan {

/// All the features of Vulkan 1.3 in one type, so that one kind of pointer to a member can name any of them.
struct Features : VkPhysicalDeviceFeatures,
                  VkPhysicalDeviceVulkan11Features,
                  VkPhysicalDeviceVulkan12Features,
                  VkPhysicalDeviceVulkan13Features {
    /// Links those of Vulkan 1.1 to 1.3, followed by `last`, and gives the start of that `pNext` chain.
    void* chain(void* last);

    bool lacks_comparisons = false;  ///< A portability driver may lack `mutableComparisonSamplers`.
};

/// Those that drawq needs, and those of `offered` that it or a shader can use.
Features features_to_enable(const Features& offered);

/// Fails unless a module may declare the SPIR-V capability. Those that depend on a property of the device
/// and not on a feature, as subgroup operations do, always pass.
Status check_capability(std::uint32_t capability, const Features& enabled);

}  // namespace drawq::vulkan
