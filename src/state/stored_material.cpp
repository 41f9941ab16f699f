#include "state/stored_material.hpp"

#include <algorithm>
#include <cstring>
#include <string_view>

#include "base/hash.hpp"

namespace drawq::detail {
namespace {

template <class T>
std::span<const T> keep_copy(std::span<const T> values, std::pmr::vector<T>& store) {
    if (values.size() > store.size()) store.resize(values.size());
    if (!values.empty()) std::memmove(store.data(), values.data(), values.size_bytes());
    return {store.data(), values.size()};
}

}  // namespace

std::uint64_t hash_of(const TextureBinding& texture) {
    const Sampler& sampler = texture.sampler;
    return mix(0, texture.texture, sampler.magnify, sampler.minify, sampler.mip, sampler.wrap_u,
               sampler.wrap_v);
}

std::uint64_t hash_of_uniforms(const Material& material) {
    const std::string_view bytes(reinterpret_cast<const char*>(material.uniforms.data()),
                                 material.uniforms.size());
    std::uint64_t hash = std::hash<std::string_view>{}(bytes);
    for (const BufferRange& range : material.buffers)
        hash = mix(hash, range.buffer, range.offset, range.size);
    return hash;
}

bool same_uniforms(const Material& a, const Material& b) {
    return std::ranges::equal(a.uniforms, b.uniforms) && std::ranges::equal(a.buffers, b.buffers);
}

StoredMaterial::StoredMaterial(const Material& material, bool is_mutable, std::pmr::memory_resource* memory)
    : is_mutable_(is_mutable), contents_(std::make_unique<Contents>(memory)) {
    assign(material);
}

void StoredMaterial::assign(const Material& material) {
    view_ = {keep_copy(material.textures, contents_->textures),
             keep_copy(material.uniforms, contents_->uniforms),
             keep_copy(material.buffers, contents_->buffers)};
}

bool StoredMaterial::operator==(const Material& other) const {
    return std::ranges::equal(view_.textures, other.textures) && same_uniforms(view_, other);
}

}  // namespace drawq::detail
