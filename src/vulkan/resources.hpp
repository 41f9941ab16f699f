// Images and buffers, whether drawq's own or imported.
#pragma once

#include "vulkan/memory.hpp"

namespace drawq::vulkan {

/// The last of the caller's recordings that read a resource, and the last that wrote it.
struct LastUse {
    std::uint64_t read = 0;
    std::uint64_t written = 0;
};

struct GpuBuffer {
    Allocator::Allocation memory;  ///< Empty, like `owned`, for an import.
    Owned<VkBuffer> owned;
    VkBuffer buffer = VK_NULL_HANDLE;
    VkDeviceSize size = 0;
    VkBufferUsageFlags usage = 0;
    LastUse last_use;
};

/// Between uses, all its levels rest in `layout`. So no state is tracked, and command buffers can be
/// recorded in any order.
struct GpuImage : NativeImage {
    Allocator::Allocation memory;  ///< Empty, like `owned`, for an import.
    Owned<VkImage> owned;
    Owned<VkImageView> sampled_view;  ///< Null if it cannot be sampled.
    Owned<VkImageView> target_view;   ///< Of level 0. Made with its first target.
    VkExtent2D extent{};
    std::uint32_t levels = 1;
    Format meaning = Format::rgba8;
    bool filters = false;  ///< Whether linear filtering is allowed.
    bool decodes = false;  ///< Whether its format is sRGB.
    LastUse last_use;
};

VkImageAspectFlags aspects_of(VkFormat format);
/// Whether Vulkan decodes what is sampled from the format, and encodes what is written to it.
bool is_srgb(VkFormat format);

/// Its contents are not set.
Status make_buffer(GpuBuffer& buffer, const Gpu& gpu, Allocator& allocator, VkDeviceSize size,
                   VkBufferUsageFlags usage, MemoryKind kind);
/// It is not yet in its layout.
Status make_image(GpuImage& image, const Gpu& gpu, Allocator& allocator, const TextureDesc& desc);
Status wrap_image(GpuImage& image, const Gpu& gpu, const NativeImage& native, const TextureDesc& desc);
Status add_target_view(GpuImage& image, const Gpu& gpu);
/// Whether its pixels can be a transfer's source or target, as `usage` says. Only an import can fail.
Status check_transfers(const GpuImage& image, VkImageUsageFlags usage);

}  // namespace drawq::vulkan
