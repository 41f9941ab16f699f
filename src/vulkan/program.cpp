#include "vulkan/program.hpp"

#include <algorithm>
#include <bit>

#include "device/srgb.hpp"
#include "vulkan/fixed_state.hpp"
#include "vulkan/formats.hpp"
#include "vulkan/labels.hpp"

namespace drawq::vulkan {
namespace {

VkPipelineShaderStageCreateInfo stage_info(VkShaderStageFlagBits stage, VkShaderModule code,
                                           const VkSpecializationInfo* constants) {
    return {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, stage, code, "main", constants};
}

std::string name_of(Stage stage) {
    return stage == Stage::vertex     ? "vertex stage"
           : stage == Stage::fragment ? "fragment stage"
                                      : "compute stage";
}

const char* name_of(Resource resource) {
    switch (resource) {
        case Resource::uniform_block: return "one uniform block";
        case Resource::storage_block: return "one storage block";
        case Resource::texture: return "one sampler of floats, for a 2D texture, an array or a cube,";
        case Resource::textures: return "an array of 16 sampler2D";
        case Resource::image: return "one image2D, in one of its formats,";
        case Resource::other: break;
    }
    return "nothing";
}

/// The device checks this by `Format`, but an import or the caller's render pass can have any `VkFormat`.
Status check_blending(const Gpu& gpu, const Blend& blend, const ColorFormats& colors) {
    if (blend == Blend{}) return {};
    for (const VkFormat format : std::span(colors.formats).first(colors.count)) {
        if ((gpu.features_of(format) & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT) == 0) {
            return {Error::missing_feature, "this device cannot blend on VkFormat " + std::to_string(format)};
        }
    }
    return {};
}

}  // namespace

std::size_t Program::HashVariant::operator()(const Variant& variant) const {
    const Pipeline& state = variant.state;
    std::size_t hash = std::hash<float>{}(state.depth.bias);
    const auto mix = [&](auto... fields) { ((hash = hash * 31 + static_cast<std::size_t>(fields)), ...); };
    mix(variant.slots, variant.pass.color_format, variant.pass.depth_format, variant.pass.samples,
        state.topology, state.vertex.stride, state.instance.stride, state.blend.src_color,
        state.blend.dst_color, state.depth.test, state.depth.write, state.stencil.test, state.stencil.pass,
        state.cull, state.front, state.color_mask);
    return hash;
}

Status Program::refuse(const std::string& cause) const {
    return {Error::shader_failed, "shader \"" + name_ + "\": " + cause};
}

/// Vulkan has no log, and drivers use several codes for a shader that they cannot compile.
Status Program::check_compiled(VkResult result) const {
    Status status = check(result, "make a pipeline");
    if (status.ok() || status.error() == Error::out_of_device_memory || result == VK_ERROR_DEVICE_LOST) {
        return status;
    }
    return refuse("the driver refused it with VkResult " + std::to_string(result));
}

Status Program::create(const ShaderSource& source, Layouts& layouts) {
    name_ = source.name;
    const bool is_compute = !source.compute.spirv.empty() || !source.compute.glsl.empty();
    if (is_compute) {
        DRAWQ_VK_TRY(load(compute_, source.compute.spirv, Stage::compute));
    } else {
        DRAWQ_VK_TRY(load(vertex_, source.vertex.spirv, Stage::vertex));
        DRAWQ_VK_TRY(load(fragment_, source.fragment.spirv, Stage::fragment));
        DRAWQ_VK_TRY(check_locations());
    }
    const Result<const Layout*> layout = is_compute
                                             ? layouts.for_dispatch(uses_)
                                             : layouts.for_draw(uses_, count_of(fragment_.declared.outputs));
    if (!layout.ok()) return {layout.status().error(), refuse(layout.status().message()).message()};
    layout_ = *layout;
    return is_compute ? create_compute() : Status();
}

Status Program::load(Module& loaded, std::span<const std::uint32_t> words, Stage stage) {
    Result<StageInterface> declared = reflect(words, stage);
    if (!declared.ok()) return refuse(name_of(stage) + ": " + declared.status().message());
    for (const std::uint32_t capability : declared->capabilities) {
        const Status status =
            gpu_.enabled != nullptr ? check_capability(capability, *gpu_.enabled) : Status();
        if (!status.ok()) return {status.error(), refuse(name_of(stage) + ": " + status.message()).message()};
    }
    for (const StageInterface::Binding& binding : declared->bindings) {
        const std::optional<Place> place = place_at(binding.set, binding.binding, stage);
        const Resource provided = place ? resource_of(place->input) : Resource::other;
        const bool is_first_of_array = provided == Resource::textures &&
                                       binding.resource == Resource::texture &&
                                       binding.sampler == SamplerType{};
        if (!place || (provided != binding.resource && !is_first_of_array)) {
            return refuse(name_of(stage) + ": drawq has " + name_of(provided) + " at set " +
                          std::to_string(binding.set) + ", binding " + std::to_string(binding.binding));
        }
        if (binding.used != 0) uses_.push_back({*place, stage, binding});
    }
    loaded.declared = *std::move(declared);
    const VkShaderModuleCreateInfo info{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
                                        words.size_bytes(), words.data()};
    VkShaderModule handle = VK_NULL_HANDLE;
    DRAWQ_VK_TRY(check_compiled(gpu_.CreateShaderModule(gpu_.device, &info, nullptr, &handle)));
    loaded.handle = {gpu_.device, handle, gpu_.DestroyShaderModule};
    name_object(gpu_, VK_OBJECT_TYPE_SHADER_MODULE, handle, name_);
    return {};
}

/// What GL's linker would check.
Status Program::check_locations() const {
    for (const StageInterface::Location& input : vertex_.declared.inputs) {
        if (input.location < gpu_.limits.maxVertexInputAttributes) continue;
        return refuse("the device has no attribute location " + std::to_string(input.location));
    }
    for (const StageInterface::Location& input : fragment_.declared.inputs) {
        if (std::ranges::none_of(vertex_.declared.outputs, [&](const StageInterface::Location& output) {
                return output.location == input.location && output.scalar == input.scalar;
            })) {
            return refuse("the vertex stage does not write what the fragment stage reads at location " +
                          std::to_string(input.location));
        }
    }
    return {};
}

Status Program::create_compute() {
    const std::array<std::uint32_t, 3>& size = compute_.declared.local_size;
    const VkPhysicalDeviceLimits& limits = gpu_.limits;
    if (!std::ranges::equal(size, limits.maxComputeWorkGroupSize, std::less_equal{}) ||
        std::uint64_t{size[0]} * size[1] * size[2] > limits.maxComputeWorkGroupInvocations) {
        return refuse("its work group is too large for this device, which runs at most " +
                      std::to_string(limits.maxComputeWorkGroupInvocations) + " invocations in one");
    }
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = stage_info(VK_SHADER_STAGE_COMPUTE_BIT, *compute_.handle, nullptr),
        .layout = *layout_->handle};
    VkPipeline handle = VK_NULL_HANDLE;
    DRAWQ_VK_TRY(check_compiled(
        gpu_.CreateComputePipelines(gpu_.device, gpu_.pipeline_cache, 1, &info, nullptr, &handle)));
    compute_pipeline_ = {gpu_.device, handle, gpu_.DestroyPipeline};
    name_object(gpu_, VK_OBJECT_TYPE_PIPELINE, handle, name_);
    return {};
}

