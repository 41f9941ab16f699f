// The layouts that all shaders share, as cmake/shader_prelude.glsl declares them, and the samplers.
//
// Their sizes are within what every Vulkan device has: 4 sets, 16 samplers, 12 uniform and 4 storage
// buffers a stage, 8 dynamic uniform buffers, 16 KiB a uniform block and 128 bytes of push constants.
#pragma once

#include <array>
#include <optional>

#include "vulkan/gpu.hpp"
#include "vulkan/spirv.hpp"

namespace drawq::vulkan {

inline constexpr std::uint32_t uniform_set = 0;  ///< The view, then the material.
inline constexpr std::uint32_t texture_set = 1;
inline constexpr std::uint32_t range_set = 2;
inline constexpr std::uint32_t record_set = 3;
/// In a compute shader's one set, after the storage buffers.
inline constexpr std::uint32_t dispatch_binding = max_storage_buffers;

inline constexpr VkShaderStageFlags drawing_stages =
    VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

/// As the prelude declares them.
struct PushConstants {
    std::array<float, 4> batch_color{};
    std::int32_t first_word = 0;
    std::uint32_t srgb_units = 0;
    bool operator==(const PushConstants&) const = default;
};

/// What drawq binds there, if anything.
std::optional<Resource> provided_at(std::uint32_t set, std::uint32_t binding, Stage stage);

class Bindings {
public:
    Status create(const Gpu& gpu);

    [[nodiscard]] VkDescriptorSetLayout draw_set(std::uint32_t set) const { return *draw_sets_[set]; }
    [[nodiscard]] VkDescriptorSetLayout compute_set() const { return *compute_set_; }
    [[nodiscard]] VkPipelineLayout draw_layout() const { return *draw_layout_; }
    [[nodiscard]] VkPipelineLayout compute_layout() const { return *compute_layout_; }
    /// It samples the nearest texel unless the image `filters`.
    [[nodiscard]] VkSampler sampler(Sampler wanted, bool filters) const;

private:
    Status create_layouts(const Gpu& gpu);

    std::array<Owned<VkDescriptorSetLayout>, 4> draw_sets_;
    Owned<VkDescriptorSetLayout> compute_set_;
    Owned<VkPipelineLayout> draw_layout_;
    Owned<VkPipelineLayout> compute_layout_;
    // Every combination, so that recording threads need no lock. A device allows at least 4,000.
    std::array<Owned<VkSampler>, 2 * 2 * 3 * 3 * 3> samplers_;
};

/// Points one binding of a set at part of a buffer.
void describe_buffer(const Gpu& gpu, VkDescriptorSet set, std::uint32_t binding, VkDescriptorType type,
                     const VkDescriptorBufferInfo& buffer);

}  // namespace drawq::vulkan
