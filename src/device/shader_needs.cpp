#include "device/shader_needs.hpp"

#include <bit>
#include <string>

namespace drawq::detail {
namespace {

Status reads_too_much(std::size_t needed, const std::string& what, const char* giver, std::size_t given) {
    return {Error::invalid_argument, "reads " + std::to_string(needed) + ' ' + what + ", but its " + giver +
                                         " has " + std::to_string(given)};
}

}  // namespace

Status check_needs(const ShaderNeeds& needs, const Pipeline& pipeline) {
    if (needs.records && pipeline.feed != Feed::records) {
        return {Error::invalid_argument, "reads records, but its pipeline's feed is not Feed::records"};
    }
    std::uint32_t missing = needs.attributes;
    for (const VertexFormat* format : {&pipeline.vertex, &pipeline.instance}) {
        for (const Attribute& attribute : format->attributes) {
            const std::uint32_t bit = attribute.type == AttributeType::none ? 0 : 1U << attribute.location;
            const bool is_unsigned = attribute.type >= AttributeType::uint8x4;
            if ((missing & bit & ~(is_unsigned ? needs.unsigned_attributes : needs.float_attributes)) != 0) {
                return {Error::shader_failed,
                        "reads another type at location " + std::to_string(attribute.location) +
                            " than its pipeline's " + (is_unsigned ? "unsigned integers" : "floats")};
            }
            missing &= ~bit;
        }
    }
    if (missing == 0) return {};
    return {Error::invalid_argument, "reads an attribute at location " +
                                         std::to_string(std::countr_zero(missing)) +
                                         ", but its pipeline has none"};
}

Status check_needs(const ShaderNeeds& needs, const View& view) {
    if (needs.view_bytes <= view.uniforms.size()) return {};
    return reads_too_much(needs.view_bytes, "bytes of uniforms", "view", view.uniforms.size());
}

Status check_needs(const ShaderNeeds& needs, const Material& material) {
    if (needs.material_bytes > material.uniforms.size())
        return reads_too_much(needs.material_bytes, "bytes of uniforms", "material",
                              material.uniforms.size());
    if (needs.textures > material.textures.size()) {
        return reads_too_much(needs.textures, needs.textures == 1 ? "texture" : "textures", "material",
                              material.textures.size());
    }
    for (std::size_t index = 0; index < max_buffer_ranges; ++index) {
        const std::uint32_t given = index < material.buffers.size() ? material.buffers[index].size : 0;
        if (needs.range_bytes[index] <= given) continue;
        return reads_too_much(needs.range_bytes[index], "bytes of buffer range " + std::to_string(index),
                              "material", given);
    }
    return {};
}

Status check_needs(const ShaderNeeds& needs, const Dispatch& dispatch) {
    if (needs.storage_buffers > dispatch.storage.size()) {
        return {Error::invalid_argument, "uses storage buffer " + std::to_string(needs.storage_buffers - 1) +
                                             ", which its dispatch does not have"};
    }
    if (needs.dispatch_bytes <= dispatch.uniforms.size()) return {};
    return reads_too_much(needs.dispatch_bytes, "bytes of uniforms", "dispatch", dispatch.uniforms.size());
}

Status name_shader(const Status& failure, std::string_view shader_name) {
    const std::string subject =
        shader_name.empty() ? "a shader " : "shader \"" + std::string(shader_name) + "\" ";
    return {failure.error(), subject + failure.message()};
}

}  // namespace drawq::detail
