// Device memory, cut from a few large blocks: a driver may allow as few as 4,096 allocations.
#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "vulkan/free_list.hpp"
#include "vulkan/gpu.hpp"

namespace drawq::vulkan {

/// Kinds never share a block. That keeps buffers from images, so `bufferImageGranularity` cannot matter.
enum class MemoryKind {
    image,
    buffer,
    stream,    ///< A buffer that the host writes: mapped and coherent.
    readback,  ///< A buffer that the host reads: mapped and coherent.
};

/// Any thread may use it. It must outlive what it gives out.
class Allocator {
    struct Block;

public:
    struct Piece {
        Allocator* owner;
        Block* block;
        VkDeviceMemory memory;
        VkDeviceSize offset;
        VkDeviceSize size;
        std::byte* mapped;  ///< Aligned to 16 bytes; null unless the kind is mapped.
    };
    struct GiveBack {
        void operator()(const Piece* piece) const;
    };
    using Allocation = std::unique_ptr<const Piece, GiveBack>;

    explicit Allocator(const Gpu& gpu) : gpu_(gpu) {}

    Status allocate(Allocation& allocation, const VkMemoryRequirements& needs, MemoryKind kind);

private:
    struct Block {
        Owned<VkDeviceMemory> memory;
        std::byte* mapped;
        std::uint32_t type;
        MemoryKind kind;
        FreeList gaps;
    };

    Status allocate_in(Allocation& allocation, const VkMemoryRequirements& needs, MemoryKind kind,
                       std::uint32_t type);
    bool cut(Allocation& allocation, const VkMemoryRequirements& needs, Block& block);
    Status add_block(VkDeviceSize size, MemoryKind kind, std::uint32_t type);
    void give_back(const Piece& piece);
    [[nodiscard]] VkDeviceSize heap_size(std::uint32_t type) const;
    [[nodiscard]] VkDeviceSize usual_block_size(std::uint32_t type) const;

    const Gpu& gpu_;
    std::mutex mutex_;
    std::list<Block> blocks_;
};

}  // namespace drawq::vulkan
