#include "vulkan/lane.hpp"

#include <algorithm>
#include <limits>

namespace drawq::vulkan {
namespace {

constexpr std::uint32_t sets_in_pool = 256;
constexpr VkDeviceSize first_stream_size = VkDeviceSize{128} << 10;
constexpr std::size_t most_stream_doublings = 7;
// A stream buffer that goes unused for this many frames was for a load, or has been outgrown.
constexpr std::uint32_t most_idle_resets = 60;

bool same_unit(const VkDescriptorImageInfo& a, const VkDescriptorImageInfo& b) {
    return a.imageView == b.imageView && a.sampler == b.sampler;
}

/// Of 7 bits.
std::size_t hash_of(const TextureUnits& units) {
    std::uint64_t hash = 0;
    for (const VkDescriptorImageInfo& unit : units) {
        hash += std::hash<VkImageView>{}(unit.imageView) + 3 * std::hash<VkSampler>{}(unit.sampler);
        hash *= 0x9E37'79B9'7F4A'7C15;
    }
    return static_cast<std::size_t>(hash >> 57);
}

}  // namespace

Status Lane::reset() {
    if (primaries_.used + secondaries_.used > 0) {
        DRAWQ_VK_TRY(check(gpu_.ResetCommandPool(gpu_.device, *command_pool_, 0), "reset command buffers"));
    }
    primaries_.used = secondaries_.used = 0;

    for (StreamBuffer& stream : stream_) {
        stream.idle_resets = std::exchange(stream.taken, 0) == 0 ? stream.idle_resets + 1 : 0;
    }
    std::erase_if(stream_, [](const StreamBuffer& stream) { return stream.idle_resets > most_idle_resets; });
    bytes_taken_ = 0;

    if (sets_used_ == 0) return {};
    for (std::size_t pool = 0; pool * sets_in_pool < sets_used_; ++pool) {
        gpu_.ResetDescriptorPool(gpu_.device, *descriptor_pools_[pool], 0);
    }
    sets_used_ = 0;
    for (auto& [newer, older] : recent_texture_sets_) newer.set = older.set = VK_NULL_HANDLE;
    return {};
}

Result<VkCommandBuffer> Lane::begin_commands(const VkCommandBufferInheritanceInfo* inheritance) {
    CommandBuffers& buffers = inheritance ? secondaries_ : primaries_;
    if (buffers.used == buffers.all.size()) {
        DRAWQ_VK_TRY(add_command_buffer(
            buffers, inheritance ? VK_COMMAND_BUFFER_LEVEL_SECONDARY : VK_COMMAND_BUFFER_LEVEL_PRIMARY));
    }
    VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                  .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
                                  .pInheritanceInfo = inheritance};
    if (inheritance) info.flags |= VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT;
    VkCommandBuffer commands = buffers.all[buffers.used++];
    DRAWQ_VK_TRY(check(gpu_.BeginCommandBuffer(commands, &info), "begin a command buffer"));
    return commands;
}

Status Lane::add_command_buffer(CommandBuffers& buffers, VkCommandBufferLevel level) {
    if (!*command_pool_) {
        const VkCommandPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                           .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                           .queueFamilyIndex = gpu_.queue_family};
        DRAWQ_VK_TRY(gpu_.make(command_pool_, gpu_.CreateCommandPool, gpu_.DestroyCommandPool, info,
                               "make a command pool"));
    }
    const VkCommandBufferAllocateInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr,
                                           *command_pool_, level, 1};
    VkCommandBuffer commands = VK_NULL_HANDLE;
    DRAWQ_VK_TRY(check(gpu_.AllocateCommandBuffers(gpu_.device, &info, &commands), "make a command buffer"));
    buffers.all.push_back(commands);
    return {};
}

