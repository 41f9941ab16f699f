#include "vulkan/memory.hpp"

#include <algorithm>

namespace drawq::vulkan {
namespace {

constexpr VkMemoryPropertyFlags mappable =
    VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
// A type with any other property, such as protected or lazily allocated, is not for ordinary resources.
constexpr VkMemoryPropertyFlags ordinary =
    mappable | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;

bool is_mapped(MemoryKind kind) {
    return kind == MemoryKind::stream || kind == MemoryKind::readback;
}

}  // namespace

void Allocator::GiveBack::operator()(const Piece* piece) const {
    piece->owner->give_back(*piece);
    delete piece;
}

Status Allocator::allocate(Allocation& allocation, const VkMemoryRequirements& needs, MemoryKind kind) {
    const VkMemoryPropertyFlags required = is_mapped(kind) ? mappable : 0;
    const VkMemoryPropertyFlags preferred = kind == MemoryKind::readback
                                                ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT
                                                : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    const std::scoped_lock lock(mutex_);
    // Drivers list their types best first. When a heap is full, a slower one will do.
    for (const VkMemoryPropertyFlags wanted : {required | preferred, required}) {
        for (std::uint32_t type = 0; type < gpu_.memory.memoryTypeCount; ++type) {
            const VkMemoryPropertyFlags flags = gpu_.memory.memoryTypes[type].propertyFlags;
            const bool allowed = (needs.memoryTypeBits >> type & 1) != 0 && (flags & ~ordinary) == 0;
            if (!allowed || (flags & (required | preferred)) != wanted) continue;
            Status status = allocate_in(allocation, needs, kind, type);
            if (status.error() != Error::out_of_device_memory) return status;
        }
    }
    return {Error::out_of_device_memory,
            gpu_.name + " has no room for " + std::to_string(needs.size) + " more bytes"};
}

Status Allocator::allocate_in(Allocation& allocation, const VkMemoryRequirements& needs, MemoryKind kind,
                              std::uint32_t type) {
    for (Block& block : blocks_) {
        if (block.type == type && block.kind == kind && cut(allocation, needs, block)) return {};
    }
    // Something large gets a block to itself. So does anything, when there is no room for a usual block.
    const VkDeviceSize usual = usual_block_size(type);
    if (needs.size > usual / 2 || !add_block(usual, kind, type).ok()) {
        DRAWQ_VK_TRY(add_block(needs.size, kind, type));
    }
    cut(allocation, needs, blocks_.front());
    return {};
}

bool Allocator::cut(Allocation& allocation, const VkMemoryRequirements& needs, Block& block) {
    const auto offset = block.gaps.take(needs.size, std::max<VkDeviceSize>(needs.alignment, 16));
    if (!offset) return false;
    std::byte* const mapped = block.mapped != nullptr ? block.mapped + *offset : nullptr;
    allocation.reset(new Piece{this, &block, *block.memory, *offset, needs.size, mapped});
    return true;
}

Status Allocator::add_block(VkDeviceSize size, MemoryKind kind, std::uint32_t type) {
    if (size > std::min(heap_size(type), gpu_.max_allocation_size) ||
        blocks_.size() >= gpu_.limits.maxMemoryAllocationCount) {
        return check(VK_ERROR_OUT_OF_DEVICE_MEMORY, "allocate memory");
    }
    const VkMemoryAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = size, .memoryTypeIndex = type};
    Owned<VkDeviceMemory> memory;
    DRAWQ_VK_TRY(gpu_.make(memory, gpu_.AllocateMemory, gpu_.FreeMemory, info, "allocate memory"));
    void* mapped = nullptr;
    if (is_mapped(kind)) {
        DRAWQ_VK_TRY(check(gpu_.MapMemory(gpu_.device, *memory, 0, VK_WHOLE_SIZE, 0, &mapped), "map memory"));
    }
    blocks_.push_front({std::move(memory), static_cast<std::byte*>(mapped), type, kind, FreeList(size)});
    return {};
}

void Allocator::give_back(const Piece& piece) {
    const std::scoped_lock lock(mutex_);
    Block& block = *piece.block;
    block.gaps.give_back(piece.offset, piece.size);
    if (!block.gaps.is_unused()) return;
    // The last usual block of its sort stays, so that a resource made in each frame costs no allocation.
    const auto alike = std::ranges::count_if(
        blocks_, [&](const Block& other) { return other.type == block.type && other.kind == block.kind; });
    if (alike == 1 && block.gaps.size() == usual_block_size(block.type)) return;
    blocks_.remove_if([&](const Block& other) { return &other == &block; });
}

VkDeviceSize Allocator::heap_size(std::uint32_t type) const {
    return gpu_.memory.memoryHeaps[gpu_.memory.memoryTypes[type].heapIndex].size;
}

VkDeviceSize Allocator::usual_block_size(std::uint32_t type) const {
    return std::min(VkDeviceSize{64} << 20, heap_size(type) / 8);
}

}  // namespace drawq::vulkan
