// A Vulkan image that a test makes itself, in a format or with a sample count that drawq's own never have.
#pragma once

#include <bit>

#include "support/devices.hpp"

namespace drawq::test {

class TestImage {
public:
    /// Records a change to the layout GENERAL, in which it then stays, in the device's command buffer.
    TestImage(vulkan::Device& owner, Size size, VkFormat format, VkImageUsageFlags usage,
              VkImageAspectFlags aspects = VK_IMAGE_ASPECT_COLOR_BIT,
              VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT)
        : native{VK_NULL_HANDLE, format, usage, VK_IMAGE_LAYOUT_GENERAL},
          owner_(owner),
          device_(owner.native().device) {
        const VkImageCreateInfo info{
            .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
            .imageType = VK_IMAGE_TYPE_2D,
            .format = format,
            .extent = {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height), 1},
            .mipLevels = 1,
            .arrayLayers = 1,
            .samples = samples,
            .usage = usage};
        EXPECT_EQ(vkCreateImage(device_, &info, nullptr, &native.image), VK_SUCCESS);
        VkMemoryRequirements needs{};
        vkGetImageMemoryRequirements(device_, native.image, &needs);
        const VkMemoryAllocateInfo room{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size,
                                        static_cast<std::uint32_t>(std::countr_zero(needs.memoryTypeBits))};
        EXPECT_EQ(vkAllocateMemory(device_, &room, nullptr, &memory_), VK_SUCCESS);
        EXPECT_EQ(vkBindImageMemory(device_, native.image, memory_, 0), VK_SUCCESS);
        const VkImageSubresourceRange whole{aspects, 0, 1, 0, 1};
        const VkImageViewCreateInfo view_info{VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                              nullptr,
                                              0,
                                              native.image,
                                              VK_IMAGE_VIEW_TYPE_2D,
                                              format,
                                              {},
                                              whole};
        EXPECT_EQ(vkCreateImageView(device_, &view_info, nullptr, &view), VK_SUCCESS);
        const VkImageMemoryBarrier barrier{
            .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
            .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
            .newLayout = native.layout,
            .image = native.image,
            .subresourceRange = whole};
        constexpr VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
        vkCmdPipelineBarrier(must(owner.command_buffer()), all, all, 0, 0, nullptr, 0, nullptr, 1, &barrier);
    }
    TestImage(const TestImage&) = delete;
    TestImage& operator=(const TestImage&) = delete;
    ~TestImage() {
        EXPECT_OK(owner_.wait());
        vkDestroyImageView(device_, view, nullptr);
        vkDestroyImage(device_, native.image, nullptr);
        vkFreeMemory(device_, memory_, nullptr);
    }

    vulkan::NativeImage native;
    VkImageView view = VK_NULL_HANDLE;

private:
    vulkan::Device& owner_;
    VkDevice device_;
    VkDeviceMemory memory_ = VK_NULL_HANDLE;
};

}  // namespace drawq::test
