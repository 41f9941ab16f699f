// The back end for Vulkan 1.3. Link drawq::vulkan.
#pragma once

#include <vulkan/vulkan_core.h>

#include <array>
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
    /// Whether `samplerAnisotropy` is enabled. Formats need no feature: drawq asks the device about each.
    bool anisotropy = false;
    /// Whether the instance has `VK_EXT_debug_utils` enabled. drawq then labels passes and names objects.
    bool debug_utils = false;
};

/// A 2D image. Its size, layers, levels and samples are those of the `TextureDesc` that goes with it.
struct NativeImage {
    VkImage image = VK_NULL_HANDLE;
    VkFormat format = VK_FORMAT_UNDEFINED;
    VkImageUsageFlags usage = 0;
    /// drawq finds all its levels in this layout and leaves them in it.
    VkImageLayout layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
};

/// What the caller is drawing to: the format of each attachment that is there.
struct NativePass {
    VkRenderPass render_pass = VK_NULL_HANDLE;  ///< None for dynamic rendering.
    std::uint32_t subpass = 0;
    VkFormat color_format = VK_FORMAT_UNDEFINED;
    VkFormat depth_format = VK_FORMAT_UNDEFINED;
    VkFormat stencil_format = VK_FORMAT_UNDEFINED;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    /// Whether it was begun for secondary command buffers. Only then are chunks recorded in parallel.
    bool secondary = false;
    std::array<VkFormat, max_colors - 1> more_color_formats{};  ///< Attachments 1 and up, with no gaps.
    /// Whether shaders and clears give linear light to an sRGB `color_format`, as they do to an `_srgb`
    /// texture and to the later attachments. Otherwise it stores what they give, like `rgba8`.
    bool linear_light = false;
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

    // Semaphores go with drawq's own submissions, so they are refused between `record_into` and `submitted`.
    // `value` is for a timeline semaphore, whose values start at 1.
    /// The work given from now on waits for the semaphore before it enters `stages`.
    Status wait_for(VkSemaphore semaphore, std::uint64_t value = 0,
                    VkPipelineStageFlags stages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
    /// Submits the work given so far. The semaphore is signalled when that has run.
    Status signal(VkSemaphore semaphore, std::uint64_t value = 0);

    // For a swapchain's image, imported with the layout `PRESENT_SRC_KHR`. Between `record_into` and
    // `submitted`, give no semaphores, and let your own submission wait in `COLOR_ATTACHMENT_OUTPUT`.
    /// Follows `vkAcquireNextImageKHR`, with its semaphore. The image's pixels are undefined, and it rests in
    /// `COLOR_ATTACHMENT_OPTIMAL` until `ready_to_present`.
    Status acquired(Texture image, VkSemaphore available = VK_NULL_HANDLE);
    /// Comes after the passes on the image have finished, and gives `vkQueuePresentKHR` a semaphore to wait
    /// for. The image cannot be used again until it is `acquired`.
    Status ready_to_present(Texture image, VkSemaphore drawn = VK_NULL_HANDLE);

    /// Where the device is recording: for a callback, inside the render pass; for a pass hook, outside it.
    /// Valid until the next use of the device, or the end of the callback.
    Result<VkCommandBuffer> command_buffer();

    // The object stays the caller's, and `destroy` only forgets it. It must live until the handle is
    // destroyed and the work that used it has run.
    /// With `desc.mipmaps` the image has every level down to one pixel. A cube's image must be
    /// `CUBE_COMPATIBLE`. An sRGB image gives linear light only if `desc.format` is an `_srgb` one.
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
