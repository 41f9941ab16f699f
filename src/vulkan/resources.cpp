#include "vulkan/resources.hpp"

#include <algorithm>

#include "vulkan/labels.hpp"

namespace drawq::vulkan {
namespace {

bool can_be_sampled_in(VkImageLayout layout) {
    return layout == VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL || layout == VK_IMAGE_LAYOUT_GENERAL ||
           layout == VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL || layout == VK_IMAGE_LAYOUT_DEPTH_READ_ONLY_OPTIMAL ||
           layout == VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL;
}

Status make_view(Owned<VkImageView>& view, const Gpu& gpu, const GpuImage& image, TextureKind kind,
                 const VkImageSubresourceRange& range) {
    constexpr std::array types{VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY, VK_IMAGE_VIEW_TYPE_CUBE};
    const VkImageViewCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = image.image,
                                     .viewType = types[static_cast<std::size_t>(kind)],
                                     .format = image.format,
                                     .subresourceRange = range};
    return gpu.make(view, gpu.CreateImageView, gpu.DestroyImageView, info, "make a view of an image");
}

Status check_description(const NativeImage& native, const TextureDesc& desc) {
    if (!native.image || native.format == VK_FORMAT_UNDEFINED || native.layout == VK_IMAGE_LAYOUT_UNDEFINED ||
        native.layout == VK_IMAGE_LAYOUT_PREINITIALIZED) {
        return {Error::invalid_argument, "an imported image needs a format, and a layout to return to"};
    }
    const VkImageAspectFlags needed = aspects_of(to_native(desc.format));
    if ((aspects_of(native.format) & needed) != needed ||
        (info_of(desc.format).is_srgb && !is_srgb(native.format))) {
        return {Error::invalid_argument, "the image's VkFormat does not hold what the description says"};
    }
    if (desc.storage &&
        ((native.usage & VK_IMAGE_USAGE_STORAGE_BIT) == 0 || native.format != to_native(desc.format))) {
        return {Error::invalid_argument,
                "an image for storage needs storage usage, and the VkFormat of its Format"};
    }
    return {};
}

/// Whether its bytes are those of its `Format`.
bool is_laid_out_as_described(const GpuImage& image) {
    return image.format == to_native(image.desc.format) ||
           (image.desc.format == Format::rgba8 && image.format == VK_FORMAT_R8G8B8A8_SRGB);
}

}  // namespace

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

Status make_image(GpuImage& image, const Gpu& gpu, Allocator& allocator, const NativeFormat& format,
                  const TextureDesc& desc) {
    if (desc.mipmaps && (gpu.features_of(format.format) & halving_features) != halving_features) {
        return {Error::missing_feature,
                gpu.name + " cannot make mipmaps for " + std::string(info_of(desc.format).name)};
    }
    NativeImage native{VK_NULL_HANDLE, format.format, format.usage};
    if (desc.storage) native.usage |= VK_IMAGE_USAGE_STORAGE_BIT;
    if (desc.samples != 1) native.usage &= ~VkImageUsageFlags{VK_IMAGE_USAGE_SAMPLED_BIT};
    if ((native.usage & VK_IMAGE_USAGE_SAMPLED_BIT) == 0) {
        native.layout = info_of(desc.format).is_depth ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
                                                      : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    }
    VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                           .imageType = VK_IMAGE_TYPE_2D,
                           .format = native.format,
                           .extent = extent_of(desc.size),
                           .mipLevels = desc.level_count(),
                           .arrayLayers = desc.layer_count(),
                           .samples = static_cast<VkSampleCountFlagBits>(desc.samples),
                           .tiling = VK_IMAGE_TILING_OPTIMAL,
                           .usage = native.usage};
    if (desc.kind == TextureKind::cube) info.flags = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
    DRAWQ_VK_TRY(gpu.make(image.owned, gpu.CreateImage, gpu.DestroyImage, info, "make an image"));
    native.image = *image.owned;
    name_object(gpu, VK_OBJECT_TYPE_IMAGE, native.image, desc.name);
    VkMemoryRequirements needs{};
    gpu.GetImageMemoryRequirements(gpu.device, native.image, &needs);
    DRAWQ_VK_TRY(allocator.allocate(image.memory, needs, MemoryKind::image));
    DRAWQ_VK_TRY(
        check(gpu.BindImageMemory(gpu.device, native.image, image.memory->memory, image.memory->offset),
              "give an image its memory"));
    return wrap_image(image, gpu, native, desc);
}

Status wrap_image(GpuImage& image, const Gpu& gpu, const NativeImage& native, const TextureDesc& desc) {
    DRAWQ_VK_TRY(check_description(native, desc));
    static_cast<NativeImage&>(image) = native;
    image.desc = desc;
    image.desc.name = {};
    image.undoes_srgb = is_srgb(native.format) && !info_of(desc.format).is_srgb;
    image.filters = may_filter(desc.format) &&
                    (gpu.features_of(native.format) & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT) != 0;
    if (desc.format == Format::depth_stencil || desc.samples != 1 ||
        (native.usage & VK_IMAGE_USAGE_SAMPLED_BIT) == 0 || !can_be_sampled_in(native.layout)) {
        return {};
    }
    VkImageSubresourceRange range = image.whole();
    range.aspectMask = aspects_of(to_native(desc.format));
    return make_view(image.sampled_view, gpu, image, desc.kind, range);
}

Status check_acquired(const GpuImage& image) {
    if (image.presenting != Presenting::released) return {};
    return {Error::misused_frame,
            "the swapchain's image was used after ready_to_present and before acquired"};
}

Status check_transfers(const GpuImage& image, VkImageUsageFlags usage, bool may_swap_red_and_blue) {
    DRAWQ_VK_TRY(check_acquired(image));
    const bool makes_levels = usage == VK_IMAGE_USAGE_TRANSFER_DST_BIT && image.desc.mipmaps;
    if (makes_levels) usage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    if ((image.usage & usage) != usage) {
        return {Error::invalid_argument, "the imported image lacks the transfer usage that this needs"};
    }
    if (is_laid_out_as_described(image) || (may_swap_red_and_blue && image.is_bgra())) return {};
    return {Error::invalid_argument,
            "an imported image whose pixels are not laid out as its Format says cannot be updated, copied or "
            "read"};
}

Result<VkImageView> slice_view(GpuImage& image, const Gpu& gpu, TextureSlice slice) {
    Owned<VkImageView>& view = image.slice_views[{slice.layer, slice.level}];
    if (!*view) DRAWQ_VK_TRY(make_view(view, gpu, image, TextureKind::plain, image.range_of(slice)));
    return *view;
}

}  // namespace drawq::vulkan
