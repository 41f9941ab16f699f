// Writes the bindings of descriptor sets, for draws and dispatches alike.
#pragma once

#include "vulkan/store.hpp"

namespace drawq::vulkan {

/// Fails for an import whose usage or layout does not allow sampling.
Status describe_texture(VkDescriptorImageInfo& described, Store& store, const TextureBinding& binding);
/// Fails for an import that lacks the usage.
Status check_usage(const GpuBuffer& buffer, VkBufferUsageFlags usage);

/// For a set that is not yet bound.
class SetWriter {
public:
    SetWriter(Store& store, VkDescriptorSet set) : store_(store), set_(set) {}

    void write(const Place& place, const VkDescriptorBufferInfo& buffer) const;
    void write(const Place& place, std::span<const VkDescriptorImageInfo> images) const;
    /// An empty range reads as zeros.
    Status write_range(const Place& place, BufferRange range) const;
    Status write_storage(const Place& place, Buffer buffer) const;
    /// For a view's or a dispatch's texture.
    Status write_texture(const Place& place, const TextureBinding& binding) const;

private:
    void update(const Place& place, VkWriteDescriptorSet contents) const;

    Store& store_;
    VkDescriptorSet set_;
};

}  // namespace drawq::vulkan