std::uint32_t Program::uniform_bytes(std::uint32_t binding) const {
    std::uint32_t bytes = 0;
    for (const Module* stage : {&vertex_, &fragment_, &compute_}) {
        if (const auto* block = stage->declared.find(pass_set, binding))
            bytes = std::max(bytes, block->bytes);
    }
    return bytes;
}

VkPipelineStageFlags Program::sampling_stages() const {
    constexpr std::array<VkPipelineStageFlags, 3> stages{VK_PIPELINE_STAGE_VERTEX_SHADER_BIT,
                                                         VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                                                         VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT};
    VkPipelineStageFlags found = 0;
    for (const Use& use : uses_) {
        if (use.declared.resource == Resource::texture || use.declared.resource == Resource::textures)
            found |= stages[static_cast<std::size_t>(use.stage)];
    }
    return found;
}

std::uint32_t Program::outputs() const {
    std::uint32_t bits = 0;
    for (const StageInterface::Location& output : fragment_.declared.outputs)
        bits |= output.location < max_colors ? 1U << output.location : 0;
    return bits;
}

ShaderNeeds Program::needs() const {
    ShaderNeeds needs{.outputs = outputs()};
    const auto raise = [](std::uint32_t& most, std::uint32_t value) { most = std::max(most, value); };
    for (const auto& [place, stage, declared] : uses_) {
        switch (place.input) {
            case Input::uniforms:
                raise(place.index == 0 ? needs.view_bytes : needs.material_bytes, declared.used);
                break;
            case Input::dispatch_uniforms: raise(needs.dispatch_bytes, declared.used); break;
            case Input::range: raise(needs.range_bytes[place.index], declared.used); break;
            case Input::pass_range: raise(needs.pass_range_bytes[place.index], declared.used); break;
            case Input::storage: raise(needs.storage_buffers, place.index + 1); break;
            case Input::pass_storage: raise(needs.pass_storage_buffers, place.index + 1); break;
            case Input::records: needs.records = true; break;
            case Input::texture_array: raise(needs.textures, declared.used); break;
            case Input::texture: needs.declared_textures[place.index] = declared.sampler; break;
            case Input::pass_texture: needs.pass_textures[place.index] = declared.sampler; break;
            case Input::image: needs.images[place.index] = declared.format; break;
        }
    }
    for (const StageInterface::Location& input : vertex_.declared.inputs) {
        const std::uint32_t bit = input.is_used ? 1U << std::min(input.location, 31U) : 0;
        needs.attributes |= bit;
        if (input.scalar == Scalar::real) needs.float_attributes |= bit;
        if (input.scalar == Scalar::unsigned_integer) needs.unsigned_attributes |= bit;
    }
    return needs;
}

