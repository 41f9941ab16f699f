#include "vulkan/descriptors.hpp"

#include <algorithm>

namespace drawq::vulkan {

Status describe_texture(VkDescriptorImageInfo& described, Store& store, const TextureBinding& binding) {
    const GpuImage& image = store.images[binding.texture];
    if (!*image.sampled_view)
        return {Error::invalid_argument,
                "a shader samples an image whose usage or layout does not allow that"};
    described.imageView = *image.sampled_view;
    described.imageLayout = image.layout;
    return store.samplers.find(described.sampler, binding.sampler, image.filters);
}

Status check_usage(const GpuBuffer& buffer, VkBufferUsageFlags usage) {
    if ((buffer.usage & usage) != 0) return {};
    return {Error::invalid_argument, "an imported buffer is used in a way that its usage does not allow"};
}

void SetWriter::update(const Place& place, VkWriteDescriptorSet contents) const {
    contents.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET;
    contents.dstSet = set_;
    contents.dstBinding = place.binding;
    contents.descriptorType = descriptor_type_of(place.input);
    store_.gpu.UpdateDescriptorSets(store_.gpu.device, 1, &contents, 0, nullptr);
}

void SetWriter::write(const Place& place, const VkDescriptorBufferInfo& buffer) const {
    update(place, {.descriptorCount = 1, .pBufferInfo = &buffer});
}

void SetWriter::write(const Place& place, std::span<const VkDescriptorImageInfo> images) const {
    update(place, {.descriptorCount = count_of(images), .pImageInfo = images.data()});
}

Status SetWriter::write_range(const Place& place, BufferRange range) const {
    if (range.buffer == Buffer::none || range.size == 0) range = {Buffer::none, 0, max_uniform_bytes};
    const GpuBuffer& buffer = store_.buffers[range.buffer];
    DRAWQ_VK_TRY(check_usage(buffer, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT));
    // The offset is a multiple of 256, the most that a device may ask.
    write(place,
          {buffer.buffer, range.offset, std::min(range.size, store_.gpu.limits.maxUniformBufferRange)});
    return {};
}

Status SetWriter::write_storage(const Place& place, Buffer buffer) const {
    const GpuBuffer& whole = store_.buffers[buffer];
    DRAWQ_VK_TRY(check_usage(whole, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT));
    if (const std::uint32_t most = store_.gpu.limits.maxStorageBufferRange; whole.size > most)
        return {Error::limit_exceeded, "a storage buffer has at most " + std::to_string(most) + " bytes"};
    write(place, {whole.buffer, 0, whole.size});
    return {};
}

Status SetWriter::write_texture(const Place& place, const TextureBinding& binding) const {
    // Only a material's units have a bit in `drawq_srgb_units`.
    if (store_.images[binding.texture].undoes_srgb) {
        return {Error::invalid_argument,
                "a view or a dispatch can sample an imported sRGB image only if its Format is an _srgb one"};
    }
    VkDescriptorImageInfo described{};
    DRAWQ_VK_TRY(describe_texture(described, store_, binding));
    write(place, std::span(&described, 1));
    return {};
}

}  // namespace drawq::vulkan
