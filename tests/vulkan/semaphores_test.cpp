// Semaphores. examples/vulkan_window runs a real swapchain.
#include "engine.hpp"

namespace drawq::test {
namespace {

struct Semaphores : AdoptingTest {
    Semaphores() { adopt(); }

    VkSemaphore make_semaphore(VkSemaphoreType type) {
        const VkSemaphoreTypeCreateInfo typed{VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, nullptr, type};
        const VkSemaphoreCreateInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &typed};
        VkSemaphore made = VK_NULL_HANDLE;
        EXPECT_EQ(vkCreateSemaphore(spy.device, &info, nullptr, &made), VK_SUCCESS);
        spy.clean_up.emplace_back([made, device = spy.device] { vkDestroySemaphore(device, made, nullptr); });
        return made;
    }

    std::uint64_t value_of(VkSemaphore timeline) const {
        std::uint64_t value = 0;
        EXPECT_EQ(vkGetSemaphoreCounterValue(spy.device, timeline, &value), VK_SUCCESS);
        return value;
    }
};

TEST_F(Semaphores, WorkWaitsForOneAndThenSignalsAnother) {
    VkSemaphore gate = make_semaphore(VK_SEMAPHORE_TYPE_TIMELINE);
    VkSemaphore done = make_semaphore(VK_SEMAPHORE_TYPE_TIMELINE);
    const Texture texture = texture_of(red);
    ASSERT_OK(guest->wait_for(gate, 3));
    EXPECT_OK(guest->update(texture, {0, 0, 1, 1}, bytes_of(green)));
    EXPECT_OK(guest->signal(done, 7));
    EXPECT_EQ(value_of(done), 0);
    const VkSemaphoreSignalInfo open{VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, nullptr, gate, 3};
    ASSERT_EQ(vkSignalSemaphore(spy.device, &open), VK_SUCCESS);
    EXPECT_EQ(must(guest->read(texture)).pixels, Pixels{green});
    EXPECT_EQ(value_of(done), 7);
}

// The validation layer fails the test unless signals and waits alternate.
TEST_F(Semaphores, ABinaryOneGoesBackAndForthBetweenDevices) {
    VkSemaphore binary = make_semaphore(VK_SEMAPHORE_TYPE_BINARY);
    ASSERT_OK(host().signal(binary));
    ASSERT_OK(guest->wait_for(binary));
    ASSERT_OK(guest->signal(binary));
    ASSERT_OK(host().wait_for(binary, 0, VK_PIPELINE_STAGE_TRANSFER_BIT));
    EXPECT_OK(host().wait());
}

TEST_F(Semaphores, AreRefusedWhereTheyCannotBeSubmitted) {
    VkSemaphore binary = make_semaphore(VK_SEMAPHORE_TYPE_BINARY);
    const Texture texture = texture_of(red);
    EXPECT_EQ(guest->signal(VK_NULL_HANDLE).error(), Error::invalid_argument);
    EXPECT_EQ(guest->wait_for(binary, 0, 0).error(), Error::invalid_argument);
    EXPECT_TRUE(fails_with(guest->acquired(texture), Error::invalid_argument, "PRESENT_SRC_KHR"));
    EXPECT_EQ(guest->acquired(Texture::none).error(), Error::stale_handle);
    EXPECT_EQ(guest->ready_to_present(texture).error(), Error::misused_frame);
    VkCommandBuffer commands = begin_recording();
    for (const Status& status :
         {guest->wait_for(binary), guest->signal(binary), guest->acquired(texture, binary)})
        EXPECT_TRUE(fails_with(status, Error::misused_frame, "your own submission"));
    submit_recording(commands);
}

// The test's device has no swapchains, so the spy has Vulkan see GENERAL in place of the layout for
// presenting.
TEST_F(Semaphores, AnAcquiredImageStartsUndefinedAndCannotBeUsedOnceItIsReadyToPresent) {
    vulkan::NativeImage native = must(guest->native(texture_of(red)));
    native.layout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
    const Texture image = must(guest->import_texture(native, {.size = {1, 1}}));
    const Target target = must(guest->create_target({image}));
    const auto draw = [&] {
        return paint(target, {1, 1},
                     [&](Recorder& out) { out.submit(0U, plain, bytes_of(dot(0, 0, green))); });
    };
    constexpr VkPipelineStageFlags output = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    constexpr VkAccessFlags write = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT;
    constexpr VkImageLayout attached = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    for (const bool is_callers : {false, true}) {
        VkCommandBuffer commands = is_callers ? begin_recording() : VK_NULL_HANDLE;
        spy.barriers.clear();
        ASSERT_OK(guest->acquired(image));
        EXPECT_EQ(guest->acquired(image).error(), Error::misused_frame);
        ASSERT_OK(draw());
        if (!is_callers) {
            EXPECT_EQ(must(guest->read(image)).pixels, Pixels{green});
        }
        ASSERT_OK(guest->ready_to_present(image));
        EXPECT_EQ(spy.barriers.front(),
                  (Spy::Barrier{output, 0, VK_IMAGE_LAYOUT_UNDEFINED, output,
                                VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | write, attached}));
        EXPECT_EQ(
            spy.barriers.back(),
            (Spy::Barrier{output, write, attached, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, 0, native.layout}));
        EXPECT_TRUE(fails_with(draw(), Error::misused_frame, "before acquired"));
        EXPECT_TRUE(fails_with(guest->update(image, {0, 0, 1, 1}, bytes_of(red)), Error::misused_frame,
                               "before acquired"));
        if (is_callers) submit_recording(commands);
    }
}

}  // namespace
}  // namespace drawq::test
