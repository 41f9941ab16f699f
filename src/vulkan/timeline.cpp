#include "vulkan/timeline.hpp"

#include <algorithm>
#include <limits>

namespace drawq::vulkan {
namespace {

// This bounds the memory of a long load.
constexpr VkDeviceSize most_flight_bytes = VkDeviceSize{128} << 20;

}  // namespace

void Timeline::finish() {
    // An update of an imported resource may not have been submitted yet.
    if (failure_.ok()) static_cast<void>(flush());
    if (!is_idle()) gpu_.QueueWaitIdle(gpu_.queue);
}

Status Timeline::keep_failure(Status status) {
    if (!status.ok()) failure_ = status;
    return status;
}

Status Timeline::prepare() {
    DRAWQ_VK_TRY(failure_);
    if (open_ && !is_list_mapped_ && lane().bytes_taken() > most_flight_bytes) DRAWQ_VK_TRY(end_flight());
    return open_ ? Status() : open_flight();
}

Status Timeline::open_flight() {
    DRAWQ_VK_TRY(keep_failure(reclaim(most_in_flight_ - 1)));
    if (idle_.empty()) {
        Flight flight;
        const VkFenceCreateInfo info{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
        DRAWQ_VK_TRY(gpu_.make(flight.fence, gpu_.CreateFence, gpu_.DestroyFence, info, "make a fence"));
        idle_.push_back(std::move(flight));
    }
    open_ = std::move(idle_.back());
    idle_.pop_back();
    open_->number = ++flights_opened_;
    return {};
}

Status Timeline::reclaim(std::size_t may_remain) {
    while (!in_flight_.empty()) {
        Flight& flight = in_flight_.front();
        const VkResult state = in_flight_.size() > may_remain
                                   ? gpu_.WaitForFences(gpu_.device, 1, &*flight.fence, VK_TRUE,
                                                        std::numeric_limits<std::uint64_t>::max())
                                   : gpu_.GetFenceStatus(gpu_.device, *flight.fence);
        if (state != VK_SUCCESS) return check(state, "wait for the device");
        DRAWQ_VK_TRY(check(gpu_.ResetFences(gpu_.device, 1, &*flight.fence), "reset a fence"));
        for (const auto& used : flight.lanes) DRAWQ_VK_TRY(used->reset());
        flight.retired.clear();
        idle_.push_back(std::move(flight));
        in_flight_.erase(in_flight_.begin());
    }
    return {};
}

Lane& Timeline::lane(std::size_t index) {
    while (open_->lanes.size() <= index) open_->lanes.push_back(std::make_unique<Lane>(gpu_, allocator_));
    return *open_->lanes[index];
}

bool Timeline::has_run(std::uint64_t flight) const {
    if (open_ && open_->number == flight) return false;
    const auto found = std::ranges::find(in_flight_, flight, &Flight::number);
    return found == in_flight_.end() || gpu_.GetFenceStatus(gpu_.device, *found->fence) != VK_NOT_READY;
}

Result<VkCommandBuffer> Timeline::commands() {
    if (callers_pass_ || runs_ahead_) return own_commands();
    Result<VkCommandBuffer> next = callers_commands_ ? callers_commands_ : own_commands();
    if (next.ok() && std::exchange(owes_barrier_, false)) transfer(*next).order_everything();
    return next;
}

Result<VkCommandBuffer> Timeline::own_commands() {
    if (own_commands_) return own_commands_;
    Result<VkCommandBuffer> begun = lane().begin_commands(nullptr);
    if (begun.ok()) own_commands_ = *begun;
    return begun;
}

/// A shader may be made inside the caller's render pass, where no barrier can go. So those in the caller's
/// command buffers allow for any shader.
Transfer Timeline::transfer(VkCommandBuffer commands) const {
    return {gpu_, commands, callers_commands_ ? shader_stages(gpu_) : sampling_stages_};
}

Status Timeline::add_sampling_stages(VkPipelineStageFlags stages) {
    if ((stages & ~sampling_stages_) == 0) return {};
    if (!is_idle()) {
        DRAWQ_VK_TRY(prepare());
        DRAWQ_VK_TRY(run_ahead(false, [this] {
            const Result<VkCommandBuffer> ahead = commands();
            if (ahead.ok()) transfer(*ahead).order_everything();
            return ahead.status();
        }));
    }
    sampling_stages_ |= stages;
    return {};
}

Status Timeline::order_with_everything(bool is_in_list) {
    if (is_idle()) return {};
    owes_barrier_ = true;
    if (is_in_list || callers_pass_) return {};
    DRAWQ_VK_TRY(prepare());
    // If all the work so far has gone to the queue, so must the barrier.
    const bool was_flushed = !own_commands_;
    DRAWQ_VK_TRY(commands().status());
    return was_flushed ? flush() : Status();
}

Status Timeline::submit(VkFence fence, const Semaphore& wait, const Semaphore& signal) {
    DRAWQ_VK_TRY(failure_);
    VkCommandBuffer own = std::exchange(own_commands_, VK_NULL_HANDLE);
    if (own) DRAWQ_VK_TRY(keep_failure(check(gpu_.EndCommandBuffer(own), "record commands")));
    const std::uint32_t waits = wait.handle ? 1 : 0;
    const std::uint32_t signals = signal.handle ? 1 : 0;
    const VkTimelineSemaphoreSubmitInfo values{VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
                                               nullptr,
                                               waits,
                                               &wait.value,
                                               signals,
                                               &signal.value};
    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .pNext = waits + signals != 0 ? &values : nullptr,
                            .waitSemaphoreCount = waits,
                            .pWaitSemaphores = &wait.handle,
                            .pWaitDstStageMask = &wait.stages,
                            .commandBufferCount = own ? 1U : 0U,
                            .pCommandBuffers = &own,
                            .signalSemaphoreCount = signals,
                            .pSignalSemaphores = &signal.handle};
    return keep_failure(check(gpu_.QueueSubmit(gpu_.queue, 1, &info, fence), "submit commands"));
}

Status Timeline::flush() {
    return own_commands_ ? submit(VK_NULL_HANDLE) : failure_;
}

Status Timeline::end_flight() {
    is_list_mapped_ = false;  // A list that could not be encoded never runs.
    if (!open_ || callers_commands_) return failure_;
    DRAWQ_VK_TRY(submit(*open_->fence));
    in_flight_.push_back(*std::exchange(open_, std::nullopt));
    return {};
}

Status Timeline::wait() {
    if (callers_commands_) {
        return {Error::misused_frame, "the device cannot wait for a command buffer that is not submitted"};
    }
    DRAWQ_VK_TRY(end_flight());
    return keep_failure(reclaim(0));
}

void Timeline::retire(std::shared_ptr<void> object) {
    if (open_) {
        open_->retired.push_back(std::move(object));
    } else if (!in_flight_.empty()) {
        in_flight_.back().retired.push_back(std::move(object));
    }
}

Status Timeline::record_into(VkCommandBuffer commands) {
    if (!commands) return {Error::invalid_argument, "record_into needs a command buffer"};
    if (callers_pass_) return {Error::misused_frame, "record_into came before leave_pass"};
    DRAWQ_VK_TRY(prepare());
    DRAWQ_VK_TRY(flush());
    if (!callers_commands_) ++recording_;
    callers_commands_ = commands;
    return {};
}

Status Timeline::enter_pass(const NativePass& pass) {
    if (!callers_commands_) return {Error::misused_frame, "enter_pass came before record_into"};
    if (callers_pass_) return {Error::misused_frame, "enter_pass came twice with no leave_pass"};
    callers_pass_ = pass;
    return {};
}

Status Timeline::leave_pass() {
    if (!callers_pass_) return {Error::misused_frame, "leave_pass came before enter_pass"};
    callers_pass_.reset();
    return flush();
}

Status Timeline::submitted() {
    if (!callers_commands_) return {Error::misused_frame, "submitted came before record_into"};
    if (callers_pass_) return {Error::misused_frame, "submitted came before leave_pass"};
    callers_commands_ = VK_NULL_HANDLE;
    return end_flight();
}

bool Timeline::can_run_ahead(const LastUse& last, Access access) const {
    if (!callers_commands_) return true;
    return last.written != recording_ && (access == Access::read || last.read != recording_);
}

Status Timeline::run_ahead(bool is_in_list, const std::function<Status()>& work) {
    if (callers_pass_ || (!callers_commands_ && !is_in_list)) return work();
    VkCommandBuffer interrupted = std::exchange(own_commands_, VK_NULL_HANDLE);
    runs_ahead_ = true;
    const Status status = work();
    runs_ahead_ = false;
    const Status flushed = flush();
    own_commands_ = interrupted;
    return status.ok() ? flushed : status;
}

Status Timeline::claim(LastUse& last, Access access) const {
    if (!callers_commands_) return {};
    if (!callers_pass_ && !runs_ahead_) {
        (access == Access::write ? last.written : last.read) = recording_;
    } else if (!can_run_ahead(last, access)) {
        return {Error::resource_queued,
                "this cannot go inside the caller's render pass, and cannot run ahead of the command buffer, "
                "which already uses the same texture or buffer; do it before enter_pass or after leave_pass"};
    }
    return {};
}

}  // namespace drawq::vulkan
