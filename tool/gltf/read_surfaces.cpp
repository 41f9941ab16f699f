// Materials, samplers and texture transforms.
#include <algorithm>
#include <cmath>

#include "gltf/reader.hpp"

namespace drawq::tool::gltf {
namespace {

float number_or(const tinygltf::Value& value, float absent) {
    return value.IsNumber() ? static_cast<float>(value.GetNumberAsDouble()) : absent;
}

int integer_or(const tinygltf::Value& value, int absent) {
    return value.IsNumber() ? value.GetNumberAsInt() : absent;
}

template <class Vector>
Vector vector_or(const tinygltf::Value& value, Vector vector) {
    if (!value.IsArray()) return vector;
    for (int index = 0; index < Vector::length(); ++index) vector[index] = number_or(value.Get(index), 0);
    return vector;
}

Wrap wrap_of(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror : Wrap::repeat;
}

Sampler sampler_of(const tinygltf::Sampler& written) {
    const auto sampler = [&](Filter minify, MipFilter mip) {
        const bool nearest = written.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
        return Sampler{nearest ? Filter::nearest : Filter::linear, minify, mip, wrap_of(written.wrapS),
                       wrap_of(written.wrapT)};
    };
    switch (written.minFilter) {
        case TINYGLTF_TEXTURE_FILTER_NEAREST: return sampler(Filter::nearest, MipFilter::none);
        case TINYGLTF_TEXTURE_FILTER_LINEAR: return sampler(Filter::linear, MipFilter::none);
        case TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST:
            return sampler(Filter::nearest, MipFilter::nearest);
        case TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_NEAREST:
            return sampler(Filter::linear, MipFilter::nearest);
        case TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR:
            return sampler(Filter::nearest, MipFilter::linear);
        default: return sampler(Filter::linear, MipFilter::linear);
    }
}

/// KHR_texture_transform scales, turns and then moves. With v pointing down, its turn is anticlockwise.
glm::mat3 uv_transform_of(const tinygltf::Value& transform) {
    const glm::vec2 scale = vector_or(member(transform, "scale"), glm::vec2(1));
    const float angle = number_or(member(transform, "rotation"), 0);
    return {scale.x * glm::vec3(std::cos(angle), -std::sin(angle), 0),
            scale.y * glm::vec3(std::sin(angle), std::cos(angle), 0),
            glm::vec3(vector_or(member(transform, "offset"), glm::vec2(0)), 1)};
}

TextureUse texture_use(const tinygltf::Model& parts, int index, int uv_set,
                       const tinygltf::Value& transform) {
    if (index < 0) return {};
    const tinygltf::Texture& texture = at(parts.textures, index);
    return {optional_index(texture.source),
            sampler_of(texture.sampler < 0 ? tinygltf::Sampler() : at(parts.samplers, texture.sampler)),
            integer_or(member(transform, "texCoord"), uv_set), uv_transform_of(transform)};
}

TextureUse texture_use(const tinygltf::Model& parts, const tinygltf::TextureInfo& info) {
    return texture_use(parts, info.index, info.texCoord, extension(info.extensions, "KHR_texture_transform"));
}

void use_diffuse_color(const tinygltf::Model& parts, const tinygltf::Value& glossiness, Surface& surface) {
    if (!glossiness.IsObject()) return;
    const tinygltf::Value& info = member(glossiness, "diffuseTexture");
    surface.base_color = vector_or(member(glossiness, "diffuseFactor"), glm::vec4(1));
    surface.base_texture =
        texture_use(parts, integer_or(member(info, "index"), -1), integer_or(member(info, "texCoord"), 0),
                    member(member(info, "extensions"), "KHR_texture_transform"));
}

/// Glass is drawn as a blended surface that keeps some of its colour, so that it neither hides nor vanishes.
void approximate_glass(const tinygltf::Value& transmission, Surface& surface) {
    constexpr float clearest = 0.7F;
    const float factor = std::min(number_or(member(transmission, "transmissionFactor"), 0), 1.0F);
    if (factor <= 0 || surface.alpha_mode == AlphaMode::mask) return;
    if (surface.alpha_mode == AlphaMode::opaque) surface.base_color.a = 1;
    surface.base_color.a *= 1 - clearest * factor;
    surface.alpha_mode = AlphaMode::blend;
}

Surface surface_of(const tinygltf::Model& parts, const tinygltf::Material& material) {
    const auto extended = [&](const char* name) -> auto& { return extension(material.extensions, name); };
    const std::vector<double>& color = material.pbrMetallicRoughness.baseColorFactor;
    const std::vector<double>& emissive = material.emissiveFactor;
    Surface surface;
    surface.base_color = {color[0], color[1], color[2], color[3]};
    surface.base_texture = texture_use(parts, material.pbrMetallicRoughness.baseColorTexture);
    if (material.alphaMode == "MASK") surface.alpha_mode = AlphaMode::mask;
    if (material.alphaMode == "BLEND") surface.alpha_mode = AlphaMode::blend;
    surface.alpha_cutoff = static_cast<float>(material.alphaCutoff);
    surface.double_sided = material.doubleSided;
    surface.unlit = extended("KHR_materials_unlit").IsObject();
    use_diffuse_color(parts, extended("KHR_materials_pbrSpecularGlossiness"), surface);
    if (surface.unlit) return surface;

    surface.emissive = glm::vec3(emissive[0], emissive[1], emissive[2]) *
                       number_or(member(extended("KHR_materials_emissive_strength"), "emissiveStrength"), 1);
    surface.emissive_texture = texture_use(parts, material.emissiveTexture);
    approximate_glass(extended("KHR_materials_transmission"), surface);
    return surface;
}

}  // namespace

void read_surfaces(const Document& document, Model& model) {
    for (const tinygltf::Material& material : document.parts().materials) {
        model.surfaces.push_back(surface_of(document.parts(), material));
    }
    model.surfaces.emplace_back();
}

}  // namespace drawq::tool::gltf
