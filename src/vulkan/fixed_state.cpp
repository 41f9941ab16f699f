#include "vulkan/fixed_state.hpp"

#include <algorithm>
#include <cstddef>

namespace drawq::vulkan {
namespace {

// Each table is in the order of drawq's enumeration.
constexpr std::array blend_factors{VK_BLEND_FACTOR_ZERO,
                                   VK_BLEND_FACTOR_ONE,
                                   VK_BLEND_FACTOR_SRC_COLOR,
                                   VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR,
                                   VK_BLEND_FACTOR_DST_COLOR,
                                   VK_BLEND_FACTOR_ONE_MINUS_DST_COLOR,
                                   VK_BLEND_FACTOR_SRC_ALPHA,
                                   VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                   VK_BLEND_FACTOR_DST_ALPHA,
                                   VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA,
                                   VK_BLEND_FACTOR_SRC_ALPHA_SATURATE};
constexpr std::array blend_ops{VK_BLEND_OP_ADD, VK_BLEND_OP_SUBTRACT, VK_BLEND_OP_REVERSE_SUBTRACT,
                               VK_BLEND_OP_MIN, VK_BLEND_OP_MAX};
constexpr std::array compare_ops{VK_COMPARE_OP_NEVER,
                                 VK_COMPARE_OP_LESS,
                                 VK_COMPARE_OP_EQUAL,
                                 VK_COMPARE_OP_LESS_OR_EQUAL,
                                 VK_COMPARE_OP_GREATER,
                                 VK_COMPARE_OP_NOT_EQUAL,
                                 VK_COMPARE_OP_GREATER_OR_EQUAL,
                                 VK_COMPARE_OP_ALWAYS};
constexpr std::array stencil_ops{VK_STENCIL_OP_KEEP,
                                 VK_STENCIL_OP_ZERO,
                                 VK_STENCIL_OP_REPLACE,
                                 VK_STENCIL_OP_INCREMENT_AND_CLAMP,
                                 VK_STENCIL_OP_DECREMENT_AND_CLAMP,
                                 VK_STENCIL_OP_INVERT};
constexpr std::array topologies{VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
                                VK_PRIMITIVE_TOPOLOGY_LINE_LIST, VK_PRIMITIVE_TOPOLOGY_LINE_STRIP,
                                VK_PRIMITIVE_TOPOLOGY_POINT_LIST};
constexpr std::array<VkCullModeFlags, 3> cull_modes{VK_CULL_MODE_NONE, VK_CULL_MODE_BACK_BIT,
                                                    VK_CULL_MODE_FRONT_BIT};
// Vulkan, too, judges winding as it is seen with row 0 at the top.
constexpr std::array front_faces{VK_FRONT_FACE_COUNTER_CLOCKWISE, VK_FRONT_FACE_CLOCKWISE};
// Every device must read all of these from vertex buffers.
constexpr std::array attribute_formats{
    VK_FORMAT_UNDEFINED,        VK_FORMAT_R32_SFLOAT,          VK_FORMAT_R32G32_SFLOAT,
    VK_FORMAT_R32G32B32_SFLOAT, VK_FORMAT_R32G32B32A32_SFLOAT, VK_FORMAT_R8G8B8A8_UNORM,
    VK_FORMAT_R16G16_UNORM,     VK_FORMAT_R16G16B16A16_UNORM,  VK_FORMAT_R8G8B8A8_UINT,
    VK_FORMAT_R16G16_UINT,      VK_FORMAT_R16G16B16A16_UINT,   VK_FORMAT_R32_UINT};

template <class Table, class Enum>
constexpr auto look_up(const Table& table, Enum value) {
    return table[static_cast<std::size_t>(value)];
}

const Attribute* attribute_at(const VertexFormat& format, std::uint32_t location) {
    const auto found = std::ranges::find_if(format.attributes, [&](const Attribute& attribute) {
        return attribute.type != AttributeType::none && attribute.location == location;
    });
    return found != format.attributes.end() ? &*found : nullptr;
}

VkVertexInputAttributeDescription default_attribute(const StageInterface::Location& input) {
    if (input.scalar == Scalar::real) {
        return {input.location, default_binding, VK_FORMAT_R32G32B32A32_SFLOAT,
                offsetof(DefaultAttributes, real)};
    }
    const bool is_signed = input.scalar == Scalar::signed_integer;
    return {input.location, default_binding,
            is_signed ? VK_FORMAT_R32G32B32A32_SINT : VK_FORMAT_R32G32B32A32_UINT,
            offsetof(DefaultAttributes, integer)};
}

}  // namespace

VkCompareOp to_native(Compare compare) {
    return look_up(compare_ops, compare);
}

VkRect2D to_native(const Rect& rect) {
    return {{rect.x, rect.y},
            {static_cast<std::uint32_t>(rect.width), static_cast<std::uint32_t>(rect.height)}};
}

ColorFormats::ColorFormats(const NativePass& pass) : formats{pass.color_format} {
    std::ranges::copy(pass.more_color_formats, formats.begin() + 1);
    while (count < max_colors && formats[count] != VK_FORMAT_UNDEFINED) ++count;
}

VertexInput vertex_input(const Pipeline& pipeline, std::span<const StageInterface::Location> inputs) {
    const bool quads = pipeline.feed == Feed::quads;
    VertexInput result;
    result.bindings = {{geometry_binding, pipeline.vertex.stride, VK_VERTEX_INPUT_RATE_VERTEX},
                       {data_binding, quads ? pipeline.vertex.stride : pipeline.instance.stride,
                        quads ? VK_VERTEX_INPUT_RATE_VERTEX : VK_VERTEX_INPUT_RATE_INSTANCE},
                       {default_binding, 0, VK_VERTEX_INPUT_RATE_VERTEX}};
    for (const StageInterface::Location& input : inputs) {
        const Attribute* attribute = attribute_at(pipeline.vertex, input.location);
        const std::uint32_t binding = attribute && !quads ? geometry_binding : data_binding;
        if (!attribute && !quads) attribute = attribute_at(pipeline.instance, input.location);
        if (!attribute || !input.is_used) {
            result.attributes.push_back(default_attribute(input));
            continue;
        }
        result.attributes.push_back(
            {input.location, binding, look_up(attribute_formats, attribute->type), attribute->offset});
    }
    std::erase_if(result.bindings, [&](const VkVertexInputBindingDescription& binding) {
        return std::ranges::count(result.attributes, binding.binding,
                                  &VkVertexInputAttributeDescription::binding) == 0;
    });
    return result;
}

VkPipelineInputAssemblyStateCreateInfo assembly_state(const Pipeline& pipeline) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
            .topology =
                look_up(topologies, pipeline.feed == Feed::quads ? Topology::triangles : pipeline.topology)};
}

