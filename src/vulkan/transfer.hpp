// The commands that move bytes, each between its barriers.
#pragma once

#include "vulkan/barriers.hpp"

namespace drawq::vulkan {

/// Bytes in a stream buffer.
struct Slice {
    VkBuffer buffer = VK_NULL_HANDLE;
    VkDeviceSize offset = 0;
    std::byte* mapped = nullptr;
};

/// Whatever writes level 0 of a texture with `mipmaps` also makes that layer's smaller levels anew.
class Transfer : public Barriers {
public:
    using Barriers::Barriers;

    /// For a new image. With no pixels it is cleared: colour to zeros, and depth to 1.
    void initialize(const GpuImage& image, const Slice& pixels) const;
    /// For a new compressed image, which Vulkan cannot clear. `zeros` holds as many as its largest slice.
    void initialize_blank(const GpuImage& image, const Slice& zeros) const;
    void upload(const GpuImage& image, const Rect& area, TextureSlice slice, const Slice& pixels) const;
    void upload(const GpuBuffer& buffer, VkDeviceSize offset, VkDeviceSize size, const Slice& bytes) const;
    void copy(const GpuImage& from, const GpuImage& to) const;
    void copy(const GpuImage& from, const Rect& area, const GpuImage& to, VkOffset2D corner) const;
    void resolve(const GpuImage& from, const Rect& area, const GpuImage& to, TextureSlice slice) const;
    /// The host may read `to` once the commands have run.
    void download(const GpuImage& from, const GpuBuffer& to) const;
    /// Ends a use as an attachment. An import keeps its smaller levels if it does not allow making them.
    void end_drawing(const GpuImage& image, const Role& role, TextureSlice slice) const;

private:
    void write_pixels(const GpuImage& image, const Rect& area, const VkImageSubresourceRange& part,
                      const Slice& pixels, VkDeviceSize skipped = 0) const;
    /// Ends the use of a part in which one level was written.
    void end_write(const GpuImage& image, const Role& role, const VkImageSubresourceRange& part) const;
};

}  // namespace drawq::vulkan
