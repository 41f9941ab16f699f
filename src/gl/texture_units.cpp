#include "gl/texture_units.hpp"

#include <bit>

#include "gl/textures.hpp"

namespace drawq::gl {

void TextureUnits::bind(GLuint unit, const TextureBinding& binding, bool may_decode) {
    const TextureObject& texture = resources_.textures[binding.texture];
    const TextureKind kind = texture.desc.kind;
    std::uint32_t& units = units_by_kind_[index_of(kind)];
    if (kind == TextureKind::cube && units == 0 && features_.desktop) glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    units |= 1U << unit;
    if (active_ != unit) glActiveTexture(GL_TEXTURE0 + unit);
    active_ = unit;
    glBindTexture(binding_of(kind), texture.object.name());
    const GLuint sampler = resources_.samplers.find(features_, binding.sampler, texture, may_decode);
    if (samplers_[unit] != sampler) glBindSampler(unit, sampler);
    samplers_[unit] = sampler;
}

void TextureUnits::bind(GLuint first, std::span<const TextureBinding> bindings) {
    for (const TextureBinding& binding : bindings) bind(first++, binding);
}

void TextureUnits::unbind() {
    for (const TextureKind kind : {TextureKind::plain, TextureKind::array, TextureKind::cube}) {
        for (std::uint32_t& units = units_by_kind_[index_of(kind)]; units != 0; units &= units - 1) {
            const auto unit = static_cast<GLuint>(std::countr_zero(units));
            glActiveTexture(GL_TEXTURE0 + unit);
            glBindTexture(binding_of(kind), 0);
            if (std::exchange(samplers_[unit], 0) != 0) glBindSampler(unit, 0);
        }
    }
    glActiveTexture(GL_TEXTURE0);
    forget_active_unit();
}

}  // namespace drawq::gl
