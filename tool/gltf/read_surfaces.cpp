// Materials, samplers and texture transforms.
#include <algorithm>
#include <cmath>

#include "gltf/reader.hpp"

namespace drawq::tool::gltf {
namespace {

using file::FilterCode;

Wrap wrap_of(file::WrapCode mode) {
    if (mode == file::WrapCode::clamp) return Wrap::clamp;
    return mode == file::WrapCode::mirror ? Wrap::mirror : Wrap::repeat;
}

Sampler sampler_of(const file::Sampler& written) {
    const auto sampler = [&](Filter minify, MipFilter mip) {
        const bool nearest = written.magnify == FilterCode::nearest;
        return Sampler{nearest ? Filter::nearest : Filter::linear, minify, mip, wrap_of(written.wrap_s),
                       wrap_of(written.wrap_t)};
    };
    switch (written.minify) {
        case FilterCode::nearest: return sampler(Filter::nearest, MipFilter::none);
        case FilterCode::linear: return sampler(Filter::linear, MipFilter::none);
        case FilterCode::nearest_mipmap_nearest: return sampler(Filter::nearest, MipFilter::nearest);
        case FilterCode::linear_mipmap_nearest: return sampler(Filter::linear, MipFilter::nearest);
        case FilterCode::nearest_mipmap_linear: return sampler(Filter::nearest, MipFilter::linear);
        default: return sampler(Filter::linear, MipFilter::linear);
    }
}

/// KHR_texture_transform scales, turns and then moves. With v pointing down, its turn is anticlockwise.
glm::mat3 uv_transform_of(const file::TextureInfo& info) {
    const float angle = info.rotation;
    return {info.scale.x * glm::vec3(std::cos(angle), -std::sin(angle), 0),
            info.scale.y * glm::vec3(std::sin(angle), std::cos(angle), 0), glm::vec3(info.offset, 1)};
}

TextureUse texture_use(const file::Parts& parts, const file::TextureInfo& info) {
    if (info.index < 0) return {};
    const file::Texture& texture = at(parts.textures, info.index);
    return {optional_index(texture.source),
            sampler_of(texture.sampler < 0 ? file::Sampler() : at(parts.samplers, texture.sampler)),
            info.uv_set, uv_transform_of(info)};
}

/// Glass is drawn as a blended surface that keeps some of its colour, so that it neither hides nor vanishes.
void approximate_glass(float transmission, Surface& surface) {
    constexpr float clearest = 0.7F;
    const float factor = std::min(transmission, 1.0F);
    if (factor <= 0 || surface.alpha_mode == AlphaMode::mask) return;
    if (surface.alpha_mode == AlphaMode::opaque) surface.base_color.a = 1;
    surface.base_color.a *= 1 - clearest * factor;
    surface.alpha_mode = AlphaMode::blend;
}

Surface surface_of(const file::Parts& parts, const file::Material& material) {
    Surface surface;
    surface.base_color = material.base_color;
    surface.base_texture = texture_use(parts, material.base_texture);
    if (material.alpha_mode == "MASK") surface.alpha_mode = AlphaMode::mask;
    if (material.alpha_mode == "BLEND") surface.alpha_mode = AlphaMode::blend;
    surface.alpha_cutoff = material.alpha_cutoff;
    surface.double_sided = material.double_sided;
    surface.unlit = material.unlit;
    if (surface.unlit) return surface;

    surface.emissive = material.emissive * material.emissive_strength;
    surface.emissive_texture = texture_use(parts, material.emissive_texture);
    approximate_glass(material.transmission, surface);
    return surface;
}

}  // namespace

void read_surfaces(const Document& document, Model& model) {
    for (const file::Material& material : document.parts().materials) {
        model.surfaces.push_back(surface_of(document.parts(), material));
    }
    model.surfaces.emplace_back();
}

}  // namespace drawq::tool::gltf
