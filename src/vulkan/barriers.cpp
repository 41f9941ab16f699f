#include "vulkan/barriers.hpp"

namespace drawq::vulkan {
namespace {

// A barrier makes only writes available. For reads it is enough to wait for their stages.
constexpr VkAccessFlags write_accesses = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT |
                                         VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT |
                                         VK_ACCESS_TRANSFER_WRITE_BIT | VK_ACCESS_MEMORY_WRITE_BIT;

constexpr Role anything_in(VkImageLayout layout) {
    return {layout, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
            VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
}

}  // namespace

VkPipelineStageFlags shader_stages(const Gpu& gpu) {
    VkPipelineStageFlags stages = VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT;
    if (gpu.computes) stages |= VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
    return stages;
}

Role Barriers::rest_of(const GpuImage& image) const {
    if (image.is_shared) return anything_in(image.layout);
    if (image.layout == color_attachment.layout) return color_attachment;
    if (image.layout == depth_attachment.layout) return depth_attachment;
    return {image.layout, sampling_stages_, VK_ACCESS_SHADER_READ_BIT};
}

Role Barriers::rest_of_buffers(bool is_shared) const {
    if (is_shared) return anything_in(VK_IMAGE_LAYOUT_UNDEFINED);
    return {VK_IMAGE_LAYOUT_UNDEFINED,
            VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_VERTEX_INPUT_BIT | shader_stages(gpu_),
            VK_ACCESS_INDIRECT_COMMAND_READ_BIT | VK_ACCESS_INDEX_READ_BIT |
                VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_UNIFORM_READ_BIT | VK_ACCESS_SHADER_READ_BIT};
}

void Barriers::begin_use(const GpuImage& image, const Role& role, const VkImageSubresourceRange& part) const {
    // An image that only drawq uses, and that rests as an attachment, was made ready by its last barrier.
    if (*image.owned && !image.is_shared && image.layout == role.layout) return;
    change(image, rest_of(image), role, part);
}

void Barriers::end_use(const GpuImage& image, const Role& role, const VkImageSubresourceRange& part) const {
    change(image, role, rest_of(image), part);
}

void Barriers::order_everything() const {
    order(anything_in(VK_IMAGE_LAYOUT_UNDEFINED), anything_in(VK_IMAGE_LAYOUT_UNDEFINED));
}

void Barriers::change(const GpuImage& image, const Role& from, const Role& to,
                      const VkImageSubresourceRange& part) const {
    const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .srcAccessMask = from.access & write_accesses,
                                       .dstAccessMask = to.access,
                                       .oldLayout = from.layout,
                                       .newLayout = to.layout,
                                       .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .image = image.image,
                                       .subresourceRange = part};
    gpu_.CmdPipelineBarrier(commands_, from.stages, to.stages, 0, 0, nullptr, 0, nullptr, 1, &barrier);
}

void Barriers::order(const Role& before, const Role& after) const {
    const VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, before.access & write_accesses,
                                  after.access};
    gpu_.CmdPipelineBarrier(commands_, before.stages, after.stages, 0, 1, &barrier, 0, nullptr, 0, nullptr);
}

}  // namespace drawq::vulkan
