#include "device/shader_needs.hpp"

#include <bit>
#include <string>

namespace drawq::detail {
namespace {

Status reads_too_much(std::size_t needed, const std::string& what, const char* giver, std::size_t given) {
    return {Error::invalid_argument, "reads " + std::to_string(needed) + ' ' + what + ", but its " + giver +
                                         " has " + std::to_string(given)};
}

Status check_buffer_needs(const std::array<std::uint32_t, max_buffer_ranges>& range_bytes,
                          std::span<const BufferRange> ranges, std::uint32_t storage_count,
                          std::span<const Buffer> storage, const char* giver) {
    for (std::size_t index = 0; index < max_buffer_ranges; ++index) {
        const std::uint32_t given = index < ranges.size() ? ranges[index].size : 0;
        if (range_bytes[index] <= given) continue;
        return reads_too_much(range_bytes[index], "bytes of buffer range " + std::to_string(index), giver,
                              given);
    }
    if (storage_count <= storage.size()) return {};
    return {Error::invalid_argument, "uses storage buffer " + std::to_string(storage_count - 1) +
                                         ", which its " + giver + " does not have"};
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
    if (needs.view_bytes > view.uniforms.size())
        return reads_too_much(needs.view_bytes, "bytes of uniforms", "view", view.uniforms.size());
    return check_buffer_needs(needs.pass_range_bytes, view.buffers, needs.pass_storage_buffers, view.storage,
                              "view");
}

Status check_needs(const ShaderNeeds& needs, const Material& material) {
    if (needs.material_bytes > material.uniforms.size())
        return reads_too_much(needs.material_bytes, "bytes of uniforms", "material",
                              material.uniforms.size());
    if (needs.textures > material.textures.size()) {
        return reads_too_much(needs.textures, needs.textures == 1 ? "texture" : "textures", "material",
                              material.textures.size());
    }
    return check_buffer_needs(needs.range_bytes, material.buffers, needs.storage_buffers, material.storage,
                              "material");
}

Status check_needs(const ShaderNeeds& needs, const Dispatch& dispatch) {
    if (needs.dispatch_bytes > dispatch.uniforms.size())
        return reads_too_much(needs.dispatch_bytes, "bytes of uniforms", "dispatch",
                              dispatch.uniforms.size());
    return check_buffer_needs({}, {}, needs.storage_buffers, dispatch.storage, "dispatch");
}

Status name_shader(const Status& failure, std::string_view shader_name) {
    const std::string subject =
        shader_name.empty() ? "a shader " : "shader \"" + std::string(shader_name) + "\" ";
    return {failure.error(), subject + failure.message()};
}

}  // namespace drawq::detail
