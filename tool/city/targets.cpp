#include "city/targets.hpp"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

namespace drawq::tool::city {
namespace {

constexpr Format hdr_format = Format::rgba16f;

// About two texels for each row of the picture.
std::int32_t shadow_side_for(Size picture, const Capabilities& capabilities) {
    const auto wanted = static_cast<std::uint32_t>(std::clamp(picture.height, 128, 1024));
    return std::min(2 * static_cast<std::int32_t>(std::bit_ceil(wanted)), capabilities.max_texture_size);
}

// Gives the target, and a material with the texture that holds its picture after each pass.
std::pair<Target, MaterialId> create_color_target(Owner& owner, Quality quality, TextureDesc desc) {
    Device& device = owner.device();
    desc.format = quality.is_hdr ? hdr_format : Format::rgba8;
    const Texture picture = owner.keep(device.create_texture(desc));
    const auto attachment = [&](Format format) {
        return owner.keep(
            device.create_texture({.size = desc.size, .format = format, .samples = quality.samples}));
    };
    TargetDesc target{picture, attachment(Format::depth_stencil)};
    if (quality.samples > 1) {
        target.color = attachment(desc.format);
        target.resolves[0] = picture;
    }
    const Sampler smooth{Filter::linear, Filter::linear, desc.mipmaps ? MipFilter::nearest : MipFilter::none};
    return {owner.keep(device.create_target(target)),
            owner.add(Material{std::array{TextureBinding{picture, smooth}}})};
}

}  // namespace

Quality best_quality(const Device& device) {
    const auto samples_of = [&device](Format format) -> std::uint32_t {
        const std::uint32_t counts =
            device.supports(format).sample_counts & device.supports(Format::depth_stencil).sample_counts;
        return (counts & 4) != 0 ? 4 : 1;
    };
    const FormatSupport hdr = device.supports(hdr_format);
    const bool is_hdr = hdr.blended && hdr.filtered && samples_of(hdr_format) >= samples_of(Format::rgba8);
    return {is_hdr, samples_of(is_hdr ? hdr_format : Format::rgba8)};
}

Targets::Targets(Device& device, Quality quality, Size picture)
    : owner(device),
      picture_size(picture),
      mirror_size{(picture.width + 1) / 2, (picture.height + 1) / 2},
      shadow_side(shadow_side_for(picture, device.capabilities())) {
    shadow_map = {owner.keep(device.create_texture({.size = {shadow_side, shadow_side},
                                                    .format = Format::depth,
                                                    .name = "shadow map",
                                                    .kind = TextureKind::array,
                                                    .layers = cascade_count})),
                  {.magnify = Filter::linear, .minify = Filter::linear, .compare = Compare::less_equal}};
    for (std::uint32_t layer = 0; layer < cascade_count; ++layer) {
        cascades[layer] = owner.keep(device.create_target({.depth = shadow_map.texture, .slice = {layer}}));
    }
    // The scene's smaller levels are the blur for its glare.
    std::tie(scene, tone_material) =
        create_color_target(owner, quality, {.size = picture, .mipmaps = quality.is_hdr, .name = "scene"});
    std::tie(mirror, water_material) =
        create_color_target(owner, quality, {.size = mirror_size, .name = "reflection"});
}

}  // namespace drawq::tool::city
