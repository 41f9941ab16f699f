// Runs one command list: binds its target, and records its calls on one thread or several.
#pragma once

#include "vulkan/call_writer.hpp"
#include "vulkan/timers.hpp"

namespace drawq::vulkan {

/// For one list, in the open flight.
class PassRunner {
public:
    PassRunner(Store& store, Timeline& timeline, Timers& timers, const CommandList& list, const Slice& data);

    Result<CallCounts> run();
    /// The command buffer that a callback of the list is called in.
    [[nodiscard]] VkCommandBuffer commands() const { return serial_commands_; }

private:
    struct LaneOutcome {
        Status status;
        CallCounts counts;
    };

    Status claim_inputs();
    Status run_in_callers_pass();
    Status run_on_target(const TargetDesc& target);
    Status record(VkCommandBuffer primary);
    Status record_secondary(std::size_t index);
    Status write_lane(std::size_t index, VkCommandBuffer commands);
    Status write_calls(std::size_t index, VkCommandBuffer commands);

    PassSetup setup_;
    const Gpu& gpu_;
    Timeline& timeline_;
    Timers& timers_;
    const CommandList& list_;
    bool in_callers_pass_;
    std::uint64_t timer_ = 0;
    std::size_t lanes_ = 1;
    VkCommandBuffer serial_commands_ = VK_NULL_HANDLE;
    std::array<VkCommandBuffer, Timeline::most_lanes> secondaries_{};
    std::array<LaneOutcome, Timeline::most_lanes> outcomes_{};
};

}  // namespace drawq::vulkan
