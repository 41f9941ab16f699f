// Which command buffer takes the next command, when it goes to the queue, and when its memory is free again.
#pragma once

#include <optional>

#include "vulkan/lane.hpp"

namespace drawq::vulkan {

/// `value` is 0 for a binary semaphore, and `stages` are those that wait for it.
struct Semaphore {
    VkSemaphore handle = VK_NULL_HANDLE;
    std::uint64_t value = 0;
    VkPipelineStageFlags stages = 0;
};

/// Work is grouped in flights, usually one a frame. A flight ends with a fence, which Vulkan signals only
/// after all that went to the queue before it, the caller's command buffers included.
///
/// After a failure to submit or wait, the state of every resource is unknown, so each later use fails too.
class Timeline {
public:
    static constexpr std::size_t most_lanes = 16;

    Timeline(const Gpu& gpu, Allocator& allocator, std::uint32_t frames_in_flight)
        : gpu_(gpu), allocator_(allocator), most_in_flight_(frames_in_flight) {}
    Timeline(const Timeline&) = delete;
    Timeline& operator=(const Timeline&) = delete;
    ~Timeline() = default;

    /// Waits for all work. It comes before anything that the work uses is destroyed.
    void finish();

    /// Comes before each piece of work, and opens a flight if there is none. It may wait for an earlier one.
    Status prepare();
    /// While it is set, the open flight holds the memory of a list that has yet to run, so `prepare` does not
    /// end the flight.
    void set_list_mapped(bool is_mapped) { is_list_mapped_ = is_mapped; }
    /// Of the open flight. Lane 0 is the device's thread's.
    Lane& lane(std::size_t index = 0);
    /// The command buffer for work outside a render pass.
    Result<VkCommandBuffer> commands();
    /// For one that `commands` gave.
    [[nodiscard]] Transfer transfer(VkCommandBuffer commands) const;
    /// Submits drawq's own command buffer, if it has one.
    Status flush();
    /// The same, with a semaphore for the work to wait for before it starts, or to signal when it has run.
    Status flush_after(const Semaphore& wait) { return submit(VK_NULL_HANDLE, wait, {}); }
    Status flush_before(const Semaphore& signal) { return submit(VK_NULL_HANDLE, {}, signal); }
    /// Ends the flight, unless the caller is still recording.
    Status end_flight();
    Status wait();
    /// Keeps an object until all the work given so far has run.
    void retire(std::shared_ptr<void> object);

    /// Flights are numbered from 1 as they open.
    [[nodiscard]] std::uint64_t open_flight_number() const { return open_->number; }
    /// It never waits.
    [[nodiscard]] bool has_run(std::uint64_t flight) const;
    [[nodiscard]] bool has_failed() const { return !failure_.ok(); }

    // Barriers name only the uses that drawq knows of. These two order the work so far with a new kind of
    // use.
    /// Comes when a shader is made that samples in `stages`.
    Status add_sampling_stages(VkPipelineStageFlags stages);
    /// Comes when the caller first gets a resource's native object. Inside a render pass or a list, the
    /// barrier waits for the next work outside.
    Status order_with_everything(bool is_in_list);

    Status record_into(VkCommandBuffer commands);
    Status enter_pass(const NativePass& pass);
    Status leave_pass();
    Status submitted();
    /// Null unless the caller is recording.
    [[nodiscard]] VkCommandBuffer callers_commands() const { return callers_commands_; }
    [[nodiscard]] const std::optional<NativePass>& callers_pass() const { return callers_pass_; }

    enum class Access { read, write };
    /// Announces a use in `commands()`. It fails if that would run ahead of a use that it must follow.
    Status claim(LastUse& last, Access access) const;
    void note_read_in_callers_pass(LastUse& last) const { last.read = recording_; }
    /// Whether a use could run ahead of all that the caller has recorded, with the same result.
    [[nodiscard]] bool can_run_ahead(const LastUse& last, Access access) const;
    /// Sends what `work` records to the queue ahead of the caller's command buffers, and with `is_in_list`
    /// ahead of the list that is being recorded.
    Status run_ahead(bool is_in_list, const std::function<Status()>& work);

private:
    struct Flight {
        std::uint64_t number = 0;
        Owned<VkFence> fence;
        std::vector<std::unique_ptr<Lane>> lanes;
        std::vector<std::shared_ptr<void>> retired;
    };

    Status open_flight();
    [[nodiscard]] bool is_idle() const { return !open_ && in_flight_.empty(); }
    Result<VkCommandBuffer> own_commands();
    Status submit(VkFence fence, const Semaphore& wait = {}, const Semaphore& signal = {});
    /// Takes back the flights that have run, after waiting until at most `may_remain` have not.
    Status reclaim(std::size_t may_remain);
    Status keep_failure(Status status);

    const Gpu& gpu_;
    Allocator& allocator_;
    std::size_t most_in_flight_;
    std::optional<Flight> open_;
    std::vector<Flight> in_flight_;  // Oldest first.
    std::vector<Flight> idle_;
    VkCommandBuffer own_commands_ = VK_NULL_HANDLE;
    VkCommandBuffer callers_commands_ = VK_NULL_HANDLE;
    std::optional<NativePass> callers_pass_;
    std::uint64_t recording_ = 0;  // Counts the caller's recordings.
    std::uint64_t flights_opened_ = 0;
    VkPipelineStageFlags sampling_stages_ = VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT;
    bool owes_barrier_ = false;
    bool runs_ahead_ = false;
    bool is_list_mapped_ = false;
    Status failure_;
};

}  // namespace drawq::vulkan