Result<Slice> Lane::take(std::size_t size) {
    // 16 suits the largest texel, and is what `Backend::map` promises.
    const VkDeviceSize alignment = std::max<VkDeviceSize>(
        {gpu_.limits.minUniformBufferOffsetAlignment, gpu_.limits.minStorageBufferOffsetAlignment, 16});
    const VkDeviceSize room = align_up(std::max<VkDeviceSize>(size, 1), alignment);
    auto stream = std::ranges::find_if(stream_, [&](const StreamBuffer& candidate) {
        // A dynamic offset has 32 bits.
        return candidate.taken + room + max_uniform_bytes <= candidate.buffer.size &&
               candidate.taken <= std::numeric_limits<std::uint32_t>::max();
    });
    if (stream == stream_.end()) {
        DRAWQ_VK_TRY(add_stream_buffer(room));
        stream = stream_.end() - 1;
    }
    const VkDeviceSize offset = std::exchange(stream->taken, stream->taken + room);
    bytes_taken_ += room;
    return Slice{stream->buffer.buffer, offset, stream->buffer.memory->mapped + offset};
}

Result<Slice> Lane::stage(std::span<const std::byte> bytes, std::size_t least_size) {
    const std::size_t size = std::max(bytes.size(), least_size);
    Result<Slice> slice = take(size);
    if (slice.ok())
        std::fill(std::copy(bytes.begin(), bytes.end(), slice->mapped), slice->mapped + size, std::byte{0});
    return slice;
}

Status Lane::add_stream_buffer(VkDeviceSize room) {
    // The eighth to spare lets a scene grow for a while in the same buffer.
    const VkDeviceSize usual = first_stream_size << std::min(stream_.size(), most_stream_doublings);
    const VkDeviceSize size = std::max(usual, room + room / 8 + max_uniform_bytes);
    const VkBufferUsageFlags usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                     VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                                     VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    StreamBuffer stream;
    DRAWQ_VK_TRY(make_buffer(stream.buffer, gpu_, allocator_, size, usage, MemoryKind::stream));
    stream_.push_back(std::move(stream));
    return {};
}

Result<VkDescriptorSet> Lane::new_set(const SetLayout& layout) {
    // One with more samplers than `max_textures` counts as two sets, which must lie in the same pool.
    const std::size_t weight = layout.samplers > max_textures ? 2 : 1;
    const std::size_t pool = (sets_used_ + weight - 1) / sets_in_pool;
    if (pool == descriptor_pools_.size()) DRAWQ_VK_TRY(add_descriptor_pool());
    const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                           *descriptor_pools_[pool], 1, &*layout.handle};
    VkDescriptorSet set = VK_NULL_HANDLE;
    DRAWQ_VK_TRY(check(gpu_.AllocateDescriptorSets(gpu_.device, &info, &set), "make a descriptor set"));
    sets_used_ = std::max(sets_used_, pool * sets_in_pool) + weight;
    return set;
}

/// A pool has room for its number of sets whichever layouts they have, so counting sets is enough.
Status Lane::add_descriptor_pool() {
    constexpr std::array<VkDescriptorPoolSize, 5> sizes{{
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, sets_in_pool * max_textures},
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, sets_in_pool * 2},
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, sets_in_pool * max_buffer_ranges},
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, sets_in_pool * max_storage_buffers},
        {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, sets_in_pool * max_images},
    }};
    const VkDescriptorPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .maxSets = sets_in_pool,
                                          .poolSizeCount = count_of(sizes),
                                          .pPoolSizes = sizes.data()};
    Owned<VkDescriptorPool> pool;
    DRAWQ_VK_TRY(gpu_.make(pool, gpu_.CreateDescriptorPool, gpu_.DestroyDescriptorPool, info,
                           "make a descriptor pool"));
    descriptor_pools_.push_back(std::move(pool));
    return {};
}

Result<Lane::FoundSet> Lane::texture_set(const SetLayout& layout, const TextureUnits& units) {
    // No view is destroyed before the lane is reset, so equal handles mean the same texture.
    auto& recent = recent_texture_sets_[hash_of(units)];
    for (const TextureSet& known : recent) {
        if (known.set && known.layout == &layout && std::ranges::equal(known.units, units, same_unit))
            return FoundSet{known.set, false};
    }
    const Result<VkDescriptorSet> set = new_set(layout);
    DRAWQ_VK_TRY(set.status());
    recent = {{{*set, &layout, units}, recent[0]}};
    return FoundSet{*set, true};
}

}  // namespace drawq::vulkan
