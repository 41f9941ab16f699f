#include "vulkan/formats.hpp"

#include <algorithm>

namespace drawq::vulkan {
namespace {

// In the order of `Format`. The depth formats are what GL has, so that a bias means the same. The names of
// packed formats list the highest bits first.
constexpr auto preferred_formats = std::to_array({VK_FORMAT_R8G8B8A8_UNORM,
                                                  VK_FORMAT_R32G32B32A32_SFLOAT,
                                                  VK_FORMAT_D32_SFLOAT,
                                                  VK_FORMAT_D24_UNORM_S8_UINT,
                                                  VK_FORMAT_R8_UNORM,
                                                  VK_FORMAT_R8G8_UNORM,
                                                  VK_FORMAT_R8G8B8A8_SRGB,
                                                  VK_FORMAT_R16_SFLOAT,
                                                  VK_FORMAT_R16G16_SFLOAT,
                                                  VK_FORMAT_R16G16B16A16_SFLOAT,
                                                  VK_FORMAT_R32_SFLOAT,
                                                  VK_FORMAT_B10G11R11_UFLOAT_PACK32,
                                                  VK_FORMAT_A2B10G10R10_UNORM_PACK32,
                                                  VK_FORMAT_BC1_RGBA_UNORM_BLOCK,
                                                  VK_FORMAT_BC1_RGBA_SRGB_BLOCK,
                                                  VK_FORMAT_BC3_UNORM_BLOCK,
                                                  VK_FORMAT_BC3_SRGB_BLOCK,
                                                  VK_FORMAT_BC4_UNORM_BLOCK,
                                                  VK_FORMAT_BC5_UNORM_BLOCK,
                                                  VK_FORMAT_BC6H_UFLOAT_BLOCK,
                                                  VK_FORMAT_BC7_UNORM_BLOCK,
                                                  VK_FORMAT_BC7_SRGB_BLOCK,
                                                  VK_FORMAT_ETC2_R8G8B8_UNORM_BLOCK,
                                                  VK_FORMAT_ETC2_R8G8B8_SRGB_BLOCK,
                                                  VK_FORMAT_ETC2_R8G8B8A8_UNORM_BLOCK,
                                                  VK_FORMAT_ETC2_R8G8B8A8_SRGB_BLOCK,
                                                  VK_FORMAT_EAC_R11_UNORM_BLOCK,
                                                  VK_FORMAT_EAC_R11G11_UNORM_BLOCK,
                                                  VK_FORMAT_ASTC_4x4_UNORM_BLOCK,
                                                  VK_FORMAT_ASTC_4x4_SRGB_BLOCK,
                                                  VK_FORMAT_ASTC_6x6_UNORM_BLOCK,
                                                  VK_FORMAT_ASTC_6x6_SRGB_BLOCK,
                                                  VK_FORMAT_ASTC_8x8_UNORM_BLOCK,
                                                  VK_FORMAT_ASTC_8x8_SRGB_BLOCK});
static_assert(preferred_formats.size() == format_count);

std::uint32_t sample_counts_of(const Gpu& gpu, Format format, const NativeFormat& native) {
    const VkImageUsageFlags usage = native.usage & ~VkImageUsageFlags{VK_IMAGE_USAGE_SAMPLED_BIT};
    VkImageFormatProperties properties{};
    if (gpu.GetPhysicalDeviceImageFormatProperties(gpu.physical_device, native.format, VK_IMAGE_TYPE_2D,
                                                   VK_IMAGE_TILING_OPTIMAL, usage, 0,
                                                   &properties) != VK_SUCCESS) {
        return 1;
    }
    const VkPhysicalDeviceLimits& limits = gpu.limits;
    VkSampleCountFlags counts =
        info_of(format).is_depth ? limits.framebufferDepthSampleCounts : limits.framebufferColorSampleCounts;
    if (format == Format::depth_stencil) counts &= limits.framebufferStencilSampleCounts;
    // Each of Vulkan's bits is its number of samples.
    return (counts & properties.sampleCounts) | 1;
}

/// What the device can do with `format` if `candidate` stands for it.
NativeFormat try_format(const Gpu& gpu, Format format, VkFormat candidate) {
    const FormatInfo& info = info_of(format);
    const VkFormatFeatureFlags features = gpu.features_of(candidate);
    const auto has = [&](VkFormatFeatureFlags wanted) { return (features & wanted) == wanted; };
    NativeFormat native{candidate, VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    FormatSupport& support = native.support;
    support.sampled = format != Format::depth_stencil && has(VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT);
    if (!has(VK_FORMAT_FEATURE_TRANSFER_DST_BIT) || (!support.sampled && format != Format::depth_stencil))
        return {};
    if (support.sampled) native.usage |= VK_IMAGE_USAGE_SAMPLED_BIT;
    support.filtered = may_filter(format) && has(VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT);

    if (info.is_depth) {
        if (!has(VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT)) return {};
        support.target = true;
        native.usage |= VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    } else if (!info.is_compressed() && has(VK_FORMAT_FEATURE_TRANSFER_SRC_BIT)) {
        support.target = format != Format::rgba32f && has(VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT);
        support.blended = support.target && has(VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT);
        // GLSL has no qualifier for an sRGB image.
        support.storage = gpu.computes && !info.is_srgb && has(VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT);
        native.usage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
        if (support.target) native.usage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    }
    if (support.target) support.sample_counts = sample_counts_of(gpu, format, native);
    return native;
}

}  // namespace

void Formats::load(const Gpu& gpu) {
    for (std::size_t index = 0; index < format_count; ++index)
        all_[index] = try_format(gpu, static_cast<Format>(index), preferred_formats[index]);
    // Every device has one of the candidates for each.
    const auto fall_back = [&](Format format, VkFormat candidate) {
        NativeFormat& native = all_[static_cast<std::size_t>(format)];
        if (native.format == VK_FORMAT_UNDEFINED) native = try_format(gpu, format, candidate);
    };
    fall_back(Format::depth, VK_FORMAT_X8_D24_UNORM_PACK32);
    fall_back(Format::depth, VK_FORMAT_D16_UNORM);
    fall_back(Format::depth_stencil, VK_FORMAT_D32_SFLOAT_S8_UINT);
}

VkFormat to_native(Format format) {
    return preferred_formats[static_cast<std::size_t>(format)];
}

bool may_filter(Format format) {
    return format != Format::rgba32f && format != Format::r32f && !info_of(format).is_depth;
}

VkImageAspectFlags aspects_of(VkFormat format) {
    switch (format) {
        case VK_FORMAT_D16_UNORM:
        case VK_FORMAT_X8_D24_UNORM_PACK32:
        case VK_FORMAT_D32_SFLOAT: return VK_IMAGE_ASPECT_DEPTH_BIT;
        case VK_FORMAT_D16_UNORM_S8_UINT:
        case VK_FORMAT_D24_UNORM_S8_UINT:
        case VK_FORMAT_D32_SFLOAT_S8_UINT: return VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
        case VK_FORMAT_S8_UINT: return VK_IMAGE_ASPECT_STENCIL_BIT;
        default: return VK_IMAGE_ASPECT_COLOR_BIT;
    }
}

bool is_srgb(VkFormat format) {
    // Every sRGB format of Vulkan 1.3 but ASTC's, which alternate with their UNORM twins.
    constexpr std::array formats{VK_FORMAT_R8G8B8A8_SRGB,
                                 VK_FORMAT_B8G8R8A8_SRGB,
                                 VK_FORMAT_A8B8G8R8_SRGB_PACK32,
                                 VK_FORMAT_R8_SRGB,
                                 VK_FORMAT_R8G8_SRGB,
                                 VK_FORMAT_R8G8B8_SRGB,
                                 VK_FORMAT_B8G8R8_SRGB,
                                 VK_FORMAT_BC1_RGB_SRGB_BLOCK,
                                 VK_FORMAT_BC1_RGBA_SRGB_BLOCK,
                                 VK_FORMAT_BC2_SRGB_BLOCK,
                                 VK_FORMAT_BC3_SRGB_BLOCK,
                                 VK_FORMAT_BC7_SRGB_BLOCK,
                                 VK_FORMAT_ETC2_R8G8B8_SRGB_BLOCK,
                                 VK_FORMAT_ETC2_R8G8B8A1_SRGB_BLOCK,
                                 VK_FORMAT_ETC2_R8G8B8A8_SRGB_BLOCK};
    if (format >= VK_FORMAT_ASTC_4x4_SRGB_BLOCK && format <= VK_FORMAT_ASTC_12x12_SRGB_BLOCK)
        return (format - VK_FORMAT_ASTC_4x4_SRGB_BLOCK) % 2 == 0;
    return std::ranges::find(formats, format) != formats.end();
}

}  // namespace drawq::vulkan
