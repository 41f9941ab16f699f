// The allocator, on a model of a discrete GPU: a software driver has only one kind of memory.
#include "vulkan/memory.hpp"

#include <algorithm>
#include <random>

#include "support/expect.hpp"

namespace drawq::vulkan {
namespace {

constexpr VkDeviceSize kibibyte = 1024;

struct ModelBlock {
    std::uint32_t type;
    std::vector<std::byte> bytes;
};

class DiscreteMemory : public testing::Test {
protected:
    enum Type : std::uint32_t { guarded, local, incoherent, host, cached, window };

    DiscreteMemory() {
        constexpr VkMemoryPropertyFlags fast = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
        constexpr VkMemoryPropertyFlags visible = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
        constexpr VkMemoryPropertyFlags coherent = visible | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
        gpu.memory = {6,
                      {{fast | VK_MEMORY_PROPERTY_PROTECTED_BIT, 0},
                       {fast, 0},
                       {visible | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, 1},
                       {coherent, 1},
                       {coherent | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, 1},
                       {coherent | fast, 2}},
                      3,
                      {{800 * kibibyte}, {1600 * kibibyte}, {80 * kibibyte}}};
        gpu.limits.maxMemoryAllocationCount = 4096;
        gpu.max_allocation_size = 1000 * kibibyte;
        gpu.AllocateMemory = allocate_block;
        gpu.MapMemory = [](VkDevice, VkDeviceMemory memory, VkDeviceSize, VkDeviceSize, VkFlags,
                           void** bytes) {
            *bytes = block_of(memory).bytes.data();
            return VK_SUCCESS;
        };
        gpu.FreeMemory = [](VkDevice, VkDeviceMemory memory, const VkAllocationCallbacks*) {
            blocks.remove_if([&](const ModelBlock& block) { return &block == &block_of(memory); });
        };
    }

    static ModelBlock& block_of(VkDeviceMemory memory) { return *reinterpret_cast<ModelBlock*>(memory); }

    static VkResult allocate_block(VkDevice /*device*/, const VkMemoryAllocateInfo* info,
                                   const VkAllocationCallbacks* /*host*/, VkDeviceMemory* memory) {
        const auto heap_of = [](std::uint32_t type) { return gpu.memory.memoryTypes[type].heapIndex; };
        const std::uint32_t heap = heap_of(info->memoryTypeIndex);
        VkDeviceSize used = info->allocationSize;
        for (const ModelBlock& block : blocks) used += heap_of(block.type) == heap ? block.bytes.size() : 0;
        if (used > gpu.memory.memoryHeaps[heap].size) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
        blocks.push_back({info->memoryTypeIndex, std::vector<std::byte>(info->allocationSize)});
        *memory = reinterpret_cast<VkDeviceMemory>(&blocks.back());
        return VK_SUCCESS;
    }

    /// The type that it came from.
    std::optional<std::uint32_t> take(MemoryKind kind, VkDeviceSize size, std::uint32_t allowed = ~0U) {
        const Status status = allocator.allocate(taken.emplace_back(), {size, 256, allowed}, kind);
        if (status.ok()) return block_of(taken.back()->memory).type;
        EXPECT_EQ(status.error(), Error::out_of_device_memory);
        return std::nullopt;
    }

    static inline Gpu gpu;
    static inline std::list<ModelBlock> blocks;
    Allocator allocator{gpu};
    std::vector<Allocator::Allocation> taken;
};

TEST_F(DiscreteMemory, GivesEachKindItsBestAllowedType) {
    EXPECT_EQ(take(MemoryKind::image, 100), local);
    EXPECT_EQ(take(MemoryKind::buffer, 100), local);
    EXPECT_NE(taken[0]->memory, taken[1]->memory);
    EXPECT_EQ(take(MemoryKind::stream, 100), window);
    EXPECT_EQ(take(MemoryKind::readback, 100), cached);
    EXPECT_EQ(take(MemoryKind::stream, 100, 1 << incoherent | 1 << host), host);
    EXPECT_EQ(take(MemoryKind::stream, 100, 1 << incoherent | 1 << local), std::nullopt);
}

TEST_F(DiscreteMemory, FallsBackToASlowerHeapAndThenFails) {
    EXPECT_EQ(take(MemoryKind::stream, 75 * kibibyte), window);
    EXPECT_EQ(take(MemoryKind::stream, 4 * kibibyte), window);
    EXPECT_EQ(take(MemoryKind::stream, 4 * kibibyte), host);
    EXPECT_EQ(take(MemoryKind::image, 1001 * kibibyte), std::nullopt);
    EXPECT_EQ(take(MemoryKind::image, 900 * kibibyte), incoherent);
    EXPECT_EQ(take(MemoryKind::image, 900 * kibibyte), std::nullopt);
}

TEST_F(DiscreteMemory, StopsAtTheMostAllocationsAndReturnsEmptyBlocks) {
    gpu.limits.maxMemoryAllocationCount = 3;
    int pieces = 0;
    while (take(MemoryKind::image, kibibyte)) ++pieces;
    EXPECT_EQ(pieces, 300);
    taken.clear();
    EXPECT_EQ(blocks.size(), 1);
}

TEST(FreeList, NeverOverlapsAlwaysAlignsAndJoinsAllAgain) {
    constexpr std::uint64_t size = 4096;
    std::mt19937 random(11);
    FreeList gaps(size);
    std::vector<char> used(size);
    std::vector<std::span<char>> taken;
    const auto give_back = [&](std::size_t index) {
        gaps.give_back(static_cast<std::uint64_t>(taken[index].data() - used.data()), taken[index].size());
        std::ranges::fill(taken[index], 0);
        taken[index] = taken.back();
        taken.pop_back();
    };
    for (int step = 0; step < 4000; ++step) {
        const std::uint64_t wanted = 1 + random() % 200;
        const std::uint64_t alignment = std::uint64_t{1} << random() % 8;
        if (const auto offset = gaps.take(wanted, alignment)) {
            ASSERT_EQ(*offset % alignment, 0);
            ASSERT_LE(*offset + wanted, size);
            const std::span<char> piece = taken.emplace_back(&used[*offset], wanted);
            ASSERT_EQ(std::ranges::count(piece, 1), 0);
            std::ranges::fill(piece, 1);
        } else {
            const auto sure_to_fit = static_cast<std::ptrdiff_t>(wanted + alignment - 1);
            ASSERT_TRUE(std::ranges::search_n(used, sure_to_fit, 0).empty());
        }
        if (random() % 5 < 2 && !taken.empty()) give_back(random() % taken.size());
    }
    while (!taken.empty()) give_back(random() % taken.size());
    EXPECT_TRUE(gaps.is_unused());
}

}  // namespace
}  // namespace drawq::vulkan
