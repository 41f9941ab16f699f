// One VkSampler for each Sampler that is in use.
#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <vector>

#include "vulkan/gpu.hpp"

namespace drawq::vulkan {

/// Any thread may use it, and only the first use of a sampler takes a lock.
class Samplers {
public:
    static constexpr std::uint32_t most_anisotropy = 16;

    explicit Samplers(const Gpu& gpu) : gpu_(gpu) {}

    /// Unless it compares or the image `filters`, it samples the nearest texel of the nearest level.
    Status find(VkSampler& found, Sampler wanted, bool filters);

private:
    static std::size_t index_of(const Sampler& sampler);

    // The ways to filter, to wrap and to compare. They make 1,944 in all, and a device allows at least 4,000.
    static constexpr std::size_t plain_filters = std::size_t{2} * 2 * 3;
    static constexpr std::size_t count = (plain_filters + most_anisotropy - 1) * 3 * 3 * 8;

    const Gpu& gpu_;
    std::array<std::atomic<VkSampler>, count> known_{};
    std::mutex mutex_;
    std::vector<Owned<VkSampler>> owned_;
};

}  // namespace drawq::vulkan
