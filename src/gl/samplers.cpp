#include "gl/resources.hpp"

namespace drawq::gl {
namespace {

Object create_sampler(const Features& features, const Sampler& sampler) {
    constexpr std::array<std::array<GLint, 2>, 3> filters{{
        {GL_NEAREST, GL_LINEAR},
        {GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST},
        {GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR},
    }};
    constexpr std::array<GLint, 3> wraps{GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};

    Object object = Object::sampler();
    glSamplerParameteri(object.name(), GL_TEXTURE_MAG_FILTER, filters[0][index_of(sampler.magnify)]);
    glSamplerParameteri(object.name(), GL_TEXTURE_MIN_FILTER,
                        filters[index_of(sampler.mip)][index_of(sampler.minify)]);
    glSamplerParameteri(object.name(), GL_TEXTURE_WRAP_S, wraps[index_of(sampler.wrap_u)]);
    glSamplerParameteri(object.name(), GL_TEXTURE_WRAP_T, wraps[index_of(sampler.wrap_v)]);
    if (features.srgb_decode_control)
        glSamplerParameteri(object.name(), GL_TEXTURE_SRGB_DECODE_EXT, GL_SKIP_DECODE_EXT);
    return object;
}

}  // namespace

GLuint Samplers::find(const Features& features, Sampler sampler, const TextureObject& texture) {
    if (!texture.mipmaps) sampler.mip = MipFilter::none;
    if (texture.format != Format::rgba8) sampler.magnify = sampler.minify = Filter::nearest;

    std::size_t index = index_of(sampler.magnify) * 2 + index_of(sampler.minify);
    index = index * 3 + index_of(sampler.mip);
    index = index * 3 + index_of(sampler.wrap_u);
    index = index * 3 + index_of(sampler.wrap_v);
    if (objects_[index].name() == 0) objects_[index] = create_sampler(features, sampler);
    return objects_[index].name();
}

}  // namespace drawq::gl
