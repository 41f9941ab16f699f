// Stands between an adopting device and Vulkan: counts its calls, holds them back, or makes them fail.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "drawq/vulkan.hpp"

namespace drawq::test {

/// Vulkan's functions carry no context, so only one may exist at a time.
struct Spy {
    Spy();
    Spy(const Spy&) = delete;
    Spy& operator=(const Spy&) = delete;
    ~Spy();

    /// For `NativeDevice::get_instance_proc_addr`.
    static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find_function(VkInstance instance, const char* name);

    struct Submission {
        VkQueue queue;
        std::vector<VkCommandBuffer> commands;
        VkFence fence;
    };
    /// The layouts are undefined for one on buffers.
    struct Barrier {
        VkPipelineStageFlags before;
        VkAccessFlags written;
        VkImageLayout from;
        VkPipelineStageFlags after;
        VkAccessFlags accessed;
        VkImageLayout to;
        bool operator==(const Barrier&) const = default;
    };
    /// Lets the held submissions go, up to the one with `fence`, or all.
    void release(VkFence fence = VK_NULL_HANDLE);

    /// Like a slow GPU: nothing runs until the device waits for it.
    bool holds_submissions = false;
    std::vector<Submission> held;
    /// Unless undefined, rendering begins a VkRenderPass with an RGBA8 attachment and one of this format.
    /// The validation layer sees hazards only there. Such a pass cannot draw.
    VkFormat classic_depth_format = VK_FORMAT_UNDEFINED;
    bool drops_source_access = false;
    VkResult submit_result = VK_SUCCESS;
    VkResult allocate_result = VK_SUCCESS;
    VkResult pipeline_result = VK_SUCCESS;
    std::string_view missing_function;
    std::function<void(VkPhysicalDeviceProperties&)> disguise;
    std::vector<VkFormat> missing_formats;
    std::uint32_t timestamp_bits = 64;
    std::vector<std::uint64_t> timestamps;  ///< Unless empty, what each pair of queries gives.

    std::atomic<unsigned> draws = 0;
    std::atomic<unsigned> pipeline_binds = 0;
    std::atomic<unsigned> pipelines_made = 0;
    std::atomic<unsigned> sets_made = 0;
    std::atomic<unsigned> buffers_made = 0;
    std::atomic<unsigned> allocations = 0;
    unsigned secondaries_run = 0;
    unsigned images_destroyed = 0;
    unsigned waits = 0;
    std::vector<Barrier> barriers;
    std::vector<VkRenderingAttachmentInfo>
        attachments;  ///< Of the last rendering: the colours, then the depth.
    /// For each command buffer, its labels: a name and "(" for a beginning, and ")" for an end.
    std::map<VkCommandBuffer, std::string> labels;
    std::mutex labels_mutex;
    std::multimap<std::string, VkObjectType> names;
    std::map<VkDescriptorSetLayout, std::vector<VkDescriptorSetLayoutBinding>> set_layouts;
    /// The most that one stage has in any pipeline layout.
    std::map<VkDescriptorType, std::uint32_t> most_descriptors;

    VkDevice device = VK_NULL_HANDLE;
    std::vector<std::function<void()>> clean_up;
};

}  // namespace drawq::test
