// A Pipeline's fixed state, in Vulkan's terms.
#pragma once

#include <vector>

#include "vulkan/gpu.hpp"
#include "vulkan/spirv.hpp"

namespace drawq::vulkan {

// Vertex buffer bindings.
inline constexpr std::uint32_t geometry_binding = 0;
inline constexpr std::uint32_t data_binding = 1;     ///< Instances or quads.
inline constexpr std::uint32_t default_binding = 2;  ///< One `DefaultAttributes`.

/// Vulkan wants an attribute for each input that a shader declares. These stand in for those that it never
/// reads.
struct DefaultAttributes {
    std::array<float, 4> real{0, 0, 0, 1};
    std::array<std::uint32_t, 4> integer{0, 0, 0, 1};
};

struct VertexInput {
    std::vector<VkVertexInputBindingDescription> bindings;
    std::vector<VkVertexInputAttributeDescription> attributes;
};

VkCompareOp to_native(Compare compare);
VkRect2D to_native(const Rect& rect);
/// The formats of a pass's colour attachments. The first `count` are there.
struct ColorFormats {
    explicit ColorFormats(const NativePass& pass);

    std::array<VkFormat, max_colors> formats;
    std::uint32_t count = 0;
};

/// Exactly one attribute for each of the shader's inputs. The device has checked those that it reads.
VertexInput vertex_input(const Pipeline& pipeline, std::span<const StageInterface::Location> inputs);
VkPipelineInputAssemblyStateCreateInfo assembly_state(const Pipeline& pipeline);
VkPipelineRasterizationStateCreateInfo raster_state(const Pipeline& pipeline);
VkPipelineDepthStencilStateCreateInfo depth_stencil_state(const Pipeline& pipeline, const NativePass& pass);
VkPipelineColorBlendAttachmentState blend_state(const Pipeline& pipeline);

}  // namespace drawq::vulkan
