// A Vulkan device, its functions and limits, and ownership of the objects made on it.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "drawq/vulkan.hpp"
#include "vulkan/features.hpp"

#define DRAWQ_VK_TRY(expression)                                             \
    do {                                                                     \
        if (::drawq::Status tried = (expression); !tried.ok()) return tried; \
    } while (false)

// clang-format off
#define DRAWQ_VK_INSTANCE_FUNCTIONS(F) \
    F(GetDeviceProcAddr) F(GetPhysicalDeviceFormatProperties) F(GetPhysicalDeviceImageFormatProperties) \
    F(GetPhysicalDeviceMemoryProperties) F(GetPhysicalDeviceProperties) F(GetPhysicalDeviceProperties2) \
    F(GetPhysicalDeviceQueueFamilyProperties)

#define DRAWQ_VK_DEBUG_FUNCTIONS(F) \
    F(CmdBeginDebugUtilsLabelEXT) F(CmdEndDebugUtilsLabelEXT) F(SetDebugUtilsObjectNameEXT)

#define DRAWQ_VK_DEVICE_FUNCTIONS(F) \
    F(AllocateCommandBuffers) F(AllocateDescriptorSets) F(AllocateMemory) F(BeginCommandBuffer) \
    F(BindBufferMemory) F(BindImageMemory) F(CmdBeginRendering) F(CmdBindDescriptorSets) \
    F(CmdBindIndexBuffer) F(CmdBindPipeline) F(CmdBindVertexBuffers) F(CmdBlitImage) F(CmdClearAttachments) \
    F(CmdClearColorImage) F(CmdClearDepthStencilImage) F(CmdCopyBuffer) F(CmdCopyBufferToImage) \
    F(CmdCopyImage) F(CmdCopyImageToBuffer) F(CmdDispatch) F(CmdDraw) F(CmdDrawIndexed) \
    F(CmdDrawIndexedIndirect) F(CmdEndRendering) F(CmdExecuteCommands) F(CmdPipelineBarrier) \
    F(CmdPushConstants) F(CmdResetQueryPool) F(CmdResolveImage) F(CmdSetScissor) F(CmdSetStencilReference) \
    F(CmdSetViewport) F(CmdWriteTimestamp) F(CreateBuffer) F(CreateCommandPool) F(CreateComputePipelines) \
    F(CreateDescriptorPool) F(CreateDescriptorSetLayout) F(CreateFence) F(CreateGraphicsPipelines) \
    F(CreateImage) F(CreateImageView) F(CreatePipelineCache) F(CreatePipelineLayout) F(CreateQueryPool) \
    F(CreateSampler) F(CreateShaderModule) F(DestroyBuffer) F(DestroyCommandPool) F(DestroyDescriptorPool) \
    F(DestroyDescriptorSetLayout) F(DestroyFence) F(DestroyImage) F(DestroyImageView) F(DestroyPipeline) \
    F(DestroyPipelineCache) F(DestroyPipelineLayout) F(DestroyQueryPool) F(DestroySampler) \
    F(DestroyShaderModule) F(EndCommandBuffer) F(FreeMemory) F(GetBufferMemoryRequirements) \
    F(GetFenceStatus) F(GetImageMemoryRequirements) F(GetQueryPoolResults) F(MapMemory) F(QueueSubmit) \
    F(QueueWaitIdle) F(ResetCommandPool) F(ResetDescriptorPool) F(ResetFences) F(UpdateDescriptorSets) \
    F(WaitForFences)
// clang-format on

namespace drawq::vulkan {

/// `action` completes "Vulkan could not ...".
Status check(VkResult result, std::string_view action);

constexpr VkDeviceSize align_up(VkDeviceSize value, VkDeviceSize power_of_two) {
    return (value + power_of_two - 1) & ~(power_of_two - 1);
}

template <class Range>
constexpr std::uint32_t count_of(const Range& range) {
    return static_cast<std::uint32_t>(range.size());
}

/// Runs a function when its scope ends, also if a user's callback throws.
template <class Function>
class OnExit {
public:
    explicit OnExit(Function function) : function_(function) {}
    OnExit(const OnExit&) = delete;
    OnExit& operator=(const OnExit&) = delete;
    ~OnExit() { function_(); }

private:
    Function function_;
};

template <class Handle>
class Owned {
public:
    using Destroy = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);

    Owned() = default;
    Owned(VkDevice device, Handle handle, Destroy destroy)
        : device_(device), handle_(handle), destroy_(destroy) {}
    Owned(Owned&& other) noexcept { *this = std::move(other); }
    Owned& operator=(Owned&& other) noexcept {
        std::swap(device_, other.device_);
        std::swap(handle_, other.handle_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }
    ~Owned() {
        if (handle_ != VK_NULL_HANDLE) destroy_(device_, handle_, nullptr);
    }

    const Handle& operator*() const { return handle_; }

private:
    VkDevice device_ = VK_NULL_HANDLE;
    Handle handle_ = VK_NULL_HANDLE;
    Destroy destroy_ = nullptr;
};

/// Read-only once it is loaded, so any thread may use it. Functions are called through pointers: that skips
/// the loader's trampolines, and suits programs that load Vulkan themselves and so take over its symbols.
struct Gpu : NativeDevice {
    Status load(const NativeDevice& native);

    /// What optimally tiled images of the format can do.
    [[nodiscard]] VkFormatFeatureFlags features_of(VkFormat format) const;

    template <class Handle, class Create, class Info>
    Status make(Owned<Handle>& made, Create create, typename Owned<Handle>::Destroy destroy, const Info& info,
                std::string_view action) const {
        Handle handle = VK_NULL_HANDLE;
        DRAWQ_VK_TRY(check(create(device, &info, nullptr, &handle), action));
        made = Owned<Handle>(device, handle, destroy);
        return {};
    }

#define DRAWQ_VK_DECLARE(name) PFN_vk##name name = nullptr;
    DRAWQ_VK_INSTANCE_FUNCTIONS(DRAWQ_VK_DECLARE)
    DRAWQ_VK_DEVICE_FUNCTIONS(DRAWQ_VK_DECLARE)
    DRAWQ_VK_DEBUG_FUNCTIONS(DRAWQ_VK_DECLARE)  // Null without `debug_utils`.
#undef DRAWQ_VK_DECLARE

    std::string name;
    const Features* enabled = nullptr;  ///< Null for an adopted device, which cannot be asked.
    bool is_cpu = false;
    bool computes = false;
    // Faults of software drivers, against the specification.
    bool resolves_past_render_area = false;  ///< SwiftShader.
    bool shears_resolved_faces = false;      ///< SwiftShader, when one region is a whole face of a cube.
    bool resolves_into_layer_0 = false;      ///< lavapipe, at the end of rendering.
    std::uint32_t timestamp_bits = 0;        ///< 0 if the queue has no timestamps.
    VkPhysicalDeviceLimits limits{};
    VkPhysicalDeviceMemoryProperties memory{};
    VkDeviceSize max_allocation_size = 0;
    VkDeviceSize max_buffer_size = 0;

private:
    Status load_limits();
};

}  // namespace drawq::vulkan
