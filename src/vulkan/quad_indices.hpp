// The one index buffer that every run of quads is drawn with.
#pragma once

#include <vector>

#include "vulkan/resources.hpp"

namespace drawq::vulkan {

class QuadIndices {
public:
    /// Without `fullDrawIndexUint32`, an index has 24 bits.
    static constexpr std::uint32_t most_quads = 1U << 22;

    struct Indices {
        VkBuffer buffer = VK_NULL_HANDLE;  ///< Of 32-bit indices.
        std::uint32_t quads = 0;
    };

    QuadIndices(const Gpu& gpu, Allocator& allocator) : gpu_(gpu), allocator_(allocator) {}

    /// Any thread may ask, for up to `most_quads`.
    Result<Indices> at_least(std::uint32_t quads);

private:
    const Gpu& gpu_;
    Allocator& allocator_;
    std::mutex mutex_;
    Indices largest_;
    // Outgrown ones may be in use, and stay: together they are smaller than the last.
    std::vector<GpuBuffer> buffers_;
};

}  // namespace drawq::vulkan
