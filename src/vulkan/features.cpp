#include "vulkan/features.hpp"

#include <algorithm>
#include <array>
#include <spirv/unified1/spirv.hpp11>
#include <string>

namespace drawq::vulkan {
namespace {

using spv::Capability;

struct ShaderFeature {
    Capability capability;
    VkBool32 Features::* feature;
    const char* name;
};

// Both lists follow the table of capabilities in the appendix "Vulkan Environment for SPIR-V". They leave out
// what needs an extension, or a stage or a kind of binding that drawq does not have.
#define DRAWQ_VK_NEEDS(capability, feature)                  \
    ShaderFeature {                                          \
        Capability::capability, &Features::feature, #feature \
    }
constexpr std::array shader_features{
    DRAWQ_VK_NEEDS(Geometry, geometryShader),
    DRAWQ_VK_NEEDS(Float64, shaderFloat64),
    DRAWQ_VK_NEEDS(Float16, shaderFloat16),
    DRAWQ_VK_NEEDS(Int64, shaderInt64),
    DRAWQ_VK_NEEDS(Int16, shaderInt16),
    DRAWQ_VK_NEEDS(Int8, shaderInt8),
    DRAWQ_VK_NEEDS(Int64Atomics, shaderBufferInt64Atomics),
    DRAWQ_VK_NEEDS(ImageGatherExtended, shaderImageGatherExtended),
    DRAWQ_VK_NEEDS(MinLod, shaderResourceMinLod),
    DRAWQ_VK_NEEDS(SampledImageArrayDynamicIndexing, shaderSampledImageArrayDynamicIndexing),
    DRAWQ_VK_NEEDS(SampledImageArrayNonUniformIndexing, shaderSampledImageArrayNonUniformIndexing),
    DRAWQ_VK_NEEDS(ClipDistance, shaderClipDistance),
    DRAWQ_VK_NEEDS(CullDistance, shaderCullDistance),
    DRAWQ_VK_NEEDS(SampleRateShading, sampleRateShading),
    DRAWQ_VK_NEEDS(InterpolationFunction, sampleRateShading),
    DRAWQ_VK_NEEDS(DrawParameters, shaderDrawParameters),
    DRAWQ_VK_NEEDS(VariablePointersStorageBuffer, variablePointersStorageBuffer),
    DRAWQ_VK_NEEDS(VariablePointers, variablePointers),
    DRAWQ_VK_NEEDS(StorageBuffer16BitAccess, storageBuffer16BitAccess),
    DRAWQ_VK_NEEDS(UniformAndStorageBuffer16BitAccess, uniformAndStorageBuffer16BitAccess),
    DRAWQ_VK_NEEDS(StorageInputOutput16, storageInputOutput16),
    DRAWQ_VK_NEEDS(StorageBuffer8BitAccess, storageBuffer8BitAccess),
    DRAWQ_VK_NEEDS(UniformAndStorageBuffer8BitAccess, uniformAndStorageBuffer8BitAccess),
    DRAWQ_VK_NEEDS(VulkanMemoryModel, vulkanMemoryModel),
    DRAWQ_VK_NEEDS(VulkanMemoryModelDeviceScope, vulkanMemoryModelDeviceScope),
    DRAWQ_VK_NEEDS(DemoteToHelperInvocationEXT, shaderDemoteToHelperInvocation),
    DRAWQ_VK_NEEDS(DotProductKHR, shaderIntegerDotProduct),
    DRAWQ_VK_NEEDS(DotProductInputAllKHR, shaderIntegerDotProduct),
    DRAWQ_VK_NEEDS(DotProductInput4x8BitKHR, shaderIntegerDotProduct),
    DRAWQ_VK_NEEDS(DotProductInput4x8BitPackedKHR, shaderIntegerDotProduct),
};
#undef DRAWQ_VK_NEEDS

constexpr std::array need_no_feature{
    Capability::Matrix,
    Capability::Shader,
    Capability::InputAttachment,
    Capability::Sampled1D,
    Capability::Image1D,
    Capability::SampledBuffer,
    Capability::ImageBuffer,
    Capability::ImageQuery,
    Capability::DerivativeControl,
    Capability::StorageImageExtendedFormats,
    Capability::StorageImageReadWithoutFormat,
    Capability::StorageImageWriteWithoutFormat,
    Capability::DeviceGroup,
    Capability::ShaderNonUniform,
    Capability::GroupNonUniform,
    Capability::GroupNonUniformVote,
    Capability::GroupNonUniformArithmetic,
    Capability::GroupNonUniformBallot,
    Capability::GroupNonUniformShuffle,
    Capability::GroupNonUniformShuffleRelative,
    Capability::GroupNonUniformClustered,
    Capability::GroupNonUniformQuad,
    Capability::DenormPreserve,
    Capability::DenormFlushToZero,
    Capability::SignedZeroInfNanPreserve,
    Capability::RoundingModeRTE,
    Capability::RoundingModeRTZ,
};

}  // namespace

void* Features::chain(void* last) {
    const auto link = [&](auto& part, VkStructureType type) {
        part.sType = type;
        part.pNext = last;
        last = &part;
    };
    link(static_cast<VkPhysicalDeviceVulkan11Features&>(*this),
         VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES);
    link(static_cast<VkPhysicalDeviceVulkan12Features&>(*this),
         VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
    link(static_cast<VkPhysicalDeviceVulkan13Features&>(*this),
         VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES);
    return last;
}

Features features_to_enable(const Features& offered) {
    Features enabled{};
    // Every 1.3 device has these three. Maintenance 4 lets a stage read fewer components than it is sent.
    enabled.timelineSemaphore = enabled.dynamicRendering = enabled.maintenance4 = VK_TRUE;
    for (const auto feature :
         {&Features::fullDrawIndexUint32, &Features::multiDrawIndirect, &Features::drawIndirectFirstInstance,
          &Features::samplerAnisotropy, &Features::textureCompressionETC2,
          &Features::textureCompressionASTC_LDR, &Features::textureCompressionBC,
          &Features::shaderStorageImageExtendedFormats}) {
        enabled.*feature = offered.*feature;
    }
    for (const ShaderFeature& each : shader_features) enabled.*each.feature = offered.*each.feature;
    return enabled;
}

Status check_capability(std::uint32_t capability, const Features& enabled) {
    const auto is_it = [&](Capability known) { return static_cast<std::uint32_t>(known) == capability; };
    if (std::ranges::any_of(need_no_feature, is_it)) return {};
    for (const ShaderFeature& each : shader_features) {
        if (!is_it(each.capability)) continue;
        if (enabled.*each.feature != VK_FALSE) return {};
        return {Error::missing_feature, std::string("this device lacks the feature ") + each.name};
    }
    return {Error::missing_feature, "drawq does not enable SPIR-V's capability " +
                                        std::to_string(capability) + "; adopt a device that has it"};
}

}  // namespace drawq::vulkan
