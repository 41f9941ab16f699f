// Keeps the descriptor sets of one command buffer's draws written and bound.
#pragma once

#include "vulkan/descriptors.hpp"
#include "vulkan/lane.hpp"

namespace drawq::vulkan {

/// It is told of each input as that changes, and writes a set only before the next call, when all of the
/// set's parts are known.
class SetBinder {
public:
    SetBinder(Store& store, const View& view, Lane& lane, VkCommandBuffer commands)
        : store_(store), view_(view), lane_(lane), commands_(commands) {}

    /// Gives every input its default, whatever was recorded before. It comes first.
    Status start();
    /// `uniform_bytes` is how much the pipeline may read of the view's block and of the material's.
    void set_layout(const Layout& layout, const std::array<std::uint32_t, 2>& uniform_bytes);
    Status set_texture(std::uint32_t unit, const TextureBinding& texture);
    void set_material(const Material& material);
    void set_records(const VkDescriptorBufferInfo& records);

    [[nodiscard]] VkPipelineLayout layout() const { return *layout_->handle; }
    [[nodiscard]] bool has_changes() const { return unbound_ != 0; }
    Status bind_changes();

private:
    /// The view's or the material's. An array that reaches past the bytes given reads zeros there, as on GL.
    struct UniformBlock {
        std::span<const std::byte> bytes;
        std::size_t needed = 0;  // By the bound pipeline.
        std::size_t staged = 0;
        Slice slice;
    };
    struct MaterialBuffers {
        std::array<BufferRange, max_buffer_ranges> ranges{};
        std::array<Buffer, max_storage_buffers> storage{};
        bool operator==(const MaterialBuffers&) const = default;
    };

    void rebind(std::uint32_t set) { unbound_ |= 1U << set; }
    void rewrite(std::uint32_t set) {
        sets_[set] = VK_NULL_HANDLE;
        rebind(set);
    }
    Status stage_uniforms();
    Status make_set(std::uint32_t set);
    Status write(const SetWriter& writer, const Place& place) const;
    void write_texture_array(const SetWriter& writer, const Place& place) const;

    Store& store_;
    const View& view_;
    Lane& lane_;
    VkCommandBuffer commands_;
    const Layout* layout_ = nullptr;
    std::array<VkDescriptorSet, draw_set_count> sets_{};  // Null for one that must be written anew.
    std::uint32_t unbound_ = 0;                           // A bit for each set.

    std::array<UniformBlock, 2> blocks_{};
    TextureUnits units_{};
    std::uint32_t unplain_units_ = 0;  // A bit for each that a `sampler2D` cannot read.
    VkDescriptorImageInfo default_unit_{};
    MaterialBuffers buffers_;
    VkDescriptorBufferInfo records_{};
};

}  // namespace drawq::vulkan
