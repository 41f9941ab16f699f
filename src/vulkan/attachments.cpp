#include "vulkan/attachments.hpp"

#include <algorithm>

#include "device/srgb.hpp"
#include "vulkan/fixed_state.hpp"

namespace drawq::vulkan {
namespace {

VkClearValue color_value(const Clear& clear, std::size_t attachment, const NativePass& pass) {
    std::array<float, 4> color = clear.color_of(attachment).value_or(std::array<float, 4>{});
    if (attachment == 0 && undoes_srgb(pass)) color = detail::decoded(color);
    return {.color = {.float32 = {color[0], color[1], color[2], color[3]}}};
}

/// GL clamps the depth, and Vulkan forbids one out of range.
VkClearValue depth_stencil_value(const Clear& clear) {
    const float depth = clear.depth.value_or(0);
    return {.depthStencil = {depth > 0 ? std::min(depth, 1.0F) : 0, clear.stencil.value_or(0)}};
}

}  // namespace

Status check_attachments(Store& store, const TargetDesc& target) {
    for (const Texture texture : target.textures()) {
        if (texture == Texture::none) continue;
        GpuImage& image = store.images[texture];
        if ((image.usage &
             (VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)) == 0)
            return {Error::invalid_argument, "an imported image needs attachment usage to be a target"};
        DRAWQ_VK_TRY(slice_view(image, store.gpu, slice_in(image.desc, target.slice)).status());
    }
    const std::array colors = target.colors();
    for (std::size_t index = 0; index < max_colors && colors[index] != Texture::none; ++index) {
        const GpuImage& color = store.images[colors[index]];
        // The prelude converts only `drawq_color` back.
        if (index != 0 && color.undoes_srgb) {
            return {Error::invalid_argument,
                    "after attachment 0, an imported sRGB image's Format must be an _srgb one"};
        }
        if (target.resolves[index] != Texture::none &&
            store.images[target.resolves[index]].format != color.format)
            return {Error::invalid_argument, "a resolve needs two images of the same VkFormat"};
    }
    return {};
}

NativePass formats_of(const Store& store, const TargetDesc& target) {
    NativePass pass;
    const auto attach = [&](VkFormat& format, Texture texture) {
        if (texture == Texture::none) return;
        format = store.images[texture].format;
        pass.samples = static_cast<VkSampleCountFlagBits>(store.images[texture].desc.samples);
    };
    attach(pass.color_format, target.color);
    for (std::size_t index = 0; index < target.more_colors.size(); ++index)
        attach(pass.more_color_formats[index], target.more_colors[index]);
    attach(pass.depth_format, target.depth);
    if (store.images[target.depth].desc.format == Format::depth_stencil)
        pass.stencil_format = pass.depth_format;
    pass.linear_light = info_of(store.images[target.color].desc.format).is_srgb;
    return pass;
}

void clear_in_pass(const Gpu& gpu, VkCommandBuffer commands, const NativePass& pass,
                   const CommandList& list) {
    const Clear& clear = list.clear();
    const VkClearRect area{to_native(list.view().viewport), 0, 1};
    const auto clear_one = [&](const VkClearAttachment& attachment) {
        gpu.CmdClearAttachments(commands, 1, &attachment, 1, &area);
    };
    for (std::uint32_t index = 0, count = ColorFormats(pass).count; index < count; ++index) {
        if (clear.color_of(index))
            clear_one({VK_IMAGE_ASPECT_COLOR_BIT, index, color_value(clear, index, pass)});
    }
    if (clear.depth && pass.depth_format != VK_FORMAT_UNDEFINED)
        clear_one({VK_IMAGE_ASPECT_DEPTH_BIT, 0, depth_stencil_value(clear)});
    if (clear.stencil && pass.stencil_format != VK_FORMAT_UNDEFINED)
        clear_one({VK_IMAGE_ASPECT_STENCIL_BIT, 0, depth_stencil_value(clear)});
}

Status Attachments::claim(Store& store, const Timeline& timeline, const View& view) {
    area_ = view.viewport;
    // Where the end of rendering would resolve wrongly, a transfer does it afterwards.
    const auto would_go_wrong = [&](const GpuImage& image, TextureSlice slice) {
        const Gpu& gpu = store.gpu;
        return (gpu.resolves_past_render_area && area_ != Rect{0, 0, view.size.width, view.size.height}) ||
               (gpu.shears_resolved_faces && image.desc.kind == TextureKind::cube) ||
               (gpu.resolves_into_layer_0 && slice.layer != 0);
    };
    const TargetDesc& target = store.targets[view.target];
    const std::array textures = target.textures();
    for (std::size_t index = 0; index < textures.size(); ++index) {
        if (textures[index] == Texture::none) continue;
        GpuImage& image = store.images[textures[index]];
        DRAWQ_VK_TRY(check_acquired(image));
        DRAWQ_VK_TRY(timeline.claim(image.last_use, Timeline::Access::write));
        const TextureSlice slice = slice_in(image.desc, target.slice);
        all_[index] = {&image, slice};
        if (index >= first_resolve && would_go_wrong(image, slice) &&
            check_transfers(*all_[index - first_resolve].image, VK_IMAGE_USAGE_TRANSFER_SRC_BIT, true).ok() &&
            check_transfers(image, VK_IMAGE_USAGE_TRANSFER_DST_BIT, true).ok()) {
            continue;
        }
        const Result<VkImageView> found = slice_view(image, store.gpu, slice);
        DRAWQ_VK_TRY(found.status());
        all_[index].view = *found;
    }
    return {};
}

VkRenderingAttachmentInfo Attachments::describe(std::size_t index, bool clears, bool discards, bool keeps,
                                                const VkClearValue& value) const {
    const Attachment resolve = index < max_colors ? all_[first_resolve + index] : Attachment{};
    if (resolve.image && !resolve.view) keeps = true;
    const VkAttachmentLoadOp unless_cleared =
        discards ? VK_ATTACHMENT_LOAD_OP_DONT_CARE : VK_ATTACHMENT_LOAD_OP_LOAD;
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = all_[index].view,
            .imageLayout = role_at(index).layout,
            .resolveMode = resolve.view ? VK_RESOLVE_MODE_AVERAGE_BIT : VK_RESOLVE_MODE_NONE,
            .resolveImageView = resolve.view,
            .resolveImageLayout = color_attachment.layout,
            .loadOp = clears ? VK_ATTACHMENT_LOAD_OP_CLEAR : unless_cleared,
            .storeOp = keeps ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_DONT_CARE,
            .clearValue = value};
}

