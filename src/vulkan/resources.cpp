#include "vulkan/resources.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace drawq::vulkan {
namespace {

struct FormatChoice {
    std::array<VkFormat, 3> candidates;  // The first is what GL has, so that a bias means the same.
    VkImageUsageFlags usage;
    VkFormatFeatureFlags features;
};

FormatChoice choice_for(Format format) {
    constexpr VkImageUsageFlags sampled = VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
    constexpr VkFormatFeatureFlags samples =
        VK_FORMAT_FEATURE_TRANSFER_DST_BIT | VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT;
    switch (format) {
        case Format::rgba32f: return {{VK_FORMAT_R32G32B32A32_SFLOAT}, sampled, samples};
        case Format::depth:
            return {{VK_FORMAT_D32_SFLOAT, VK_FORMAT_X8_D24_UNORM_PACK32, VK_FORMAT_D16_UNORM},
                    sampled | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
                    samples | VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT};
        case Format::depth_stencil:
            return {{VK_FORMAT_D24_UNORM_S8_UINT, VK_FORMAT_D32_SFLOAT_S8_UINT},
                    VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
                    VK_FORMAT_FEATURE_TRANSFER_DST_BIT | VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT};
        default: break;
    }
    return {{VK_FORMAT_R8G8B8A8_UNORM},
            sampled | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
            samples | VK_FORMAT_FEATURE_TRANSFER_SRC_BIT | VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT |
                VK_FORMAT_FEATURE_BLIT_SRC_BIT | VK_FORMAT_FEATURE_BLIT_DST_BIT |
                VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT};
}

VkExtent2D extent_of(Size size) {
    return {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height)};
}

std::uint32_t levels_of(const TextureDesc& desc) {
    const VkExtent2D extent = extent_of(desc.size);
    return desc.mipmaps ? static_cast<std::uint32_t>(std::bit_width(extent.width | extent.height)) : 1;
}

bool can_be_sampled_in(VkImageLayout layout) {
    return layout == VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL || layout == VK_IMAGE_LAYOUT_GENERAL ||
           layout == VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL || layout == VK_IMAGE_LAYOUT_DEPTH_READ_ONLY_OPTIMAL ||
           layout == VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL;
}

Status make_view(Owned<VkImageView>& view, const Gpu& gpu, const GpuImage& image, VkImageAspectFlags aspects,
                 std::uint32_t levels) {
    const VkImageViewCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = image.image,
                                     .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                     .format = image.format,
                                     .subresourceRange = {aspects, 0, levels, 0, 1}};
    return gpu.make(view, gpu.CreateImageView, gpu.DestroyImageView, info, "make a view of an image");
}

}  // namespace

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

Status make_buffer(GpuBuffer& buffer, const Gpu& gpu, Allocator& allocator, VkDeviceSize size,
                   VkBufferUsageFlags usage, MemoryKind kind) {
    if (size > gpu.max_buffer_size) {
        return {Error::limit_exceeded, "a buffer of " + std::to_string(size) +
                                           " bytes is past the limit of " +
                                           std::to_string(gpu.max_buffer_size)};
    }
    // Vulkan has no empty buffers.
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                  .size = std::max<VkDeviceSize>(size, 4),
                                  .usage = usage};
    DRAWQ_VK_TRY(gpu.make(buffer.owned, gpu.CreateBuffer, gpu.DestroyBuffer, info, "make a buffer"));
    buffer.buffer = *buffer.owned;
    buffer.size = info.size;
    buffer.usage = usage;
    VkMemoryRequirements needs{};
    gpu.GetBufferMemoryRequirements(gpu.device, buffer.buffer, &needs);
    DRAWQ_VK_TRY(allocator.allocate(buffer.memory, needs, kind));
    return check(
        gpu.BindBufferMemory(gpu.device, buffer.buffer, buffer.memory->memory, buffer.memory->offset),
        "give a buffer its memory");
}

