// The images that a pass draws to, and the dynamic rendering around its calls.
#pragma once

#include "vulkan/store.hpp"
#include "vulkan/timeline.hpp"

namespace drawq::vulkan {

/// For a new target. The device has checked the descriptions, but only drawq's own images are sure to match
/// them.
Status check_attachments(Store& store, const TargetDesc& target);
/// The dynamic rendering that draws to a target.
NativePass formats_of(const Store& store, const TargetDesc& target);
/// Clears a list's viewport from inside a render pass.
void clear_in_pass(const Gpu& gpu, VkCommandBuffer commands, const NativePass& pass, const CommandList& list);

/// For one list on a target.
class Attachments {
public:
    /// Finds the target's images and announces that they will be written.
    Status claim(Store& store, const Timeline& timeline, const View& view);
    void begin(const Gpu& gpu, const Transfer& transfer, const NativePass& pass,
               const CommandList& list) const;
    void end(const Gpu& gpu, const Transfer& transfer) const;

private:
    struct Attachment {
        const GpuImage* image = nullptr;
        TextureSlice slice;
        VkImageView view = VK_NULL_HANDLE;  // Null for a resolve that a transfer makes after the rendering.
    };

    // In the order of `TargetDesc::textures`.
    static constexpr std::size_t depth_index = max_colors;
    static constexpr std::size_t first_resolve = max_colors + 1;

    static const Role& role_at(std::size_t index) {
        return index == depth_index ? depth_attachment : color_attachment;
    }
    [[nodiscard]] VkRenderingAttachmentInfo describe(std::size_t index, bool clears, bool discards,
                                                     bool keeps, const VkClearValue& value) const;

    std::array<Attachment, 2 * max_colors + 1> all_{};
    Rect area_;
};

}  // namespace drawq::vulkan
