// The multisampled target of screen.hpp on Vulkan, where it can only be a render pass of the caller's.
#include "support/native_image.hpp"
#include "support/screen.hpp"

namespace drawq::test {
namespace {

class VulkanMsaaSurface final : public Screen::Surface {
public:
    VulkanMsaaSurface(vulkan::Device& device, Size size)
        : device_(device),
          native_(device.native()),
          size_(size),
          color_(device, size, pass.color_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                 VK_IMAGE_ASPECT_COLOR_BIT, pass.samples),
          depth_(device, size, pass.depth_format, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
                 VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT, pass.samples),
          resolved_(device, size, pass.color_format,
                    VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT),
          texture_(must(device.import_texture(resolved_.native, {.size = size}))) {
        const VkCommandPoolCreateInfo info{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0,
                                           native_.queue_family};
        EXPECT_EQ(vkCreateCommandPool(native_.device, &info, nullptr, &pool_), VK_SUCCESS);
    }
    VulkanMsaaSurface(const VulkanMsaaSurface&) = delete;
    VulkanMsaaSurface& operator=(const VulkanMsaaSurface&) = delete;
    ~VulkanMsaaSurface() override {
        submit();
        EXPECT_OK(device_.destroy(texture_));
        EXPECT_OK(device_.wait());
        vkDestroyCommandPool(native_.device, pool_, nullptr);
    }

    Target begin() override {
        if (commands_) return Target::none;
        const VkCommandBufferAllocateInfo one{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool_,
                                              VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
        EXPECT_EQ(vkAllocateCommandBuffers(native_.device, &one, &commands_), VK_SUCCESS);
        const VkCommandBufferBeginInfo start{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        EXPECT_EQ(vkBeginCommandBuffer(commands_, &start), VK_SUCCESS);
        EXPECT_OK(device_.record_into(commands_));

        const VkRenderingAttachmentInfo color{VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                              nullptr,
                                              color_.view,
                                              VK_IMAGE_LAYOUT_GENERAL,
                                              VK_RESOLVE_MODE_AVERAGE_BIT,
                                              resolved_.view,
                                              VK_IMAGE_LAYOUT_GENERAL};
        const VkRenderingAttachmentInfo depth{VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, nullptr,
                                              depth_.view, VK_IMAGE_LAYOUT_GENERAL};
        const VkRect2D area{
            {}, {static_cast<std::uint32_t>(size_.width), static_cast<std::uint32_t>(size_.height)}};
        const VkRenderingInfo info{
            VK_STRUCTURE_TYPE_RENDERING_INFO, nullptr, 0, area, 1, 0, 1, &color, &depth, &depth};
        vkCmdBeginRendering(commands_, &info);
        EXPECT_OK(device_.enter_pass(pass));
        return Target::none;
    }

    Image read() override {
        submit();
        return must(device_.read(texture_));
    }

private:
    static constexpr vulkan::NativePass pass{.color_format = VK_FORMAT_R8G8B8A8_UNORM,
                                             .depth_format = VK_FORMAT_D32_SFLOAT_S8_UINT,
                                             .stencil_format = VK_FORMAT_D32_SFLOAT_S8_UINT,
                                             .samples = VK_SAMPLE_COUNT_4_BIT};

    void submit() {
        if (!commands_) return;
        EXPECT_OK(device_.leave_pass());
        vkCmdEndRendering(commands_);
        EXPECT_EQ(vkEndCommandBuffer(commands_), VK_SUCCESS);
        const VkSubmitInfo info{
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
        EXPECT_EQ(vkQueueSubmit(native_.queue, 1, &info, VK_NULL_HANDLE), VK_SUCCESS);
        commands_ = VK_NULL_HANDLE;
        EXPECT_OK(device_.submitted());
    }

    vulkan::Device& device_;
    vulkan::NativeDevice native_;
    Size size_;
    TestImage color_;
    TestImage depth_;
    TestImage resolved_;
    Texture texture_;
    VkCommandPool pool_ = VK_NULL_HANDLE;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
};

}  // namespace

std::unique_ptr<Screen::Surface> make_vulkan_msaa_surface(Device& device, Size size) {
    return std::make_unique<VulkanMsaaSurface>(static_cast<vulkan::Device&>(device), size);
}

}  // namespace drawq::test
