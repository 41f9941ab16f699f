// Barriers, and the commands that move bytes between them.
//
// Whatever writes a resource or changes its layout waits for all earlier work, and all later work waits
// for it. So reads need no barrier, and it does not matter what else is in the command buffer.
#pragma once

#include "vulkan/resources.hpp"

namespace drawq::vulkan {

/// A way of using an image.
struct Role {
    VkImageLayout layout;
    VkPipelineStageFlags stages;
    VkAccessFlags access;
};

/// The load operation reads or writes in the first stage named, and the store operation writes in the last.
inline constexpr Role color_attachment{
    VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
    VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
inline constexpr Role depth_attachment{
    VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
    VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
    VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT};

/// Bytes in a stream buffer.
struct Slice {
    VkBuffer buffer = VK_NULL_HANDLE;
    VkDeviceSize offset = 0;
    std::byte* mapped = nullptr;
};

/// Records into a command buffer that is outside any render pass.
class Transfer {
public:
    Transfer(const Gpu& gpu, VkCommandBuffer commands) : gpu_(gpu), commands_(commands) {}

    /// Takes an image from its resting layout, and brings it back.
    void begin_use(const GpuImage& image, const Role& role) const;
    void end_use(const GpuImage& image, const Role& role) const;
    /// Ends a use as the colour attachment, and makes the smaller levels anew if the image allows that.
    void end_drawing(const GpuImage& image) const;
    /// Around writes to buffers in `stage`.
    void begin_writes(VkPipelineStageFlags stage) const;
    void end_writes(VkPipelineStageFlags stage) const;

    /// For a new image. With no pixels it is cleared: colour to zeros, and depth to 1.
    void initialize(const GpuImage& image, const Slice& pixels) const;
    void upload(const GpuImage& image, const Rect& area, const Slice& pixels) const;
    void upload(const GpuBuffer& buffer, VkDeviceSize offset, VkDeviceSize size, const Slice& bytes) const;
    void copy(const GpuImage& from, const GpuImage& to) const;
    void copy(const GpuImage& from, const Rect& area, const GpuImage& to, VkOffset2D corner) const;
    /// The host may read `to` once the commands have run.
    void download(const GpuImage& from, const GpuBuffer& to) const;

private:
    void change(const GpuImage& image, const Role& from, const Role& to, std::uint32_t first_level = 0,
                std::uint32_t levels = VK_REMAINING_MIP_LEVELS) const;
    void order(VkPipelineStageFlags before, VkPipelineStageFlags after, VkAccessFlags access) const;
    void write_pixels(const GpuImage& image, const Rect& area, const Slice& pixels) const;
    void finish_levels(const GpuImage& image) const;

    const Gpu& gpu_;
    VkCommandBuffer commands_;
};

}  // namespace drawq::vulkan
