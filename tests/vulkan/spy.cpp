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
    for (const VkMemoryBarrier& barrier : std::span(globals, global_count))
        the_spy->barriers.push_back({before, barrier.srcAccessMask, {}, after, barrier.dstAccessMask, {}});
    std::vector<VkImageMemoryBarrier> changed(images, images + count);
    for (VkImageMemoryBarrier& barrier : changed) {
        the_spy->barriers.push_back({before, barrier.srcAccessMask, barrier.oldLayout, after,
                                     barrier.dstAccessMask, barrier.newLayout});
        const bool ends_pass = barrier.oldLayout == VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
        if (the_spy->drops_source_access && ends_pass) barrier.srcAccessMask = 0;
        if (barrier.newLayout == VK_IMAGE_LAYOUT_PRESENT_SRC_KHR) barrier.newLayout = VK_IMAGE_LAYOUT_GENERAL;
    }
    vkCmdPipelineBarrier(commands, before, after, flags, global_count, globals, buffer_count, buffers, count,
                         changed.data());
}

void begin_rendering(VkCommandBuffer commands, const VkRenderingInfo* info) {
    the_spy->attachments.assign(info->pColorAttachments,
                                info->pColorAttachments + info->colorAttachmentCount);
    if (info->pDepthAttachment != nullptr) the_spy->attachments.push_back(*info->pDepthAttachment);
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

void get_format(VkPhysicalDevice device, VkFormat format, VkFormatProperties* properties) {
    vkGetPhysicalDeviceFormatProperties(device, format, properties);
    if (std::ranges::count(the_spy->missing_formats, format) != 0) *properties = {};
}

void get_families(VkPhysicalDevice device, std::uint32_t* count, VkQueueFamilyProperties* families) {
    vkGetPhysicalDeviceQueueFamilyProperties(device, count, families);
    for (VkQueueFamilyProperties& family : std::span(families, families != nullptr ? *count : 0))
        family.timestampValidBits = the_spy->timestamp_bits;
}

VkResult get_queries(VkDevice device, VkQueryPool pool, std::uint32_t first, std::uint32_t count,
                     std::size_t size, void* data, VkDeviceSize stride, VkQueryResultFlags flags) {
    EXPECT_EQ(flags, VkQueryResultFlags{VK_QUERY_RESULT_64_BIT});
    const VkResult result = vkGetQueryPoolResults(device, pool, first, count, size, data, stride, flags);
    std::ranges::copy(the_spy->timestamps, static_cast<std::uint64_t*>(data));
    return result;
}

/// The extension's functions are not among the loader's symbols.
template <class Pointer>
Pointer from_device(const char* name) {
    return reinterpret_cast<Pointer>(vkGetDeviceProcAddr(the_spy->device, name));
}

void begin_label(VkCommandBuffer commands, const VkDebugUtilsLabelEXT* label) {
    const std::scoped_lock lock(the_spy->labels_mutex);
    the_spy->labels[commands] += std::string(label->pLabelName) + '(';
    from_device<PFN_vkCmdBeginDebugUtilsLabelEXT>("vkCmdBeginDebugUtilsLabelEXT")(commands, label);
}

void end_label(VkCommandBuffer commands) {
    const std::scoped_lock lock(the_spy->labels_mutex);
    the_spy->labels[commands] += ')';
    from_device<PFN_vkCmdEndDebugUtilsLabelEXT>("vkCmdEndDebugUtilsLabelEXT")(commands);
}

VkResult set_object_name(VkDevice device, const VkDebugUtilsObjectNameInfoEXT* info) {
    the_spy->names.emplace(info->pObjectName, info->objectType);
    return from_device<PFN_vkSetDebugUtilsObjectNameEXT>("vkSetDebugUtilsObjectNameEXT")(device, info);
}

VkResult create_set_layout(VkDevice device, const VkDescriptorSetLayoutCreateInfo* info,
                           const VkAllocationCallbacks* host, VkDescriptorSetLayout* made) {
    const VkResult result = vkCreateDescriptorSetLayout(device, info, host, made);
    the_spy->set_layouts[*made].assign(info->pBindings, info->pBindings + info->bindingCount);
    return result;
}

VkResult create_layout(VkDevice device, const VkPipelineLayoutCreateInfo* info,
                       const VkAllocationCallbacks* host, VkPipelineLayout* made) {
    for (const VkShaderStageFlags stage :
         std::array<VkShaderStageFlags, 2>{VK_SHADER_STAGE_VERTEX_BIT, VK_SHADER_STAGE_FRAGMENT_BIT}) {
        std::map<VkDescriptorType, std::uint32_t> counts;
        for (VkDescriptorSetLayout set : std::span(info->pSetLayouts, info->setLayoutCount)) {
            for (const VkDescriptorSetLayoutBinding& binding : the_spy->set_layouts.at(set))
                counts[binding.descriptorType] +=
                    (binding.stageFlags & stage) != 0 ? binding.descriptorCount : 0;
        }
        for (const auto& [type, count] : counts)
            the_spy->most_descriptors[type] = std::max(the_spy->most_descriptors[type], count);
    }
    return vkCreatePipelineLayout(device, info, host, made);
}

PFN_vkVoidFunction find_device_function(VkDevice device, const char* name);

PFN_vkVoidFunction stand_in(std::string_view name, PFN_vkVoidFunction real) {
    const auto any = [](auto* function) { return reinterpret_cast<PFN_vkVoidFunction>(function); };
    static const std::map<std::string_view, PFN_vkVoidFunction> stand_ins{
        {"vkAllocateDescriptorSets", any(Counted<&vkAllocateDescriptorSets, &Spy::sets_made>::call)},
        {"vkAllocateMemory", any(allocate_memory)},
        {"vkCmdBeginDebugUtilsLabelEXT", any(begin_label)},
        {"vkCmdBeginRendering", any(begin_rendering)},
        {"vkCmdBindPipeline", any(Counted<&vkCmdBindPipeline, &Spy::pipeline_binds>::call)},
        {"vkCmdDraw", any(Counted<&vkCmdDraw, &Spy::draws>::call)},
        {"vkCmdDrawIndexed", any(Counted<&vkCmdDrawIndexed, &Spy::draws>::call)},
        {"vkCmdDrawIndexedIndirect", any(Counted<&vkCmdDrawIndexedIndirect, &Spy::draws>::call)},
        {"vkCmdEndDebugUtilsLabelEXT", any(end_label)},
        {"vkCmdEndRendering", any(end_rendering)},
        {"vkCmdExecuteCommands", any(execute_commands)},
        {"vkCmdPipelineBarrier", any(pipeline_barrier)},
        {"vkCreateBuffer", any(Counted<&vkCreateBuffer, &Spy::buffers_made>::call)},
        {"vkCreateDescriptorSetLayout", any(create_set_layout)},
        {"vkCreateGraphicsPipelines", any(create_pipelines)},
        {"vkCreatePipelineLayout", any(create_layout)},
        {"vkDestroyImage", any(Counted<&vkDestroyImage, &Spy::images_destroyed>::call)},
        {"vkGetDeviceProcAddr", any(find_device_function)},
        {"vkGetFenceStatus", any(fence_status)},
        {"vkGetPhysicalDeviceFormatProperties", any(get_format)},
        {"vkGetPhysicalDeviceProperties", any(get_properties)},
        {"vkGetPhysicalDeviceProperties2", any(get_properties_2)},
        {"vkGetPhysicalDeviceQueueFamilyProperties", any(get_families)},
        {"vkGetQueryPoolResults", any(get_queries)},
        {"vkQueueSubmit", any(queue_submit)},
        {"vkQueueWaitIdle", any(wait_idle)},
        {"vkSetDebugUtilsObjectNameEXT", any(set_object_name)},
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
