#include "vulkan/transfer.hpp"

namespace drawq::vulkan {
namespace {

constexpr Role transfer_source{VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                               VK_ACCESS_TRANSFER_READ_BIT};
constexpr Role transfer_target{VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                               VK_ACCESS_TRANSFER_WRITE_BIT};
constexpr Role unused{VK_IMAGE_LAYOUT_UNDEFINED, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, 0};

constexpr VkImageSubresourceRange levels_of(VkImageSubresourceRange part, std::uint32_t first,
                                            std::uint32_t count = 1) {
    return {part.aspectMask, first, count, part.baseArrayLayer, part.layerCount};
}

constexpr VkImageSubresourceLayers first_level_of(const VkImageSubresourceRange& part) {
    return {part.aspectMask, part.baseMipLevel, part.baseArrayLayer, part.layerCount};
}

Rect area_of(const GpuImage& image, std::uint32_t level) {
    const Size size = level_size(image.desc.size, level);
    return {0, 0, size.width, size.height};
}

VkOffset3D far_corner(const GpuImage& image, std::uint32_t level) {
    const Rect area = area_of(image, level);
    return {area.width, area.height, 1};
}

}  // namespace

void Transfer::initialize(const GpuImage& image, const Slice& pixels) const {
    const VkImageSubresourceRange all = image.whole();
    change(image, unused, transfer_target, all);
    if (pixels.buffer) {
        for (std::uint32_t level = 0; level < image.desc.levels; ++level) {
            write_pixels(image, area_of(image, level), levels_of(all, level), pixels,
                         offset_of(image.desc, {0, level}));
        }
        return end_write(image, transfer_target, all);
    }
    if (all.aspectMask == VK_IMAGE_ASPECT_COLOR_BIT) {
        const VkClearColorValue zeros{};
        gpu_.CmdClearColorImage(commands_, image.image, transfer_target.layout, &zeros, 1, &all);
    } else {
        const VkClearDepthStencilValue farthest{1, 0};
        gpu_.CmdClearDepthStencilImage(commands_, image.image, transfer_target.layout, &farthest, 1, &all);
    }
    end_use(image, transfer_target, all);
}

void Transfer::initialize_blank(const GpuImage& image, const Slice& zeros) const {
    const VkImageSubresourceRange all = image.whole();
    change(image, unused, transfer_target, all);
    for (std::uint32_t level = 0; level < all.levelCount; ++level) {
        for (std::uint32_t layer = 0; layer < all.layerCount; ++layer)
            write_pixels(image, area_of(image, level), image.range_of({layer, level}), zeros);
    }
    end_use(image, transfer_target, all);
}

void Transfer::upload(const GpuImage& image, const Rect& area, TextureSlice slice,
                      const Slice& pixels) const {
    const VkImageSubresourceRange part = image.range_of(slice);
    begin_use(image, transfer_target, part);
    write_pixels(image, area, part, pixels);
    end_write(image, transfer_target, part);
}

void Transfer::write_pixels(const GpuImage& image, const Rect& area, const VkImageSubresourceRange& part,
                            const Slice& pixels, VkDeviceSize skipped) const {
    const VkBufferImageCopy region{.bufferOffset = pixels.offset + skipped,
                                   .imageSubresource = first_level_of(part),
                                   .imageOffset = {area.x, area.y, 0},
                                   .imageExtent = extent_of({area.width, area.height})};
    gpu_.CmdCopyBufferToImage(commands_, pixels.buffer, image.image, transfer_target.layout, 1, &region);
}

void Transfer::end_drawing(const GpuImage& image, const Role& role, TextureSlice slice) const {
    if (image.desc.mipmaps && check_transfers(image, VK_IMAGE_USAGE_TRANSFER_DST_BIT).ok())
        return end_write(image, role, image.range_of(slice));
    end_use(image, role, image.range_of(slice));
}

void Transfer::end_write(const GpuImage& image, const Role& role, const VkImageSubresourceRange& part) const {
    const std::uint32_t last = image.desc.mipmaps ? image.desc.level_count() - 1 : 0;
    if (last == 0) return end_use(image, role, part);
    // Only a new image has all its levels in the part.
    if (part.levelCount == 1) begin_use(image, transfer_target, levels_of(part, 1, last));
    for (std::uint32_t level = 0; level < last; ++level) {
        change(image, level == 0 ? role : transfer_target, transfer_source, levels_of(part, level));
        const VkImageBlit halve{first_level_of(levels_of(part, level)),
                                {{}, far_corner(image, level)},
                                first_level_of(levels_of(part, level + 1)),
                                {{}, far_corner(image, level + 1)}};
        gpu_.CmdBlitImage(commands_, image.image, transfer_source.layout, image.image, transfer_target.layout,
                          1, &halve, VK_FILTER_LINEAR);
    }
    end_use(image, transfer_source, levels_of(part, 0, last));
    end_use(image, transfer_target, levels_of(part, last));
}

void Transfer::upload(const GpuBuffer& buffer, VkDeviceSize offset, VkDeviceSize size,
                      const Slice& bytes) const {
    const VkBufferCopy region{bytes.offset, offset, size};
    begin_buffer_use(transfer_target, buffer.is_shared);
    gpu_.CmdCopyBuffer(commands_, bytes.buffer, buffer.buffer, 1, &region);
    end_buffer_use(transfer_target, buffer.is_shared);
}

void Transfer::copy(const GpuImage& from, const GpuImage& to) const {
    copy(from, area_of(to, 0), to, {});
}

void Transfer::copy(const GpuImage& from, const Rect& area, const GpuImage& to, VkOffset2D corner) const {
    const VkImageSubresourceRange top = to.range_of({});
    const VkImageCopy region{.srcSubresource = first_level_of(top),
                             .srcOffset = {area.x, area.y, 0},
                             .dstSubresource = first_level_of(top),
                             .dstOffset = {corner.x, corner.y, 0},
                             .extent = extent_of({area.width, area.height})};
    begin_use(from, transfer_source, top);
    begin_use(to, transfer_target, top);
    gpu_.CmdCopyImage(commands_, from.image, transfer_source.layout, to.image, transfer_target.layout, 1,
                      &region);
    end_use(from, transfer_source, top);
    end_write(to, transfer_target, top);
}

void Transfer::resolve(const GpuImage& from, const Rect& area, const GpuImage& to, TextureSlice slice) const {
    const auto rows = [&](std::int32_t first, std::int32_t count) {
        const VkOffset3D corner{area.x, area.y + first, 0};
        return VkImageResolve{first_level_of(from.whole()), corner, first_level_of(to.range_of(slice)),
                              corner, extent_of({area.width, count})};
    };
    const bool splits = gpu_.shears_resolved_faces && to.desc.kind == TextureKind::cube && area.height > 1;
    const std::array regions{rows(0, splits ? 1 : area.height), rows(1, area.height - 1)};
    begin_use(from, transfer_source, from.whole());
    begin_use(to, transfer_target, to.range_of(slice));
    gpu_.CmdResolveImage(commands_, from.image, transfer_source.layout, to.image, transfer_target.layout,
                         splits ? 2 : 1, regions.data());
    end_use(from, transfer_source, from.whole());
    end_write(to, transfer_target, to.range_of(slice));
}

void Transfer::download(const GpuImage& from, const GpuBuffer& to) const {
    const VkImageSubresourceRange top = from.range_of({});
    const VkBufferImageCopy region{.imageSubresource = first_level_of(top),
                                   .imageExtent = extent_of(from.desc.size)};
    begin_use(from, transfer_source, top);
    gpu_.CmdCopyImageToBuffer(commands_, from.image, transfer_source.layout, to.buffer, 1, &region);
    end_use(from, transfer_source, top);
    order(transfer_target, {VK_IMAGE_LAYOUT_UNDEFINED, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT});
}

}  // namespace drawq::vulkan
