#include "vulkan/quad_indices.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace drawq::vulkan {

Result<QuadIndices::Indices> QuadIndices::at_least(std::uint32_t quads) {
    const std::scoped_lock lock(mutex_);
    if (quads <= largest_.quads) return largest_;

    using Corners = std::array<std::uint32_t, 6>;
    const std::uint32_t capacity = std::bit_ceil(std::max(quads, 4096U));
    // The host writes it, because a render pass is being recorded and no copy can go there.
    GpuBuffer buffer;
    DRAWQ_VK_TRY(make_buffer(buffer, gpu_, allocator_, capacity * sizeof(Corners),
                             VK_BUFFER_USAGE_INDEX_BUFFER_BIT, MemoryKind::stream));
    for (std::uint32_t quad = 0; quad < capacity; ++quad) {
        const std::uint32_t first = 4 * quad;
        const Corners corners{first, first + 1, first + 2, first + 2, first + 1, first + 3};
        std::memcpy(buffer.memory->mapped + quad * sizeof corners, corners.data(), sizeof corners);
    }
    largest_ = {buffer.buffer, capacity};
    buffers_.push_back(std::move(buffer));
    return largest_;
}

}  // namespace drawq::vulkan
