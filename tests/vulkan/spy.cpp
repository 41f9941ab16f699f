#include "spy.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "engine.hpp"

namespace drawq::test {
namespace {

Spy* the_spy = nullptr;

/// The function itself, after adding one to a counter.
template <auto function, auto counter, class = decltype(function)>
struct Counted;
template <auto function, auto counter, class Return, class... Arguments>
struct Counted<function, counter, Return (*)(Arguments...)> {
    static Return call(Arguments... arguments) {
        ++(the_spy->*counter);
        return function(arguments...);
    }
};

VkResult queue_submit(VkQueue queue, std::uint32_t count, const VkSubmitInfo* info, VkFence fence) {
    if (the_spy->submit_result != VK_SUCCESS) return the_spy->submit_result;
    if (!the_spy->holds_submissions) return vkQueueSubmit(queue, count, info, fence);
    the_spy->held.push_back(
        {queue, {info->pCommandBuffers, info->pCommandBuffers + info->commandBufferCount}, fence});
    return VK_SUCCESS;
}

VkResult fence_status(VkDevice device, VkFence fence) {
    return the_spy->holds_submissions ? VK_NOT_READY : vkGetFenceStatus(device, fence);
}

VkResult wait_for_fences(VkDevice device, std::uint32_t count, const VkFence* fences, VkBool32 all,
                         std::uint64_t timeout) {
    ++the_spy->waits;
    the_spy->release(*fences);
    return vkWaitForFences(device, count, fences, all, timeout);
}

VkResult wait_idle(VkQueue queue) {
    the_spy->release();
    return vkQueueWaitIdle(queue);
}

VkResult allocate_memory(VkDevice device, const VkMemoryAllocateInfo* info, const VkAllocationCallbacks* host,
                         VkDeviceMemory* memory) {
    if (the_spy->allocate_result != VK_SUCCESS) return the_spy->allocate_result;
    ++the_spy->allocations;
    return vkAllocateMemory(device, info, host, memory);
}

VkResult create_pipelines(VkDevice device, VkPipelineCache cache, std::uint32_t count,
                          const VkGraphicsPipelineCreateInfo* info, const VkAllocationCallbacks* host,
                          VkPipeline* made) {
    if (the_spy->pipeline_result != VK_SUCCESS) return the_spy->pipeline_result;
    ++the_spy->pipelines_made;
    return vkCreateGraphicsPipelines(device, cache, count, info, host, made);
}

void execute_commands(VkCommandBuffer commands, std::uint32_t count, const VkCommandBuffer* secondaries) {
    the_spy->secondaries_run += count;
    vkCmdExecuteCommands(commands, count, secondaries);
}

void get_properties(VkPhysicalDevice device, VkPhysicalDeviceProperties* properties) {
    vkGetPhysicalDeviceProperties(device, properties);
    if (the_spy->disguise) the_spy->disguise(*properties);
}

void get_properties_2(VkPhysicalDevice device, VkPhysicalDeviceProperties2* properties) {
    vkGetPhysicalDeviceProperties2(device, properties);
    if (the_spy->disguise) the_spy->disguise(properties->properties);
}

void pipeline_barrier(VkCommandBuffer commands, VkPipelineStageFlags before, VkPipelineStageFlags after,
                      VkDependencyFlags flags, std::uint32_t global_count, const VkMemoryBarrier* globals,
                      std::uint32_t buffer_count, const VkBufferMemoryBarrier* buffers, std::uint32_t count,
                      const VkImageMemoryBarrier* images) {
    std::vector<VkImageMemoryBarrier> changed(images, images + count);
    for (VkImageMemoryBarrier& barrier : changed) {
        const bool ends_pass = barrier.oldLayout == VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
        if (the_spy->drops_source_access && ends_pass) barrier.srcAccessMask = 0;
    }
    vkCmdPipelineBarrier(commands, before, after, flags, global_count, globals, buffer_count, buffers, count,
                         changed.data());
}

void begin_rendering(VkCommandBuffer commands, const VkRenderingInfo* info) {
    if (the_spy->classic_depth_format == VK_FORMAT_UNDEFINED) return vkCmdBeginRendering(commands, info);
    const VkRenderingAttachmentInfo& color = *info->pColorAttachments;
    const VkRenderingAttachmentInfo& depth = *info->pDepthAttachment;
    const VkRenderingAttachmentInfo& stencil = *info->pStencilAttachment;
    const std::array<VkAttachmentDescription, 2> attachments{{
        {0, VK_FORMAT_R8G8B8A8_UNORM, VK_SAMPLE_COUNT_1_BIT, color.loadOp, color.storeOp,
         VK_ATTACHMENT_LOAD_OP_DONT_CARE, VK_ATTACHMENT_STORE_OP_DONT_CARE, color.imageLayout,
         color.imageLayout},
        {0, the_spy->classic_depth_format, VK_SAMPLE_COUNT_1_BIT, depth.loadOp, depth.storeOp, stencil.loadOp,
         stencil.storeOp, depth.imageLayout, depth.imageLayout},
    }};
    begin_classic_pass(the_spy->device, commands, attachments, std::array{color.imageView, depth.imageView},
                       std::array{color.clearValue, depth.clearValue}, info->renderArea,
                       VK_SUBPASS_CONTENTS_INLINE, the_spy->clean_up);
}

void end_rendering(VkCommandBuffer commands) {
    (the_spy->classic_depth_format == VK_FORMAT_UNDEFINED ? vkCmdEndRendering : vkCmdEndRenderPass)(commands);
}

PFN_vkVoidFunction find_device_function(VkDevice device, const char* name);

PFN_vkVoidFunction stand_in(std::string_view name, PFN_vkVoidFunction real) {
    const auto any = [](auto* function) { return reinterpret_cast<PFN_vkVoidFunction>(function); };
    static const std::map<std::string_view, PFN_vkVoidFunction> stand_ins{
        {"vkAllocateDescriptorSets", any(Counted<&vkAllocateDescriptorSets, &Spy::sets_made>::call)},
        {"vkAllocateMemory", any(allocate_memory)},
        {"vkCmdBeginRendering", any(begin_rendering)},
        {"vkCmdBindPipeline", any(Counted<&vkCmdBindPipeline, &Spy::pipeline_binds>::call)},
        {"vkCmdDraw", any(Counted<&vkCmdDraw, &Spy::draws>::call)},
        {"vkCmdDrawIndexed", any(Counted<&vkCmdDrawIndexed, &Spy::draws>::call)},
        {"vkCmdDrawIndexedIndirect", any(Counted<&vkCmdDrawIndexedIndirect, &Spy::draws>::call)},
        {"vkCmdEndRendering", any(end_rendering)},
        {"vkCmdExecuteCommands", any(execute_commands)},
        {"vkCmdPipelineBarrier", any(pipeline_barrier)},
        {"vkCreateBuffer", any(Counted<&vkCreateBuffer, &Spy::buffers_made>::call)},
        {"vkCreateGraphicsPipelines", any(create_pipelines)},
        {"vkDestroyImage", any(Counted<&vkDestroyImage, &Spy::images_destroyed>::call)},
        {"vkGetDeviceProcAddr", any(find_device_function)},
        {"vkGetFenceStatus", any(fence_status)},
        {"vkGetPhysicalDeviceProperties", any(get_properties)},
        {"vkGetPhysicalDeviceProperties2", any(get_properties_2)},
        {"vkQueueSubmit", any(queue_submit)},
        {"vkQueueWaitIdle", any(wait_idle)},
        {"vkWaitForFences", any(wait_for_fences)},
    };
    if (name == the_spy->missing_function) return nullptr;
    return stand_ins.contains(name) ? stand_ins.at(name) : real;
}

PFN_vkVoidFunction find_device_function(VkDevice device, const char* name) {
    the_spy->device = device;
    return stand_in(name, vkGetDeviceProcAddr(device, name));
}

}  // namespace

Spy::Spy() {
    the_spy = this;
}

Spy::~Spy() {
    for (const auto& step : clean_up) step();
    the_spy = nullptr;
}

PFN_vkVoidFunction Spy::find_function(VkInstance instance, const char* name) {
    return stand_in(name, vkGetInstanceProcAddr(instance, name));
}

void Spy::release(VkFence fence) {
    auto end = fence ? std::ranges::find(held, fence, &Submission::fence) : held.end();
    if (end != held.end()) ++end;
    for (const Submission& submission : std::span(held.begin(), end)) {
        submit(submission.queue, submission.commands, submission.fence);
    }
    held.erase(held.begin(), end);
}

}  // namespace drawq::test
