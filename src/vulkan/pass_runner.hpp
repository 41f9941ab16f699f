// Runs one command list: binds its target, and records its calls on one thread or several.
#pragma once

#include "vulkan/call_writer.hpp"
#include "vulkan/timeline.hpp"

namespace drawq::vulkan {

/// Runs a function when its scope ends, also if a user's callback throws.
template <class Function>
class OnExit {
public:
    explicit OnExit(Function function) : function_(function) {}
    OnExit(const OnExit&) = delete;
    OnExit& operator=(const OnExit&) = delete;
    ~OnExit() { function_(); }

private:
    Function function_;
};

/// The dynamic rendering that draws to a target.
NativePass formats_of(const Store& store, const TargetDesc& target);

/// For one list, in the open flight.
class PassRunner {
public:
    PassRunner(Store& store, Timeline& timeline, const CommandList& list, const Slice& data);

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
    void begin_rendering(VkCommandBuffer commands, const GpuImage* color, const GpuImage* depth) const;
    void clear_in_pass(VkCommandBuffer commands) const;
    Status record(VkCommandBuffer primary);
    Status record_secondary(std::size_t index);
    Status write_calls(std::size_t index, VkCommandBuffer commands);

    PassSetup setup_;
    const Gpu& gpu_;
    Timeline& timeline_;
    const CommandList& list_;
    bool in_callers_pass_;
    std::size_t lanes_ = 1;
    VkCommandBuffer serial_commands_ = VK_NULL_HANDLE;
    std::array<VkCommandBuffer, Timeline::most_lanes> secondaries_{};
    std::array<LaneOutcome, Timeline::most_lanes> outcomes_{};
};

}  // namespace drawq::vulkan
