#include "state/checks.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace drawq::detail {
namespace {

Status invalid_state(std::string message) {
    return {Error::invalid_argument, std::move(message)};
}

std::uint32_t attribute_bytes(AttributeType type) {
    switch (type) {
        case AttributeType::float4: return 16;
        case AttributeType::float3: return 12;
        case AttributeType::float2:
        case AttributeType::unorm16x4:
        case AttributeType::uint16x4: return 8;
        default: return 4;
    }
}

Status check_format(const VertexFormat& format, const char* what, std::uint32_t& used_locations) {
    if (format.stride % 4 != 0 || format.stride > 2048) {
        return invalid_state(std::string("the ") + what + " stride is " + std::to_string(format.stride) +
                             ", but must be a multiple of 4 and at most 2,048");
    }
    for (const Attribute& attribute : format.attributes) {
        if (attribute.type == AttributeType::none) continue;
        const auto fault = [&](const char* cause) {
            return invalid_state(std::string("the ") + what + " attribute at location " +
                                 std::to_string(attribute.location) + cause);
        };
        if (attribute.location >= 16) return fault(" is past the last location, 15");
        if ((used_locations >> attribute.location & 1U) != 0)
            return fault(" shares that location with another");
        used_locations |= 1U << attribute.location;
        if (attribute.offset % 4 != 0) return fault(" has an offset that is no multiple of 4");
        if (attribute.offset + attribute_bytes(attribute.type) > format.stride) {
            return fault(" reaches past the stride");
        }
    }
    return {};
}

Status check_slots(const Pipeline& pipeline) {
    if (pipeline.texture_slots < 1 || pipeline.texture_slots > max_textures) {
        return invalid_state("a pipeline has 1 to 16 texture slots");
    }
    const std::uint32_t stride = (pipeline.feed == Feed::quads ? pipeline.vertex : pipeline.instance).stride;
    const std::uint32_t bytes = pipeline.feed == Feed::records ? 1 : 4;
    if (pipeline.texture_slots > 1 &&
        (pipeline.slot_offset % bytes != 0 || pipeline.slot_offset + bytes > stride)) {
        return invalid_state(
            "slot_offset must lie within the stride, and be a multiple of 4 but in a record");
    }
    return {};
}

Status check_buffer_ranges(std::span<const BufferRange> ranges) {
    for (const BufferRange& range : ranges) {
        if (range.offset % 256 != 0 || range.size == 0 || range.size > max_uniform_bytes) {
            return invalid_state("a buffer range starts at a multiple of 256 and holds 1 to 16,384 bytes");
        }
    }
    return {};
}

Status check_indirect(const Geometry& geometry) {
    const Indirect& indirect = geometry.indirect;
    if (!geometry.is_indirect())
        return indirect == Indirect{} ? Status() : invalid_state("indirect geometry needs a buffer of calls");
    if (geometry.buffers.indices == Buffer::none) return invalid_state("indirect geometry needs indices");
    if (geometry.first != 0 || geometry.count != 0 || geometry.base_vertex != 0)
        return invalid_state("indirect geometry has no range of its own, since its calls give theirs");
    if (indirect.offset % 4 != 0) return invalid_state("indirect calls start at a multiple of 4");
    // 65,535 is the least that Vulkan promises where it has multi-draw at all.
    if (indirect.count == 0 || indirect.count > 65535)
        return {Error::limit_exceeded, "indirect geometry has 1 to 65,535 calls"};
    return {};
}

}  // namespace

