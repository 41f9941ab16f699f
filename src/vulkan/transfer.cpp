#include "vulkan/transfer.hpp"

#include <algorithm>

namespace drawq::vulkan {
namespace {

constexpr VkAccessFlags any_access = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
constexpr Role transfer_source{VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                               VK_ACCESS_TRANSFER_READ_BIT};
constexpr Role transfer_target{VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                               VK_ACCESS_TRANSFER_WRITE_BIT};

constexpr Role anything_in(VkImageLayout layout) {
    return {layout, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, any_access};
}

constexpr VkImageSubresourceLayers color_level(std::uint32_t level) {
    return {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1};
}

VkOffset3D far_corner(const GpuImage& image, std::uint32_t level) {
    return {static_cast<std::int32_t>(std::max(image.extent.width >> level, 1U)),
            static_cast<std::int32_t>(std::max(image.extent.height >> level, 1U)), 1};
}

}  // namespace

void Transfer::change(const GpuImage& image, const Role& from, const Role& to, std::uint32_t first_level,
                      std::uint32_t levels) const {
    const VkImageMemoryBarrier barrier{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = from.access,
        .dstAccessMask = to.access,
        .oldLayout = from.layout,
        .newLayout = to.layout,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image.image,
        .subresourceRange = {aspects_of(image.format), first_level, levels, 0, 1}};
    gpu_.CmdPipelineBarrier(commands_, from.stages, to.stages, 0, 0, nullptr, 0, nullptr, 1, &barrier);
}

void Transfer::order(VkPipelineStageFlags before, VkPipelineStageFlags after, VkAccessFlags access) const {
    const VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                                  access};
    gpu_.CmdPipelineBarrier(commands_, before, after, 0, 1, &barrier, 0, nullptr, 0, nullptr);
}

void Transfer::begin_use(const GpuImage& image, const Role& role) const {
    change(image, anything_in(image.layout), role);
}

void Transfer::end_use(const GpuImage& image, const Role& role) const {
    change(image, role, anything_in(image.layout));
}

void Transfer::end_drawing(const GpuImage& image) const {
    if (image.levels == 1 || !check_transfers(image, VK_IMAGE_USAGE_TRANSFER_DST_BIT).ok())
        return end_use(image, color_attachment);
    change(image, color_attachment, transfer_target);
    finish_levels(image);
}

void Transfer::begin_writes(VkPipelineStageFlags stage) const {
    order(VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, stage, any_access);
}

void Transfer::end_writes(VkPipelineStageFlags stage) const {
    order(stage, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, any_access);
}

void Transfer::initialize(const GpuImage& image, const Slice& pixels) const {
    change(image, anything_in(VK_IMAGE_LAYOUT_UNDEFINED), transfer_target);
    if (pixels.buffer) {
        const VkOffset3D corner = far_corner(image, 0);
        write_pixels(image, {0, 0, corner.x, corner.y}, pixels);
        return;
    }
    const VkImageSubresourceRange all{aspects_of(image.format), 0, image.levels, 0, 1};
    if (all.aspectMask == VK_IMAGE_ASPECT_COLOR_BIT) {
        const VkClearColorValue zeros{};
        gpu_.CmdClearColorImage(commands_, image.image, transfer_target.layout, &zeros, 1, &all);
    } else {
        const VkClearDepthStencilValue farthest{1, 0};
        gpu_.CmdClearDepthStencilImage(commands_, image.image, transfer_target.layout, &farthest, 1, &all);
    }
    end_use(image, transfer_target);
}

void Transfer::upload(const GpuImage& image, const Rect& area, const Slice& pixels) const {
    begin_use(image, transfer_target);
    write_pixels(image, area, pixels);
}

void Transfer::write_pixels(const GpuImage& image, const Rect& area, const Slice& pixels) const {
    const VkBufferImageCopy region{
        .bufferOffset = pixels.offset,
        .imageSubresource = color_level(0),
        .imageOffset = {area.x, area.y, 0},
        .imageExtent = {static_cast<std::uint32_t>(area.width), static_cast<std::uint32_t>(area.height), 1}};
    gpu_.CmdCopyBufferToImage(commands_, pixels.buffer, image.image, transfer_target.layout, 1, &region);
    finish_levels(image);
}

/// Makes each level from the one before, and ends the image's use as a transfer target.
void Transfer::finish_levels(const GpuImage& image) const {
    const std::uint32_t last = image.levels - 1;
    for (std::uint32_t level = 0; level < last; ++level) {
        change(image, transfer_target, transfer_source, level, 1);
        const VkImageBlit halve{color_level(level),
                                {{}, far_corner(image, level)},
                                color_level(level + 1),
                                {{}, far_corner(image, level + 1)}};
        gpu_.CmdBlitImage(commands_, image.image, transfer_source.layout, image.image, transfer_target.layout,
                          1, &halve, VK_FILTER_LINEAR);
    }
    if (last > 0) change(image, transfer_source, anything_in(image.layout), 0, last);
    change(image, transfer_target, anything_in(image.layout), last, 1);
}

void Transfer::upload(const GpuBuffer& buffer, VkDeviceSize offset, VkDeviceSize size,
                      const Slice& bytes) const {
    const VkBufferCopy region{bytes.offset, offset, size};
    begin_writes(VK_PIPELINE_STAGE_TRANSFER_BIT);
    gpu_.CmdCopyBuffer(commands_, bytes.buffer, buffer.buffer, 1, &region);
    end_writes(VK_PIPELINE_STAGE_TRANSFER_BIT);
}

void Transfer::copy(const GpuImage& from, const GpuImage& to) const {
    const VkOffset3D corner = far_corner(to, 0);
    copy(from, {0, 0, corner.x, corner.y}, to, {});
}

void Transfer::copy(const GpuImage& from, const Rect& area, const GpuImage& to, VkOffset2D corner) const {
    const VkImageCopy region{
        .srcSubresource = color_level(0),
        .srcOffset = {area.x, area.y, 0},
        .dstSubresource = color_level(0),
        .dstOffset = {corner.x, corner.y, 0},
        .extent = {static_cast<std::uint32_t>(area.width), static_cast<std::uint32_t>(area.height), 1}};
    begin_use(from, transfer_source);
    begin_use(to, transfer_target);
    gpu_.CmdCopyImage(commands_, from.image, transfer_source.layout, to.image, transfer_target.layout, 1,
                      &region);
    end_use(from, transfer_source);
    finish_levels(to);
}

void Transfer::download(const GpuImage& from, const GpuBuffer& to) const {
    const VkBufferImageCopy region{.imageSubresource = color_level(0),
                                   .imageExtent = {from.extent.width, from.extent.height, 1}};
    begin_use(from, transfer_source);
    gpu_.CmdCopyImageToBuffer(commands_, from.image, transfer_source.layout, to.buffer, 1, &region);
    end_use(from, transfer_source);
    order(VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
}

}  // namespace drawq::vulkan
