// Images and buffers, whether drawq's own or imported.
#pragma once

#include <map>

#include "vulkan/formats.hpp"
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
    bool is_shared = false;  ///< The caller has its VkBuffer, and may use it in any way.
    LastUse last_use;
};

/// Where a swapchain's image is, as far as drawq has been told.
enum class Presenting { untold, acquired, released };

/// Between uses, all its slices rest in `layout`. So no state is tracked, and command buffers can be
/// recorded in any order.
struct GpuImage : NativeImage {
    Allocator::Allocation memory;  ///< Empty, like `owned`, for an import.
    Owned<VkImage> owned;
    Owned<VkImageView> sampled_view;  ///< Null if it cannot be sampled.
    /// By layer and level, for attachments and the images of dispatches.
    std::map<std::pair<std::uint32_t, std::uint32_t>, Owned<VkImageView>> slice_views;
    TextureDesc desc;          ///< Without its name.
    bool filters = false;      ///< Whether linear filtering is allowed.
    bool undoes_srgb = false;  ///< Its VkFormat is sRGB and its Format is not, so shaders convert back.
    bool is_shared = false;    ///< The caller has its VkImage, and may use it in any way.
    Presenting presenting = Presenting::untold;
    LastUse last_use;

    [[nodiscard]] VkImageSubresourceRange whole() const {
        return {aspects_of(format), 0, desc.level_count(), 0, desc.layer_count()};
    }
    [[nodiscard]] VkImageSubresourceRange range_of(TextureSlice slice) const {
        return {aspects_of(format), slice.level, 1, slice.layer, 1};
    }
    [[nodiscard]] bool is_bgra() const {
        return format == VK_FORMAT_B8G8R8A8_UNORM || format == VK_FORMAT_B8G8R8A8_SRGB;
    }
};

constexpr VkExtent3D extent_of(Size size) {
    return {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height), 1};
}

/// Its contents are not set.
Status make_buffer(GpuBuffer& buffer, const Gpu& gpu, Allocator& allocator, VkDeviceSize size,
                   VkBufferUsageFlags usage, MemoryKind kind);
/// It is not yet in its layout.
Status make_image(GpuImage& image, const Gpu& gpu, Allocator& allocator, const NativeFormat& format,
                  const TextureDesc& desc);
Status wrap_image(GpuImage& image, const Gpu& gpu, const NativeImage& native, const TextureDesc& desc);
/// Made on first use, and kept as long as the image.
Result<VkImageView> slice_view(GpuImage& image, const Gpu& gpu, TextureSlice slice);
/// Fails for a swapchain's image that has gone to be presented.
Status check_acquired(const GpuImage& image);
/// Whether its pixels can be a transfer's source or target, as `usage` says. Only an import can fail.
Status check_transfers(const GpuImage& image, VkImageUsageFlags usage, bool may_swap_red_and_blue = false);

}  // namespace drawq::vulkan