Status check(const Pipeline& pipeline) {
    std::uint32_t locations = 0;
    if (Status status = check_format(pipeline.vertex, "vertex", locations); !status.ok()) return status;
    if (Status status = check_format(pipeline.instance, "instance", locations); !status.ok()) return status;
    if (pipeline.feed == Feed::quads && (pipeline.vertex.stride == 0 || pipeline.instance.stride != 0 ||
                                         pipeline.topology != Topology::triangles)) {
        return invalid_state("quads need a vertex stride, no instance stride and the triangles topology");
    }
    if (pipeline.feed == Feed::records &&
        (pipeline.instance.stride == 0 || pipeline.instance.stride % 16 != 0 || pipeline.vertex.stride != 0 ||
         locations != 0 || pipeline.topology != Topology::triangles)) {
        return invalid_state(
            "records need an instance stride that is a multiple of 16, no vertex stride, no attributes and "
            "the triangles topology");
    }
    if (pipeline.blend.dst_color == Factor::src_alpha_saturate ||
        pipeline.blend.dst_alpha == Factor::src_alpha_saturate) {
        return invalid_state("src_alpha_saturate is a source factor only");
    }
    if (!std::isfinite(pipeline.depth.bias) || !std::isfinite(pipeline.depth.slope_bias)) {
        return invalid_state("a depth bias must be finite");
    }
    return check_slots(pipeline);
}

Status check(std::span<const TextureBinding> textures) {
    for (const TextureBinding& binding : textures) {
        const Sampler& sampler = binding.sampler;
        if (sampler.magnify == Filter::mipmap || sampler.minify == Filter::mipmap)
            return invalid_state("Filter::mipmap is for sprites; a sampler asks for mipmaps with its `mip`");
        if (sampler.anisotropy == 0) return invalid_state("a sampler's anisotropy is at least 1");
        // Drivers differ on what anisotropy does to a nearest filter.
        if (sampler.anisotropy > 1 &&
            (sampler.magnify != Filter::linear || sampler.minify != Filter::linear ||
             sampler.mip != MipFilter::linear)) {
            return invalid_state("an anisotropic sampler needs linear filters and MipFilter::linear");
        }
    }
    return {};
}

Status check(const Material& material) {
    if (material.textures.size() > max_textures || material.uniforms.size() > max_uniform_bytes ||
        material.buffers.size() > max_buffer_ranges || material.storage.size() > max_storage_buffers) {
        return {Error::limit_exceeded,
                "a material holds at most 16 textures, 16,384 bytes of uniforms, 2 buffer ranges and 4 "
                "storage buffers"};
    }
    if (Status status = check(material.textures); !status.ok()) return status;
    return check_buffer_ranges(material.buffers);
}

Status check(const View& view) {
    if (view.size.width <= 0 || view.size.height <= 0)
        return invalid_state("the view needs the size of its target");
    const Rect& port = view.viewport;
    if (port.x < 0 || port.y < 0 || port.width <= 0 || port.height <= 0 ||
        port.width > view.size.width - port.x || port.height > view.size.height - port.y) {
        return invalid_state("the viewport must have an area and lie within the target");
    }
    if (view.textures.size() > max_pass_textures || view.uniforms.size() > max_uniform_bytes ||
        view.buffers.size() > max_buffer_ranges || view.storage.size() > max_storage_buffers) {
        return {Error::limit_exceeded,
                "a view holds at most 16,384 bytes of uniforms, 8 textures, 2 buffer ranges and 4 storage "
                "buffers"};
    }
    if (std::ranges::any_of(view.textures, [](const auto& each) { return each.page != Texture::none; }))
        return invalid_state("a view's textures are bound as they are, so they name no page");
    if (Status status = check(view.textures); !status.ok()) return status;
    return check_buffer_ranges(view.buffers);
}

Status check(const Geometry& geometry) {
    if (geometry.base_vertex < 0) return invalid_state("base_vertex must not be negative");
    if (geometry.base_vertex != 0 && geometry.buffers.indices == Buffer::none) {
        return invalid_state("base_vertex needs indices; without them, use first");
    }
    if (std::uint64_t{geometry.first} + geometry.count > 0x7FFF'FFFF) {
        return {Error::limit_exceeded, "a geometry range must end at or before 2,147,483,647"};
    }
    return check_indirect(geometry);
}

}  // namespace drawq::detail
