// The checks of the textures and buffers that a material, a view or a dispatch binds.
#include <algorithm>

#include "device/device_state.hpp"

namespace drawq::detail {

Status DeviceState::check_sampling(const TextureInfo& texture, const Sampler& sampler) const {
    if (texture.format == Format::depth_stencil) return invalid("a depth_stencil texture cannot be sampled");
    if (texture.samples != 1) return invalid("a texture with several samples cannot be sampled; resolve it");
    if (sampler.compare != Compare::never && texture.format != Format::depth)
        return invalid("a sampler that compares needs a depth texture");
    if (sampler.anisotropy <= capabilities.max_anisotropy) return {};
    return lacking("a sampler's anisotropy is " + std::to_string(sampler.anisotropy) +
                   ", but this device's is at most " + std::to_string(capabilities.max_anisotropy));
}

Status DeviceState::check_buffers(std::span<const BufferRange> ranges, std::span<const Buffer> storage,
                                  const char* owner) const {
    const auto stale_buffer = [&] { return stale((std::string("buffer of a ") + owner).c_str()); };
    for (const BufferRange& range : ranges) {
        const BufferInfo* const buffer = buffers.find_for_draw(range.buffer);
        if (buffer == nullptr) return stale_buffer();
        if (std::uint64_t{range.offset} + range.size > buffer->size)
            return invalid(std::string("a ") + owner + "'s buffer range reaches past its buffer");
    }
    for (const Buffer buffer : storage) {
        if (buffers.find_for_draw(buffer) == nullptr) return stale_buffer();
    }
    return {};
}

Status DeviceState::check_sampler_types(std::span<const std::optional<SamplerType>> declared,
                                        std::size_t plain_count, std::span<const TextureBinding> given,
                                        const char* giver) const {
    const auto glsl_name = [](SamplerType type) {
        constexpr std::array names{"sampler2D", "sampler2DArray", "samplerCube"};
        return std::string(names[static_cast<std::size_t>(type.kind)]) + (type.compares ? "Shadow" : "");
    };
    for (std::size_t unit = 0; unit < declared.size(); ++unit) {
        if (!declared[unit] && unit >= plain_count) continue;
        const SamplerType wanted = declared[unit].value_or(SamplerType{});
        const auto fault = [&](const std::string& instead) {
            return invalid("reads texture " + std::to_string(unit) + " of its " + giver + " as a " +
                           glsl_name(wanted) + ", but " + instead);
        };
        // Of `drawq_textures`, only the last is known to be read.
        if (unit + 1 == plain_count && wanted != SamplerType{}) return fault("also as a sampler2D");
        if (unit >= given.size()) return fault("there is none");
        const TextureInfo* const texture = textures.find_for_draw(as_bound(given[unit]).texture);
        if (texture == nullptr) continue;  // Another check names it.
        const SamplerType found = sampler_type(*texture, given[unit].sampler);
        if (found != wanted) return fault("that is a " + glsl_name(found));
    }
    return {};
}

}  // namespace drawq::detail
