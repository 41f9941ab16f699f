// What one thread needs to record commands: command buffers, descriptor sets and mapped memory.
#pragma once

#include <array>
#include <vector>

#include "vulkan/bindings.hpp"
#include "vulkan/transfer.hpp"

namespace drawq::vulkan {

using TextureUnits = std::array<VkDescriptorImageInfo, max_textures>;

/// All that it gives out is valid until `reset`, and is then used again.
class Lane {
public:
    Lane(const Gpu& gpu, Allocator& allocator) : gpu_(gpu), allocator_(allocator) {}

    /// When the GPU has finished with it.
    Status reset();

    /// With `inheritance`, a secondary command buffer within that render pass; without, a primary one.
    Result<VkCommandBuffer> begin_commands(const VkCommandBufferInheritanceInfo* inheritance);

    /// Aligned for any use. At least `max_uniform_bytes` of the buffer follow its start, so one descriptor
    /// with a dynamic offset serves every uniform block in it.
    Result<Slice> take(std::size_t size);
    /// A copy of `bytes`, with zeros after it up to `least_size`.
    Result<Slice> stage(std::span<const std::byte> bytes, std::size_t least_size = 0);
    [[nodiscard]] VkDeviceSize bytes_taken() const { return bytes_taken_; }

    Result<VkDescriptorSet> new_set(const SetLayout& layout);

    struct FoundSet {
        VkDescriptorSet set;
        bool is_new;  ///< If so, it is yet to be written.
    };
    /// One that was given out lately for the same units, or else a new one.
    Result<FoundSet> texture_set(const SetLayout& layout, const TextureUnits& units);

private:
    struct StreamBuffer {
        GpuBuffer buffer;
        VkDeviceSize taken = 0;
        std::uint32_t idle_resets = 0;
    };
    struct CommandBuffers {
        std::vector<VkCommandBuffer> all;
        std::size_t used = 0;
    };
    struct TextureSet {
        VkDescriptorSet set = VK_NULL_HANDLE;
        const SetLayout* layout = nullptr;
        TextureUnits units{};
    };

    Status add_command_buffer(CommandBuffers& buffers, VkCommandBufferLevel level);
    Status add_stream_buffer(VkDeviceSize room);
    Status add_descriptor_pool();

    const Gpu& gpu_;
    Allocator& allocator_;
    Owned<VkCommandPool> command_pool_;
    CommandBuffers primaries_;
    CommandBuffers secondaries_;
    std::vector<StreamBuffer> stream_;
    VkDeviceSize bytes_taken_ = 0;
    std::vector<Owned<VkDescriptorPool>> descriptor_pools_;
    std::size_t sets_used_ = 0;
    // Two to a hash, so that two textures in turn cannot keep pushing each other out.
    std::array<std::array<TextureSet, 2>, 128> recent_texture_sets_{};
};

}  // namespace drawq::vulkan
