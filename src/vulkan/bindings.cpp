#include "vulkan/bindings.hpp"

#include <vector>

namespace drawq::vulkan {
namespace {

Status make_set_layout(Owned<VkDescriptorSetLayout>& layout, const Gpu& gpu, VkShaderStageFlags stages,
                       std::initializer_list<VkDescriptorType> types, std::uint32_t array_size = 1) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    for (const VkDescriptorType type : types)
        bindings.push_back({count_of(bindings), type, array_size, stages});
    const VkDescriptorSetLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                               .bindingCount = count_of(bindings),
                                               .pBindings = bindings.data()};
    return gpu.make(layout, gpu.CreateDescriptorSetLayout, gpu.DestroyDescriptorSetLayout, info,
                    "make a descriptor set layout");
}

Status make_pipeline_layout(Owned<VkPipelineLayout>& layout, const Gpu& gpu,
                            std::span<const VkDescriptorSetLayout> sets,
                            std::span<const VkPushConstantRange> pushed) {
    const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = count_of(sets),
                                          .pSetLayouts = sets.data(),
                                          .pushConstantRangeCount = count_of(pushed),
                                          .pPushConstantRanges = pushed.data()};
    return gpu.make(layout, gpu.CreatePipelineLayout, gpu.DestroyPipelineLayout, info,
                    "make a pipeline layout");
}

/// The fields are digits of the index, the first the lowest.
std::size_t sampler_index(const Sampler& sampler) {
    const auto digit = [](auto field) { return static_cast<std::size_t>(field); };
    return digit(sampler.magnify) + 2 * digit(sampler.minify) + 4 * digit(sampler.mip) +
           12 * digit(sampler.wrap_u) + 36 * digit(sampler.wrap_v);
}

VkSamplerCreateInfo sampler_info(std::size_t index) {
    constexpr std::array filters{VK_FILTER_NEAREST, VK_FILTER_LINEAR};
    constexpr std::array wraps{VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, VK_SAMPLER_ADDRESS_MODE_REPEAT,
                               VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    const auto mip = static_cast<MipFilter>(index / 4 % 3);
    return {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
            .magFilter = filters[index % 2],
            .minFilter = filters[index / 2 % 2],
            .mipmapMode =
                mip == MipFilter::linear ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
            .addressModeU = wraps[index / 12 % 3],
            .addressModeV = wraps[index / 36],
            // A quarter rounds to level 0 but, unlike 0, still tells minifying from magnifying.
            .maxLod = mip == MipFilter::none ? 0.25F : VK_LOD_CLAMP_NONE};
}

}  // namespace

std::optional<Resource> provided_at(std::uint32_t set, std::uint32_t binding, Stage stage) {
    if (stage == Stage::compute) {
        if (set != 0 || binding > dispatch_binding) return std::nullopt;
        return binding == dispatch_binding ? Resource::uniform_block : Resource::storage_block;
    }
    if ((set == uniform_set || set == range_set) && binding < 2) return Resource::uniform_block;
    if (set == texture_set && binding == 0) return Resource::textures;
    if (set == record_set && binding == 0 && stage == Stage::vertex) return Resource::storage_block;
    return std::nullopt;
}

Status Bindings::create(const Gpu& gpu) {
    for (std::size_t index = 0; index < samplers_.size(); ++index) {
        DRAWQ_VK_TRY(gpu.make(samplers_[index], gpu.CreateSampler, gpu.DestroySampler, sampler_info(index),
                              "make a sampler"));
    }
    return create_layouts(gpu);
}

Status Bindings::create_layouts(const Gpu& gpu) {
    constexpr VkDescriptorType dynamic = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
    constexpr VkDescriptorType uniform = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    constexpr VkDescriptorType storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    DRAWQ_VK_TRY(make_set_layout(draw_sets_[uniform_set], gpu, drawing_stages, {dynamic, dynamic}));
    DRAWQ_VK_TRY(make_set_layout(draw_sets_[texture_set], gpu, drawing_stages,
                                 {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER}, max_textures));
    DRAWQ_VK_TRY(make_set_layout(draw_sets_[range_set], gpu, drawing_stages, {uniform, uniform}));
    DRAWQ_VK_TRY(make_set_layout(draw_sets_[record_set], gpu, VK_SHADER_STAGE_VERTEX_BIT, {storage}));
    DRAWQ_VK_TRY(make_set_layout(compute_set_, gpu, VK_SHADER_STAGE_COMPUTE_BIT,
                                 {storage, storage, storage, storage, uniform}));

    constexpr std::array<VkPushConstantRange, 1> pushed{{{drawing_stages, 0, sizeof(PushConstants)}}};
    DRAWQ_VK_TRY(make_pipeline_layout(
        draw_layout_, gpu, std::array{draw_set(0), draw_set(1), draw_set(2), draw_set(3)}, pushed));
    return make_pipeline_layout(compute_layout_, gpu, std::array{compute_set()}, {});
}

VkSampler Bindings::sampler(Sampler wanted, bool filters) const {
    if (!filters) wanted = {.wrap_u = wanted.wrap_u, .wrap_v = wanted.wrap_v};
    return *samplers_[sampler_index(wanted)];
}

void describe_buffer(const Gpu& gpu, VkDescriptorSet set, std::uint32_t binding, VkDescriptorType type,
                     const VkDescriptorBufferInfo& buffer) {
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set,
                                     .dstBinding = binding,
                                     .descriptorCount = 1,
                                     .descriptorType = type,
                                     .pBufferInfo = &buffer};
    gpu.UpdateDescriptorSets(gpu.device, 1, &write, 0, nullptr);
}

}  // namespace drawq::vulkan
