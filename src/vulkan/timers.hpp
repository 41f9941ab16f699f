// How long the GPU takes for each list.
#pragma once

#include <optional>
#include <vector>

#include "vulkan/timeline.hpp"

namespace drawq::vulkan {

/// A ring of pairs of timestamp queries. A pair is read only once its flight has run: before that, its reset
/// may not have run either, and Vulkan would give the pair's earlier values.
class Timers {
public:
    static constexpr std::uint32_t ring_size = 1024;

    Timers(const Gpu& gpu, Timeline& timeline) : gpu_(gpu), timeline_(timeline) {}

    /// Records the reset of the timer's queries in `Timeline::commands`, which inside the caller's render
    /// pass runs ahead of it. If the whole ring is still in flight, the timer is lost from the start.
    Result<std::uint64_t> add();
    /// Any thread may call these. They do nothing for timer 0.
    void start(VkCommandBuffer commands, std::uint64_t timer) const { stamp(commands, timer, 0); }
    void stop(VkCommandBuffer commands, std::uint64_t timer) const { stamp(commands, timer, 1); }
    /// See `Backend::gpu_ms`.
    [[nodiscard]] std::optional<double> milliseconds(std::uint64_t timer) const;

private:
    struct Entry {
        std::uint64_t timer = 0;
        std::uint64_t flight = 0;
    };

    [[nodiscard]] bool is_in_ring(std::uint64_t timer) const {
        return timer != 0 && !ring_.empty() && ring_[timer % ring_size].timer == timer;
    }
    static std::uint32_t first_query(std::uint64_t timer) {
        return 2 * static_cast<std::uint32_t>(timer % ring_size);
    }
    void stamp(VkCommandBuffer commands, std::uint64_t timer, std::uint32_t which) const;

    const Gpu& gpu_;
    Timeline& timeline_;
    std::vector<Entry> ring_;  // Empty until the first timer.
    std::uint64_t last_timer_ = 0;
    Owned<VkQueryPool> queries_;
};

}  // namespace drawq::vulkan
