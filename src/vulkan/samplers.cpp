#include "vulkan/samplers.hpp"

#include <algorithm>

#include "vulkan/fixed_state.hpp"

namespace drawq::vulkan {
namespace {

VkSamplerCreateInfo sampler_info(const Sampler& sampler) {
    constexpr std::array wraps{VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, VK_SAMPLER_ADDRESS_MODE_REPEAT,
                               VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    const auto filter = [](Filter wanted) {
        return wanted == Filter::nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
    };
    return {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
            .magFilter = filter(sampler.magnify),
            .minFilter = filter(sampler.minify),
            .mipmapMode = sampler.mip == MipFilter::linear ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                           : VK_SAMPLER_MIPMAP_MODE_NEAREST,
            .addressModeU = wraps[static_cast<std::size_t>(sampler.wrap_u)],
            .addressModeV = wraps[static_cast<std::size_t>(sampler.wrap_v)],
            .anisotropyEnable = sampler.anisotropy > 1,
            .maxAnisotropy = static_cast<float>(sampler.anisotropy),
            .compareEnable = sampler.compare != Compare::never,
            .compareOp = to_native(sampler.compare),
            // A quarter rounds to level 0 but, unlike 0, still tells minifying from magnifying.
            .maxLod = sampler.mip == MipFilter::none ? 0.25F : VK_LOD_CLAMP_NONE};
}

}  // namespace

/// The fields are digits of the index. An anisotropic sampler's filters are all linear.
std::size_t Samplers::index_of(const Sampler& sampler) {
    const auto digit = [](auto field) { return static_cast<std::size_t>(field); };
    const std::size_t filter =
        sampler.anisotropy > 1 ? plain_filters + digit(sampler.anisotropy) - 2
                               : digit(sampler.magnify) + 2 * digit(sampler.minify) + 4 * digit(sampler.mip);
    return digit(sampler.wrap_u) + 3 * digit(sampler.wrap_v) + 9 * digit(sampler.compare) + 72 * filter;
}

Status Samplers::find(VkSampler& found, Sampler wanted, bool filters) {
    if (wanted.compare != Compare::never && gpu_.enabled != nullptr && gpu_.enabled->lacks_comparisons)
        return {Error::missing_feature, "this device lacks the feature mutableComparisonSamplers"};
    // Vulkan lets a comparison be filtered whether or not the format can be.
    if (!filters && wanted.compare == Compare::never)
        wanted = {.mip = std::min(wanted.mip, MipFilter::nearest),
                  .wrap_u = wanted.wrap_u,
                  .wrap_v = wanted.wrap_v};
    std::atomic<VkSampler>& known = known_[index_of(wanted)];
    if (!known.load()) {
        const std::scoped_lock lock(mutex_);
        if (!known.load()) {
            Owned<VkSampler> made;
            DRAWQ_VK_TRY(gpu_.make(made, gpu_.CreateSampler, gpu_.DestroySampler, sampler_info(wanted),
                                   "make a sampler"));
            known = *owned_.emplace_back(std::move(made));
        }
    }
    found = known.load();
    return {};
}

}  // namespace drawq::vulkan
