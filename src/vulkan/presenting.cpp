// Semaphores, and the images of a swapchain.
//
// A submission's wait also holds back all that is submitted after it. So each semaphore goes to the queue at
// once, and the timeline keeps none.
#include "vulkan/driver.hpp"

namespace drawq::vulkan {
namespace {

Status check_own_submission(const Timeline& timeline) {
    if (!timeline.callers_commands()) return {};
    return {Error::misused_frame,
            "between record_into and submitted, semaphores go with your own submission"};
}

Status check_handover(const Timeline& timeline, VkSemaphore semaphore) {
    if (timeline.callers_pass())
        return {Error::misused_frame, "a swapchain's image cannot change hands inside a render pass"};
    return semaphore ? check_own_submission(timeline) : Status();
}

}  // namespace

Status VulkanDriver::wait_for(const Semaphore& semaphore) {
    if (!semaphore.handle || semaphore.stages == 0)
        return {Error::invalid_argument, "wait_for needs a semaphore and a stage"};
    DRAWQ_VK_TRY(check_own_submission(timeline_));
    DRAWQ_VK_TRY(timeline_.prepare());
    DRAWQ_VK_TRY(timeline_.flush());
    return timeline_.flush_after(semaphore);
}

Status VulkanDriver::signal(const Semaphore& semaphore) {
    if (!semaphore.handle) return {Error::invalid_argument, "signal needs a semaphore"};
    DRAWQ_VK_TRY(check_own_submission(timeline_));
    DRAWQ_VK_TRY(timeline_.prepare());
    return timeline_.flush_before(semaphore);
}

Status VulkanDriver::acquired(GpuImage& image, VkSemaphore available) {
    DRAWQ_VK_TRY(check_handover(timeline_, available));
    if (image.presenting == Presenting::acquired)
        return {Error::misused_frame, "acquired came twice with no ready_to_present"};
    if (image.layout != VK_IMAGE_LAYOUT_PRESENT_SRC_KHR ||
        (image.usage & VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT) == 0) {
        return {
            Error::invalid_argument,
            "acquired needs an image imported with the layout PRESENT_SRC_KHR and colour attachment usage"};
    }
    DRAWQ_VK_TRY(timeline_.claim(image.last_use, Timeline::Access::write));
    DRAWQ_VK_TRY(timeline_.flush());
    const Result<Work> work = begin_work();
    DRAWQ_VK_TRY(work.status());
    // The barrier starts in the stage that waits for the semaphore, so the layout changes only after that.
    work->transfer.change(image, {VK_IMAGE_LAYOUT_UNDEFINED, color_attachment.stages, 0}, color_attachment,
                          image.whole());
    image.layout = color_attachment.layout;
    image.is_shared = false;
    image.presenting = Presenting::acquired;
    return available ? timeline_.flush_after({available, 0, color_attachment.stages}) : Status();
}

Status VulkanDriver::ready_to_present(GpuImage& image, VkSemaphore drawn) {
    DRAWQ_VK_TRY(check_handover(timeline_, drawn));
    if (image.presenting != Presenting::acquired)
        return {Error::misused_frame, "ready_to_present came before acquired"};
    DRAWQ_VK_TRY(timeline_.claim(image.last_use, Timeline::Access::write));
    const Result<Work> work = begin_work();
    DRAWQ_VK_TRY(work.status());
    // Presenting is no stage and no access. The semaphore orders it.
    constexpr Role presented{VK_IMAGE_LAYOUT_PRESENT_SRC_KHR, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, 0};
    work->transfer.change(image, work->transfer.rest_of(image), presented, image.whole());
    image.layout = presented.layout;
    image.presenting = Presenting::released;
    return drawn ? timeline_.flush_before({drawn}) : timeline_.flush();
}

}  // namespace drawq::vulkan