Result<VkPipeline> Program::pipeline(Variant variant) {
    variant.pass.secondary = false;
    const std::scoped_lock lock(mutex_);
    if (const auto found = variants_.find(variant); found != variants_.end()) return *found->second;
    Owned<VkPipeline> made;
    DRAWQ_VK_TRY(create_variant(made, variant));
    return *variants_.emplace(variant, std::move(made)).first->second;
}

/// The device checks this for its own targets, but cannot see the caller's render pass.
Status Program::check_outputs(const Variant& variant) const {
    const std::uint32_t unwritten = ((1U << ColorFormats(variant.pass).count) - 1) & ~outputs() & ~1U;
    if (unwritten == 0 || variant.state.color_mask == 0) return {};
    return {Error::invalid_argument, "shader \"" + name_ + "\" has no output for colour attachment " +
                                         std::to_string(std::countr_zero(unwritten))};
}

Status Program::create_variant(Owned<VkPipeline>& made, const Variant& variant) const {
    DRAWQ_VK_TRY(check_outputs(variant));
    const VertexInput fetched = vertex_input(variant.state, vertex_.declared.inputs);
    const NativePass& pass = variant.pass;
    const ColorFormats colors(pass);
    DRAWQ_VK_TRY(check_blending(gpu_, variant.state.blend, colors));

    // The prelude's specialisation constants.
    const detail::Decoding decoding =
        undoes_srgb(pass) ? detail::decoding_for(variant.state.blend) : detail::Decoding::none;
    const std::array values{variant.slots, static_cast<std::uint32_t>(decoding),
                            variant.samples_srgb ? VK_TRUE : VK_FALSE};
    constexpr std::array<VkSpecializationMapEntry, 3> entries{{{0, 0, 4}, {1, 4, 4}, {2, 8, 4}}};
    const VkSpecializationInfo constants{count_of(entries), entries.data(), sizeof values, values.data()};
    const std::array stages{stage_info(VK_SHADER_STAGE_VERTEX_BIT, *vertex_.handle, &constants),
                            stage_info(VK_SHADER_STAGE_FRAGMENT_BIT, *fragment_.handle, &constants)};
    const VkPipelineVertexInputStateCreateInfo input{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = count_of(fetched.bindings),
        .pVertexBindingDescriptions = fetched.bindings.data(),
        .vertexAttributeDescriptionCount = count_of(fetched.attributes),
        .pVertexAttributeDescriptions = fetched.attributes.data()};
    const auto assembly = assembly_state(variant.state);
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    const auto raster = raster_state(variant.state);
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = pass.samples};
    const auto depth_stencil = depth_stencil_state(variant.state, pass);
    // They are all alike, so `independentBlend` is not needed.
    std::array<VkPipelineColorBlendAttachmentState, max_colors> color_blends{};
    color_blends.fill(blend_state(variant.state));
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = colors.count,
        .pAttachments = color_blends.data()};
    const std::array set_by_commands{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                     VK_DYNAMIC_STATE_STENCIL_REFERENCE};
    const VkPipelineDynamicStateCreateInfo dynamic{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = count_of(set_by_commands),
        .pDynamicStates = set_by_commands.data()};
    const VkPipelineRenderingCreateInfo formats{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                .colorAttachmentCount = colors.count,
                                                .pColorAttachmentFormats = colors.formats.data(),
                                                .depthAttachmentFormat = pass.depth_format,
                                                .stencilAttachmentFormat = pass.stencil_format};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = pass.render_pass ? nullptr : &formats,
                                            .stageCount = count_of(stages),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pDepthStencilState = &depth_stencil,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = *layout_->handle,
                                            .renderPass = pass.render_pass,
                                            .subpass = pass.subpass};
    VkPipeline handle = VK_NULL_HANDLE;
    DRAWQ_VK_TRY(check_compiled(
        gpu_.CreateGraphicsPipelines(gpu_.device, gpu_.pipeline_cache, 1, &info, nullptr, &handle)));
    made = {gpu_.device, handle, gpu_.DestroyPipeline};
    name_object(gpu_, VK_OBJECT_TYPE_PIPELINE, handle, name_);
    return {};
}

}  // namespace drawq::vulkan