VkPipelineRasterizationStateCreateInfo raster_state(const Pipeline& pipeline) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
            .polygonMode = VK_POLYGON_MODE_FILL,
            .cullMode = look_up(cull_modes, pipeline.cull),
            .frontFace = look_up(front_faces, pipeline.front),
            .depthBiasEnable = pipeline.depth.bias != 0 || pipeline.depth.slope_bias != 0,
            .depthBiasConstantFactor = pipeline.depth.bias,
            .depthBiasSlopeFactor = pipeline.depth.slope_bias,
            .lineWidth = 1};
}

VkPipelineDepthStencilStateCreateInfo depth_stencil_state(const Pipeline& pipeline, const NativePass& pass) {
    const Depth& depth = pipeline.depth;
    const Stencil& stencil = pipeline.stencil;
    const VkStencilOpState faces{.failOp = look_up(stencil_ops, stencil.fail),
                                 .passOp = look_up(stencil_ops, stencil.pass),
                                 .depthFailOp = look_up(stencil_ops, stencil.depth_fail),
                                 .compareOp = look_up(compare_ops, stencil.test),
                                 .compareMask = stencil.read_mask,
                                 .writeMask = stencil.write_mask};
    const bool has_depth = pass.depth_format != VK_FORMAT_UNDEFINED;
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
            // With the test off, nothing is written either.
            .depthTestEnable = has_depth && (depth.test != Compare::always || depth.write),
            .depthWriteEnable = has_depth && depth.write,
            .depthCompareOp = look_up(compare_ops, depth.test),
            .stencilTestEnable = pass.stencil_format != VK_FORMAT_UNDEFINED && stencil != Stencil{},
            .front = faces,
            .back = faces};
}

VkPipelineColorBlendAttachmentState blend_state(const Pipeline& pipeline) {
    const Blend& blend = pipeline.blend;
    return {.blendEnable = blend != Blend{},
            .srcColorBlendFactor = look_up(blend_factors, blend.src_color),
            .dstColorBlendFactor = look_up(blend_factors, blend.dst_color),
            .colorBlendOp = look_up(blend_ops, blend.color_op),
            .srcAlphaBlendFactor = look_up(blend_factors, blend.src_alpha),
            .dstAlphaBlendFactor = look_up(blend_factors, blend.dst_alpha),
            .alphaBlendOp = look_up(blend_ops, blend.alpha_op),
            .colorWriteMask = pipeline.color_mask & 0xFU};
}

}  // namespace drawq::vulkan
