#include "vulkan/bindings.hpp"

#include <algorithm>

namespace drawq::vulkan {
namespace {

/// Inputs of one kind at consecutive bindings.
struct Run {
    Input input;
    std::uint32_t set;
    std::uint32_t first_binding;
    std::uint32_t count;
    VkShaderStageFlags stages;
    bool is_plain = false;  ///< Whether the plain layout has it.
};

constexpr VkShaderStageFlags computing_stage = VK_SHADER_STAGE_COMPUTE_BIT;

// Captures store SPIR-V, so these numbers can never change.
constexpr auto binding_runs = std::to_array<Run>({
    {Input::uniforms, pass_set, 0, 2, drawing_stages, true},
    {Input::pass_range, pass_set, 2, max_buffer_ranges, drawing_stages},
    {Input::pass_storage, pass_set, 8, max_storage_buffers, drawing_stages},
    {Input::pass_texture, pass_set, 16, max_pass_textures, drawing_stages},
    {Input::texture_array, texture_set, 0, 1, drawing_stages, true},
    {Input::texture, texture_set, 1, max_textures, drawing_stages},
    {Input::range, buffer_set, 0, max_buffer_ranges, drawing_stages, true},
    {Input::storage, buffer_set, 2, max_storage_buffers, drawing_stages},
    {Input::records, record_set, 0, 1, VK_SHADER_STAGE_VERTEX_BIT, true},
    {Input::storage, 0, 0, max_storage_buffers, computing_stage, true},
    {Input::dispatch_uniforms, 0, dispatch_binding, 1, computing_stage, true},
    {Input::image, 0, 8, max_images, computing_stage},
    {Input::texture, 0, 16, max_pass_textures, computing_stage},
});

VkShaderStageFlags bit_of(Stage stage) {
    constexpr std::array bits{VK_SHADER_STAGE_VERTEX_BIT, VK_SHADER_STAGE_FRAGMENT_BIT,
                              VK_SHADER_STAGE_COMPUTE_BIT};
    return bits[static_cast<std::size_t>(stage)];
}

std::uint32_t descriptors_in(Input input) {
    return input == Input::texture_array ? max_textures : 1;
}

std::vector<SetLayout::Entry> plain_entries(VkShaderStageFlags stages) {
    std::vector<SetLayout::Entry> entries;
    for (const Run& run : binding_runs) {
        if (!run.is_plain || (run.stages & stages) == 0) continue;
        for (std::uint32_t index = 0; index < run.count; ++index)
            entries.push_back({{run.input, index, run.set, run.first_binding + index}, run.stages});
    }
    return entries;
}

/// Gives whether any was missing.
bool add_uses(std::vector<SetLayout::Entry>& entries, std::span<const Use> uses) {
    const std::size_t before = entries.size();
    for (const Use& use : uses) {
        const auto found = std::ranges::find(entries, use.place, &SetLayout::Entry::place);
        (found != entries.end() ? *found : entries.emplace_back(SetLayout::Entry{use.place, 0})).stages |=
            bit_of(use.stage);
    }
    return entries.size() != before;
}

std::uint32_t count_descriptors(std::span<const SetLayout::Entry> entries, VkDescriptorType type,
                                VkShaderStageFlags stages) {
    std::uint32_t count = 0;
    for (const auto& [place, its_stages] : entries) {
        if ((its_stages & stages) != 0 && descriptor_type_of(place.input) == type)
            count += descriptors_in(place.input);
    }
    return count;
}

/// No shader can reach the least that Vulkan allows for the other limits on descriptors.
Status check_stage_limits(std::span<const SetLayout::Entry> entries, const VkPhysicalDeviceLimits& limits,
                          std::uint32_t color_outputs) {
    const auto at_most = [](std::uint32_t count, std::uint32_t most, const char* what) -> Status {
        if (count <= most) return {};
        return {Error::limit_exceeded, "a stage uses " + std::to_string(count) + ' ' + what +
                                           ", past this device's limit of " + std::to_string(most)};
    };
    for (const Stage stage : {Stage::vertex, Stage::fragment}) {
        DRAWQ_VK_TRY(
            at_most(count_descriptors(entries, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, bit_of(stage)),
                    std::min(limits.maxPerStageDescriptorSamplers, limits.maxPerStageDescriptorSampledImages),
                    "samplers (drawq_textures and drawq_sample count as 16)"));
        const std::uint32_t storage =
            count_descriptors(entries, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, bit_of(stage));
        DRAWQ_VK_TRY(at_most(storage, limits.maxPerStageDescriptorStorageBuffers,
                             "storage buffers (records count as one)"));
        if (stage == Stage::fragment) {
            DRAWQ_VK_TRY(at_most(storage + color_outputs, limits.maxFragmentCombinedOutputResources,
                                 "storage buffers and colour outputs"));
        }
    }
    return {};
}

}  // namespace

std::optional<Place> place_at(std::uint32_t set, std::uint32_t binding, Stage stage) {
    for (const Run& run : binding_runs) {
        if ((run.stages & bit_of(stage)) != 0 && run.set == set && binding - run.first_binding < run.count)
            return Place{run.input, binding - run.first_binding, set, binding};
    }
    return std::nullopt;
}

Resource resource_of(Input input) {
    switch (input) {
        case Input::storage:
        case Input::pass_storage:
        case Input::records: return Resource::storage_block;
        case Input::texture_array: return Resource::textures;
        case Input::texture:
        case Input::pass_texture: return Resource::texture;
        case Input::image: return Resource::image;
        default: return Resource::uniform_block;
    }
}

VkDescriptorType descriptor_type_of(Input input) {
    switch (resource_of(input)) {
        case Resource::uniform_block:
            return input == Input::uniforms ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC
                                            : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
        case Resource::storage_block: return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
        case Resource::image: return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
        default: return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    }
}

Result<const Layout*> Layouts::for_draw(std::span<const Use> uses, std::uint32_t color_outputs) {
    Entries entries = plain_entries(drawing_stages);
    if (add_uses(entries, uses)) {
        // The uniform blocks stay whether they are used or not, since every device has room for them.
        entries = plain_entries(drawing_stages);
        std::erase_if(entries, [](const SetLayout::Entry& entry) {
            return resource_of(entry.place.input) != Resource::uniform_block;
        });
        add_uses(entries, uses);
        DRAWQ_VK_TRY(check_stage_limits(entries, gpu_.limits, color_outputs));
    }
    return find_layout(std::move(entries), draw_set_count);
}

/// All that a dispatch can have fits every device.
Result<const Layout*> Layouts::for_dispatch(std::span<const Use> uses) {
    Entries entries = plain_entries(computing_stage);
    add_uses(entries, uses);
    return find_layout(std::move(entries), 1);
}

Result<const Layout*> Layouts::find_layout(Entries entries, std::uint32_t set_count) {
    std::ranges::sort(entries, {}, [](const SetLayout::Entry& entry) { return entry.place.binding; });
    Layout layout;
    std::vector<VkDescriptorSetLayout> handles;
    for (std::uint32_t set = 0; set < set_count; ++set) {
        Entries of_set = entries;
        std::erase_if(of_set, [&](const SetLayout::Entry& entry) { return entry.place.set != set; });
        const Result<const SetLayout*> found = find_set(std::move(of_set));
        DRAWQ_VK_TRY(found.status());
        layout.sets.push_back(*found);
        handles.push_back(*(*found)->handle);
    }
    if (const auto known = std::ranges::find(layouts_, layout.sets, &Layout::sets); known != layouts_.end())
        return &*known;

    // Every layout for draws has the same constants, so those outlast a change of layout.
    const VkPushConstantRange pushed{drawing_stages, 0, sizeof(PushConstants)};
    const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = set_count,
                                          .pSetLayouts = handles.data(),
                                          .pushConstantRangeCount = set_count == draw_set_count ? 1U : 0U,
                                          .pPushConstantRanges = &pushed};
    DRAWQ_VK_TRY(gpu_.make(layout.handle, gpu_.CreatePipelineLayout, gpu_.DestroyPipelineLayout, info,
                           "make a pipeline layout"));
    return &layouts_.emplace_back(std::move(layout));
}

Result<const SetLayout*> Layouts::find_set(Entries entries) {
    if (const auto known = std::ranges::find(sets_, entries, &SetLayout::entries); known != sets_.end())
        return &*known;
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    for (const auto& [place, stages] : entries)
        bindings.push_back(
            {place.binding, descriptor_type_of(place.input), descriptors_in(place.input), stages});
    const VkDescriptorSetLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                               .bindingCount = count_of(bindings),
                                               .pBindings = bindings.data()};
    SetLayout layout{.samplers = count_descriptors(entries, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                                   VK_SHADER_STAGE_ALL)};
    layout.entries = std::move(entries);
    DRAWQ_VK_TRY(gpu_.make(layout.handle, gpu_.CreateDescriptorSetLayout, gpu_.DestroyDescriptorSetLayout,
                           info, "make a descriptor set layout"));
    return &sets_.emplace_back(std::move(layout));
}

}  // namespace drawq::vulkan