Status make_image(GpuImage& image, const Gpu& gpu, Allocator& allocator, const TextureDesc& desc) {
    const FormatChoice choice = choice_for(desc.format);
    const auto format = std::ranges::find_if(choice.candidates, [&](VkFormat candidate) {
        return candidate != VK_FORMAT_UNDEFINED && gpu.supports(candidate, choice.features);
    });
    if (format == choice.candidates.end()) {
        return {Error::missing_feature, gpu.name + " has no format for this kind of texture"};
    }
    const VkExtent2D extent = extent_of(desc.size);
    const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .imageType = VK_IMAGE_TYPE_2D,
                                 .format = *format,
                                 .extent = {extent.width, extent.height, 1},
                                 .mipLevels = levels_of(desc),
                                 .arrayLayers = 1,
                                 .samples = VK_SAMPLE_COUNT_1_BIT,
                                 .tiling = VK_IMAGE_TILING_OPTIMAL,
                                 .usage = choice.usage};
    DRAWQ_VK_TRY(gpu.make(image.owned, gpu.CreateImage, gpu.DestroyImage, info, "make an image"));
    VkMemoryRequirements needs{};
    gpu.GetImageMemoryRequirements(gpu.device, *image.owned, &needs);
    DRAWQ_VK_TRY(allocator.allocate(image.memory, needs, MemoryKind::image));
    DRAWQ_VK_TRY(
        check(gpu.BindImageMemory(gpu.device, *image.owned, image.memory->memory, image.memory->offset),
              "give an image its memory"));
    const VkImageLayout layout = desc.format == Format::depth_stencil
                                     ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
                                     : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    return wrap_image(image, gpu, {*image.owned, *format, choice.usage, layout}, desc);
}

Status wrap_image(GpuImage& image, const Gpu& gpu, const NativeImage& native, const TextureDesc& desc) {
    if (!native.image || native.format == VK_FORMAT_UNDEFINED || native.layout == VK_IMAGE_LAYOUT_UNDEFINED ||
        native.layout == VK_IMAGE_LAYOUT_PREINITIALIZED) {
        return {Error::invalid_argument, "an imported image needs a format, and a layout to return to"};
    }
    const VkImageAspectFlags needed = aspects_of(choice_for(desc.format).candidates[0]);
    if ((aspects_of(native.format) & needed) != needed) {
        return {Error::invalid_argument, "the image's VkFormat does not hold what the description says"};
    }
    static_cast<NativeImage&>(image) = native;
    image.extent = extent_of(desc.size);
    image.levels = levels_of(desc);
    image.meaning = desc.format;
    image.decodes = is_srgb(native.format);
    image.filters = desc.format == Format::rgba8 &&
                    gpu.supports(native.format, VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT);
    if (desc.format == Format::depth_stencil || (native.usage & VK_IMAGE_USAGE_SAMPLED_BIT) == 0 ||
        !can_be_sampled_in(native.layout)) {
        return {};
    }
    return make_view(image.sampled_view, gpu, image, needed, image.levels);
}

Status check_transfers(const GpuImage& image, VkImageUsageFlags usage) {
    const bool makes_levels = usage == VK_IMAGE_USAGE_TRANSFER_DST_BIT && image.levels > 1;
    if (makes_levels) usage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    if ((image.usage & usage) != usage) {
        return {Error::invalid_argument, "the imported image lacks the transfer usage that this needs"};
    }
    const bool is_plain = image.meaning == Format::rgba32f ? image.format == VK_FORMAT_R32G32B32A32_SFLOAT
                                                           : image.format == VK_FORMAT_R8G8B8A8_UNORM ||
                                                                 image.format == VK_FORMAT_R8G8B8A8_SRGB;
    if (!is_plain) {
        return {Error::invalid_argument,
                "an imported image whose pixels are not laid out as its Format says "
                "cannot be updated, copied or read"};
    }
    return {};
}

Status add_target_view(GpuImage& image, const Gpu& gpu) {
    if (*image.target_view) return {};
    const VkImageUsageFlags attachment =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    if ((image.usage & attachment) == 0) {
        return {Error::invalid_argument, "an imported image needs attachment usage to be a target"};
    }
    return make_view(image.target_view, gpu, image, aspects_of(image.format), 1);
}

}  // namespace drawq::vulkan
