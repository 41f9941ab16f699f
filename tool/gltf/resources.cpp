#include "gltf/resources.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <tuple>

#include "model_deformed_masked_shader.hpp"
#include "model_deformed_shader.hpp"
#include "model_masked_shader.hpp"
#include "model_shader.hpp"

namespace drawq::tool::gltf {
namespace {

/// The shaders' material block.
struct SurfaceUniforms {
    glm::vec4 base_color;
    glm::vec4 emissive;
    glm::mat2x4 base_uv_rows;
    glm::mat2x4 emissive_uv_rows;
    float alpha_cutoff;
    float blended;  // 0 or 1, like the next two.
    float lit;
    float premultiplied;  // The base texture is.
};

/// In texels. Every device allows it.
constexpr std::size_t data_texture_width = 2048;

VertexFormat model_vertex_format(bool deformed) {
    VertexFormat format{sizeof(Vertex),
                        {{{0, AttributeType::float3, offsetof(Vertex, position)},
                          {1, AttributeType::float3, offsetof(Vertex, normal)},
                          {2, AttributeType::float4, offsetof(Vertex, uv)},
                          {3, AttributeType::unorm16x4, offsetof(Vertex, color)}}}};
    if (!deformed) return format;
    format.attributes[4] = {7, AttributeType::uint16x4, offsetof(Vertex, joints)};
    format.attributes[5] = {8, AttributeType::unorm16x4, offsetof(Vertex, weights)};
    format.attributes[6] = {9, AttributeType::uint32, offsetof(Vertex, first_delta)};
    return format;
}

VertexFormat model_instance_format(bool deformed) {
    VertexFormat format{
        sizeof(Instance::rows),
        {{{4, AttributeType::float4, 0}, {5, AttributeType::float4, 16}, {6, AttributeType::float4, 32}}}};
    if (!deformed) return format;
    format.stride = sizeof(Instance);
    format.attributes[3] = {10, AttributeType::uint32, offsetof(Instance, first_joint)};
    format.attributes[4] = {11, AttributeType::uint32, offsetof(Instance, first_weight)};
    format.attributes[5] = {12, AttributeType::uint32, offsetof(Instance, morph_targets)};
    return format;
}

/// Writes whole rows, and then what is left.
Status write_texels(Device& device, Texture texture, std::span<const glm::vec4> texels) {
    const auto rows = static_cast<std::int32_t>(texels.size() / data_texture_width);
    const std::span<const glm::vec4> rest = texels.last(texels.size() % data_texture_width);
    if (rows > 0) {
        Status status = device.update(texture, {0, 0, data_texture_width, rows},
                                      std::as_bytes(texels.first(texels.size() - rest.size())));
        if (!status.ok()) return status;
    }
    if (rest.empty()) return {};
    return device.update(texture, {0, rows, static_cast<std::int32_t>(rest.size()), 1}, std::as_bytes(rest));
}

}  // namespace

Resources::~Resources() {
    // These fail only if the device is lost, and then nothing is left to free.
    for (const PipelineId id : pipelines_) std::ignore = device_.tables().release(id);
    for (const MaterialId id : materials_) std::ignore = device_.tables().release(id);
    for (const GeometryId id : geometries_) std::ignore = device_.tables().release(id);
    for (const Texture texture : textures_) std::ignore = device_.destroy(texture);
    for (const Buffer buffer : buffers_) std::ignore = device_.destroy(buffer);
    for (const Shader shader : shaders_) std::ignore = device_.destroy(shader);
}

template <class Handle>
Handle Resources::keep(Result<Handle> result, std::vector<Handle>& owned) {
    if (result.ok()) return owned.emplace_back(*result);
    if (failure_.ok()) failure_ = result.status();
    return {};
}

Status Resources::create(const Model& model, const Stage& stage) {
    if (stage.parts().empty()) return {};
    geometry_buffers_.vertices =
        keep(device_.create_buffer(std::as_bytes(std::span(model.vertices))), buffers_);
    geometry_buffers_.indices =
        keep(device_.create_buffer(std::as_bytes(std::span(model.indices))), buffers_);
    white_ = keep(device_.create_texture(Image{{1, 1}, {Color{}}}, "no texture"), textures_);
    pictures_.resize(model.pictures.size());
    if (std::ranges::any_of(stage.parts(), &Part::deformed)) {
        pose_ = create_data_texture(stage.pose(), "joints and morph weights");
        deltas_ = create_data_texture(model.deltas, "morph targets");
    }

    std::map<std::tuple<std::uint32_t, std::uint32_t, bool>, PartState> known;
    for (const Part& part : stage.parts()) {
        if (!failure_.ok()) break;
        const auto [shape, surface] = part.primitive;
        const auto [entry, is_new] = known.try_emplace({shape, surface, part.deformed});
        if (is_new)
            entry->second = add_state(model, model.surfaces[surface], model.shapes[shape], part.deformed);
        states_.push_back(entry->second);
    }
    return failure_;
}

Status Resources::upload_pose(std::span<const glm::vec4> pose) {
    return pose_ == Texture::none ? Status() : write_texels(device_, pose_, pose);
}

Texture Resources::create_data_texture(std::span<const glm::vec4> texels, std::string_view name) {
    const std::size_t count = std::max<std::size_t>(texels.size(), 1);
    const Size size{static_cast<std::int32_t>(std::min(count, data_texture_width)),
                    static_cast<std::int32_t>((count + data_texture_width - 1) / data_texture_width)};
    const Texture texture =
        keep(device_.create_texture(TextureDesc{.size = size, .format = Format::rgba32f, .name = name}),
             textures_);
    if (failure_.ok()) failure_ = write_texels(device_, texture, texels);
    return texture;
}

Texture Resources::picture_texture(const Model& model, std::uint32_t picture, bool premultiplied) {
    Texture& texture = pictures_[picture][premultiplied ? 1 : 0];
    if (texture != Texture::none) return texture;
    const auto& [name, straight] = model.pictures[picture];
    const bool is_opaque = std::ranges::all_of(straight.pixels, [](Color color) { return color.a == 255; });
    Image changed = premultiplied && !is_opaque ? straight : Image{};
    premultiply(changed);
    const std::span<const Color> pixels =
        changed.pixels.empty() ? std::span(straight.pixels) : changed.pixels;
    texture = keep(
        device_.create_texture({.size = straight.size, .mipmaps = true, .name = name}, std::as_bytes(pixels)),
        textures_);
    if (is_opaque) pictures_[picture] = {texture, texture};
    return texture;
}

Shader Resources::shader_for(bool deformed, bool masked) {
    static constexpr std::array sources{&model_shader, &model_masked_shader, &model_deformed_shader,
                                        &model_deformed_masked_shader};
    const std::size_t index = (deformed ? 2U : 0U) + (masked ? 1U : 0U);
    if (variants_[index] == Shader::none)
        variants_[index] = keep(device_.create_shader(*sources[index]), shaders_);
    return variants_[index];
}

MaterialId Resources::add_material(const Model& model, const Surface& surface, bool lit, bool deformed) {
    // Where clear texels do not show, filtering must not mix their colour into that of their neighbours.
    const bool premultiplied = surface.alpha_mode == AlphaMode::blend ||
                               (surface.alpha_mode == AlphaMode::mask && surface.alpha_cutoff > 0);
    const auto binding = [&](const TextureUse& use, bool with_alpha) {
        return use.picture ? TextureBinding{picture_texture(model, *use.picture, with_alpha), use.sampler}
                           : TextureBinding{white_};
    };
    const std::array textures{binding(surface.base_texture, premultiplied),
                              binding(surface.emissive_texture, false), TextureBinding{pose_},
                              TextureBinding{deltas_}};
    const SurfaceUniforms uniforms{surface.base_color,
                                   glm::vec4(surface.emissive, 0),
                                   glm::mat2x4(glm::transpose(surface.base_texture.uv_transform)),
                                   glm::mat2x4(glm::transpose(surface.emissive_texture.uv_transform)),
                                   surface.alpha_cutoff,
                                   surface.alpha_mode == AlphaMode::blend ? 1.0F : 0.0F,
                                   lit ? 1.0F : 0.0F,
                                   premultiplied ? 1.0F : 0.0F};
    const Material material{.textures = std::span(textures).first(deformed ? 4 : 2),
                            .uniforms = bytes_of(uniforms)};
    return keep(device_.tables().add(material), materials_);
}

PartState Resources::add_state(const Model& model, const Surface& surface, const Shape& shape,
                               bool deformed) {
    const bool blended = surface.alpha_mode == AlphaMode::blend;
    Pipeline pipeline{.shader = shader_for(deformed, surface.alpha_mode == AlphaMode::mask),
                      .topology = shape.topology,
                      .vertex = model_vertex_format(deformed),
                      .instance = model_instance_format(deformed),
                      .blend = blended ? blend::premultiplied : blend::none,
                      .depth = {.test = Compare::less_equal, .write = !blended},
                      .cull = surface.double_sided ? Cull::none : Cull::back,
                      .merges = {.adjacent = true, .multi_draw = true}};
    PartState state;
    const auto add_pipelines = [&] {
        Pipeline mirrored = pipeline;
        mirrored.front = Winding::clockwise;
        return std::array{keep(device_.tables().add(pipeline), pipelines_),
                          keep(device_.tables().add(mirrored), pipelines_)};
    };
    if (blended && surface.double_sided && shape.topology == Topology::triangles) {
        pipeline.cull = Cull::front;
        state.far_side = add_pipelines();
        pipeline.cull = Cull::back;
    }
    state.pipelines = add_pipelines();

    // Points and lines have no face to give them a normal.
    const bool lit = !surface.unlit && (shape.has_normals || shape.topology == Topology::triangles);
    state.material = add_material(model, surface, lit, deformed);
    const Geometry geometry{geometry_buffers_, shape.first_index, shape.index_count,
                            static_cast<std::int32_t>(shape.base_vertex)};
    state.geometry = keep(device_.tables().add(geometry), geometries_);
    state.alpha_mode = surface.alpha_mode;
    state.instance_bytes = pipeline.instance.stride;
    return state;
}

}  // namespace drawq::tool::gltf
