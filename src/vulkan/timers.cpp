#include "vulkan/timers.hpp"

#include <array>
#include <limits>

namespace drawq::vulkan {

Result<std::uint64_t> Timers::add() {
    if (ring_.empty()) {
        const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                         .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                         .queryCount = 2 * ring_size};
        DRAWQ_VK_TRY(
            gpu_.make(queries_, gpu_.CreateQueryPool, gpu_.DestroyQueryPool, info, "make a query pool"));
        ring_.resize(ring_size);
    }
    const std::uint64_t timer = ++last_timer_;
    Entry& entry = ring_[timer % ring_size];
    if (!timeline_.has_run(entry.flight)) return timer;
    const Result<VkCommandBuffer> commands = timeline_.commands();
    DRAWQ_VK_TRY(commands.status());
    gpu_.CmdResetQueryPool(*commands, *queries_, first_query(timer), 2);
    entry = {timer, timeline_.open_flight_number()};
    return timer;
}

/// Both stamps wait for the work before them, so a list is not charged for the one that it follows.
void Timers::stamp(VkCommandBuffer commands, std::uint64_t timer, std::uint32_t which) const {
    if (!is_in_ring(timer)) return;
    gpu_.CmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, *queries_,
                           first_query(timer) + which);
}

std::optional<double> Timers::milliseconds(std::uint64_t timer) const {
    constexpr double lost = std::numeric_limits<double>::quiet_NaN();
    if (!is_in_ring(timer) || timeline_.has_failed()) return lost;
    if (!timeline_.has_run(ring_[timer % ring_size].flight)) return std::nullopt;
    std::array<std::uint64_t, 2> ticks{};
    if (gpu_.GetQueryPoolResults(gpu_.device, *queries_, first_query(timer), 2, sizeof ticks, ticks.data(),
                                 sizeof ticks[0], VK_QUERY_RESULT_64_BIT) != VK_SUCCESS) {
        return lost;
    }
    // The counter wraps at its number of valid bits.
    const std::uint64_t passed = (ticks[1] - ticks[0]) & (~std::uint64_t{0} >> (64 - gpu_.timestamp_bits));
    return static_cast<double>(passed) * static_cast<double>(gpu_.limits.timestampPeriod) / 1e6;
}

}  // namespace drawq::vulkan
