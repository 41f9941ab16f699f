// The back end for Vulkan 1.3. Link drawq::vulkan.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>

#include "drawq/config.h"
#include "drawq/device.hpp"

namespace drawq::vulkan {

struct Options {
    /// How many frames the GPU may be behind before the next one waits. At least 1.
    std::uint32_t frames_in_flight = 2;
    /// For `create`: turns on the validation layer, with its synchronisation checks, and gets each warning
    /// and error. It is called from any thread that uses Vulkan, until the device is gone.
    std::function<void(std::string_view message)> validation{};
};

/// A device of a Vulkan 1.3 instance, with the `dynamicRendering` feature enabled.
struct NativeDevice {
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    /// For graphics. Any use of drawq's device may submit to it, so no other thread may do so meanwhile.
    VkQueue queue = VK_NULL_HANDLE;
    std::uint32_t queue_family = 0;
    /// Whether `multiDrawIndirect` and `drawIndirectFirstInstance` are both enabled.
    bool multi_draw = false;
    /// With none, drawq makes one.
    VkPipelineCache pipeline_cache = VK_NULL_HANDLE;
    /// Where every function comes from. With none, that is the Vulkan loader.
    PFN_vkGetInstanceProcAddr get_instance_proc_addr = nullptr;
};

/// A 2D image with one layer and one sample.
struct NativeImage {
    VkImage image = VK_NULL_HANDLE;
    VkFormat format = VK_FORMAT_UNDEFINED;
    VkImageUsageFlags usage = 0;
    /// drawq finds all its levels in this layout and leaves them in it.
    VkImageLayout layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
};

/// What the caller is drawing to: at most one colour attachment, with the format of each that is there.
struct NativePass {
    VkRenderPass render_pass = VK_NULL_HANDLE;  ///< None for dynamic rendering.
    std::uint32_t subpass = 0;
    VkFormat color_format = VK_FORMAT_UNDEFINED;
    VkFormat depth_format = VK_FORMAT_UNDEFINED;
    VkFormat stencil_format = VK_FORMAT_UNDEFINED;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    /// Whether it was begun for secondary command buffers. Only then are chunks recorded in parallel.
    bool secondary = false;
    bool operator==(const NativePass&) const = default;
};

/// Unless it is given a command buffer, the device records into its own and submits each pass as it
/// finishes. `Target::none` is the caller's render pass, between `enter_pass` and `leave_pass`.
///
/// The rules of `drawq::Device` hold: one thread at a time, which need not be the one that made it.
class DRAWQ_API Device final : public drawq::Device {
public:
    /// Makes an instance and a device with no window, on a GPU if there is one.
    static Result<std::unique_ptr<Device>> create(const Options& options = {});
    /// What `native` names stays the caller's and must outlive the device.
    static Result<std::unique_ptr<Device>> adopt(const NativeDevice& native, const Options& options = {});

    /// From now until `submitted`, passes, uploads, copies and dispatches go into `commands`: a primary
    /// command buffer that is recording. Submit it once, to the device's queue. If you give several, submit
    /// them in the order given. `read` and `wait` are refused meanwhile.
    Status record_into(VkCommandBuffer commands);
    /// Says that the command buffer is now inside a render pass. That can hold only passes on
    /// `Target::none`, so other work runs ahead of the command buffer, or is `Error::resource_queued` if
    /// that would change its result.
    Status enter_pass(const NativePass& pass);
    Status leave_pass();
    /// Says that the command buffers have gone to the queue. What they use is kept until they have run.
    Status submitted();

    /// Where the device is recording: for a callback, inside the render pass; for a pass hook, outside it.
    /// Valid until the next use of the device, or the end of the callback.
    Result<VkCommandBuffer> command_buffer();

    // The object stays the caller's, and `destroy` only forgets it. It must live until the handle is
    // destroyed and the work that used it has run.
    /// With `desc.mipmaps` the image has every level down to one pixel.
    Result<Texture> import_texture(const NativeImage& image, const TextureDesc& desc);
    Result<Buffer> import_buffer(VkBuffer buffer, std::size_t size, VkBufferUsageFlags usage);

    /// What `create` made is valid until this device is destroyed.
    [[nodiscard]] NativeDevice native();
    /// Valid until the handle is destroyed.
    Result<NativeImage> native(Texture texture);
    Result<VkBuffer> native(Buffer buffer);

private:
    explicit Device(std::unique_ptr<drawq::Driver> driver);
};

}  // namespace drawq::vulkan
