#include "state/stored_material.hpp"

#include <algorithm>
#include <string_view>

#include "base/hash.hpp"

namespace drawq::detail {

std::uint64_t HashBinding::operator()(const TextureBinding& binding) const {
    const Sampler& sampler = binding.sampler;
    return mix(0, binding.texture, binding.page, sampler.magnify, sampler.minify, sampler.mip, sampler.wrap_u,
               sampler.wrap_v, sampler.compare, sampler.anisotropy);
}

// An empty part has the hash 0, as in the material of a draw that names none.
Fingerprint::Fingerprint(const Material& material) {
    const auto add = [](std::uint32_t& hash, auto... values) {
        hash = static_cast<std::uint32_t>(mix(hash, values..., 0) >> 32);
    };
    const std::string_view bytes(reinterpret_cast<const char*>(material.uniforms.data()),
                                 material.uniforms.size());
    if (!bytes.empty()) add(uniforms, std::hash<std::string_view>{}(bytes));
    for (const BufferRange& range : material.buffers) add(uniforms, range.buffer, range.offset, range.size);
    for (const Buffer buffer : material.storage) add(uniforms, buffer);
    for (const TextureBinding& binding : material.textures) {
        add(pictures, HashBinding{}(binding), 1);
        add(bound, HashBinding{}(as_bound(binding)), 1);
    }
}

bool same_uniforms(const Material& a, const Material& b) {
    return std::ranges::equal(a.uniforms, b.uniforms) && std::ranges::equal(a.buffers, b.buffers) &&
           std::ranges::equal(a.storage, b.storage);
}

void StoredMaterial::assign(const Material& material, MaterialId mutable_id,
                            std::pmr::memory_resource* memory) {
    if (contents_ == nullptr) contents_ = std::make_unique<Contents>(memory);
    is_mutable_ = mutable_id != MaterialId{};
    fingerprint_ = Fingerprint(material);
    fingerprint_.uniforms ^= mutable_id.bits;
    view_ = {
        keep_copy(material.textures, contents_->textures), keep_copy(material.uniforms, contents_->uniforms),
        keep_copy(material.buffers, contents_->buffers), keep_copy(material.storage, contents_->storage)};
}

bool StoredMaterial::operator==(const Material& other) const {
    return std::ranges::equal(view_.textures, other.textures) && same_uniforms(view_, other);
}

}  // namespace drawq::detail