/// The render area is the viewport, so loading, storing and resolving touch just that.
void Attachments::begin(const Gpu& gpu, const Transfer& transfer, const NativePass& pass,
                        const CommandList& list) const {
    for (std::size_t index = 0; index < all_.size(); ++index) {
        const auto& [image, slice, view] = all_[index];
        if (view) transfer.begin_use(*image, role_at(index), image->range_of(slice));
    }
    const Clear& clear = list.clear();
    const std::uint32_t color_count = ColorFormats(pass).count;
    std::array<VkRenderingAttachmentInfo, max_colors> colors{};
    for (std::size_t index = 0; index < color_count; ++index) {
        colors[index] = describe(index, clear.color_of(index).has_value(), clear.discard_colors[index],
                                 list.keeps_color(index), color_value(clear, index, pass));
    }
    const auto aspect = [&](bool clears) {
        return describe(depth_index, clears, clear.discard_depth, list.keeps_depth(),
                        depth_stencil_value(clear));
    };
    const VkRenderingAttachmentInfo depth = aspect(clear.depth.has_value());
    const VkRenderingAttachmentInfo stencil = aspect(clear.stencil.has_value());
    VkRenderingInfo info{
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea = to_native(area_),
        .layerCount = 1,
        .colorAttachmentCount = color_count,
        .pColorAttachments = colors.data(),
        .pDepthAttachment = pass.depth_format != VK_FORMAT_UNDEFINED ? &depth : nullptr,
        .pStencilAttachment = pass.stencil_format != VK_FORMAT_UNDEFINED ? &stencil : nullptr};
    if (pass.secondary) info.flags = VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT;
    gpu.CmdBeginRendering(transfer.commands(), &info);
}

void Attachments::end(const Gpu& gpu, const Transfer& transfer) const {
    gpu.CmdEndRendering(transfer.commands());
    for (std::size_t index = 0; index < all_.size(); ++index) {
        const auto& [image, slice, view] = all_[index];
        if (view) {
            transfer.end_drawing(*image, role_at(index), slice);
        } else if (image) {
            transfer.resolve(*all_[index - first_resolve].image, area_, *image, slice);
        }
    }
}

}  // namespace drawq::vulkan
