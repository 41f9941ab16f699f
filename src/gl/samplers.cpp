#include "gl/resources.hpp"
#include "gl/state.hpp"

namespace drawq::gl {
namespace {

/// All that a sampler object depends on.
struct SamplerState {
    Sampler sampler;
    bool skips_decoding = false;
    /// It filters within level 0 only, but `texelFetch` reaches every level. GL leaves that undefined for a
    /// filter without mipmaps.
    bool stays_on_level0 = false;

    [[nodiscard]] std::size_t key() const {
        std::size_t key = sampler.anisotropy;
        for (const std::size_t digit :
             {index_of(sampler.magnify), index_of(sampler.minify), index_of(sampler.mip),
              index_of(sampler.wrap_u), index_of(sampler.wrap_v), index_of(sampler.compare),
              index_of(skips_decoding), index_of(stays_on_level0)}) {
            key = key * 8 + digit;
        }
        return key;
    }
};

SamplerState state_for(const Features& features, Sampler sampler, const TextureObject& texture,
                       bool may_decode) {
    const TextureDesc& desc = texture.desc;
    const bool stays_on_level0 = desc.levels > 1 && sampler.mip == MipFilter::none;
    if (stays_on_level0) sampler.mip = MipFilter::nearest;
    if (desc.levels == 1 && !desc.mipmaps) sampler.mip = MipFilter::none;
    if (!features.formats[index_of(desc.format)].filtered && sampler.compare == Compare::never) {
        sampler.magnify = sampler.minify = Filter::nearest;
        if (sampler.mip == MipFilter::linear) sampler.mip = MipFilter::nearest;
        sampler.anisotropy = 1;
    }
    return {sampler, features.srgb_decode_control && texture.hides_srgb && !may_decode, stays_on_level0};
}

Object create_sampler(const SamplerState& state) {
    constexpr std::array<std::array<GLint, 2>, 3> filters{{
        {GL_NEAREST, GL_LINEAR},
        {GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST},
        {GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR},
    }};
    constexpr std::array<GLint, 3> wraps{GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};

    Object object = Object::sampler();
    const GLuint name = object.name();
    const Sampler& sampler = state.sampler;
    glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, filters[0][index_of(sampler.magnify)]);
    glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER,
                        filters[index_of(sampler.mip)][index_of(sampler.minify)]);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_S, wraps[index_of(sampler.wrap_u)]);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_T, wraps[index_of(sampler.wrap_v)]);
    if (sampler.compare != Compare::never) {
        glSamplerParameteri(name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glSamplerParameteri(name, GL_TEXTURE_COMPARE_FUNC,
                            static_cast<GLint>(comparison_of(sampler.compare)));
    }
    if (sampler.anisotropy > 1) glSamplerParameterf(name, GL_TEXTURE_MAX_ANISOTROPY_EXT, sampler.anisotropy);
    if (state.skips_decoding) glSamplerParameteri(name, GL_TEXTURE_SRGB_DECODE_EXT, GL_SKIP_DECODE_EXT);
    // Above 0 the filter for minifying still applies, and below a half the nearest level is the largest.
    if (state.stays_on_level0) glSamplerParameterf(name, GL_TEXTURE_MAX_LOD, 0.25F);
    return object;
}

}  // namespace

GLuint Samplers::find(const Features& features, const Sampler& sampler, const TextureObject& texture,
                      bool may_decode) {
    const SamplerState state = state_for(features, sampler, texture, may_decode);
    Object& object = objects_[state.key()];
    if (object.name() == 0) object = create_sampler(state);
    return object.name();
}

}  // namespace drawq::gl
