// The barriers that keep the uses of a resource in order.
//
// Each resource has a resting role: the uses that need no barrier. For a texture that is sampling, and for a
// buffer any read by a draw or a dispatch. Any other use takes the resource from that role with one barrier,
// and brings it back with another. The two name the same resting stages, so they form a chain from each use
// to the next, and no state need be tracked.
//
// The resting role of a resource that is shared with the caller is any use in any stage.
#pragma once

#include "vulkan/resources.hpp"

namespace drawq::vulkan {

/// A way of using a resource. A buffer has no layout.
struct Role {
    VkImageLayout layout;
    VkPipelineStageFlags stages;
    VkAccessFlags access;
};

/// Loading, storing and resolving all happen in this stage.
inline constexpr Role color_attachment{
    VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
    VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
/// The load operation reads or writes in the first stage named, and the store operation writes in the last.
inline constexpr Role depth_attachment{
    VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
    VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
    VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT};
inline constexpr Role dispatch_storage{VK_IMAGE_LAYOUT_GENERAL, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                                       VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT};

/// All that drawq runs shaders in on the device's queue.
VkPipelineStageFlags shader_stages(const Gpu& gpu);

/// Records into a command buffer that is outside any render pass.
class Barriers {
public:
    /// `sampling_stages` are those in which drawq's own textures may be sampled.
    Barriers(const Gpu& gpu, VkCommandBuffer commands, VkPipelineStageFlags sampling_stages)
        : gpu_(gpu), commands_(commands), sampling_stages_(sampling_stages) {}

    [[nodiscard]] VkCommandBuffer commands() const { return commands_; }
    [[nodiscard]] Role rest_of(const GpuImage& image) const;

    /// Takes part of an image from its resting role, and brings it back.
    void begin_use(const GpuImage& image, const Role& role, const VkImageSubresourceRange& part) const;
    void end_use(const GpuImage& image, const Role& role, const VkImageSubresourceRange& part) const;
    /// The same for buffers. `is_shared` says whether any of them is.
    void begin_buffer_use(const Role& role, bool is_shared) const { order(rest_of_buffers(is_shared), role); }
    void end_buffer_use(const Role& role, bool is_shared) const { order(role, rest_of_buffers(is_shared)); }
    void order_everything() const;

    void change(const GpuImage& image, const Role& from, const Role& to,
                const VkImageSubresourceRange& part) const;
    void order(const Role& before, const Role& after) const;

protected:
    const Gpu& gpu_;
    VkCommandBuffer commands_;

private:
    [[nodiscard]] Role rest_of_buffers(bool is_shared) const;

    VkPipelineStageFlags sampling_stages_;
};

}  // namespace drawq::vulkan
