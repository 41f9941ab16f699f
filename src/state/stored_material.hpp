// A material that owns what its spans point to.
#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <memory_resource>
#include <vector>

#include "drawq/tables.hpp"

namespace drawq::detail {

/// What a back end binds for `binding`: its page, if it has one.
constexpr TextureBinding as_bound(const TextureBinding& binding) {
    return {binding.page != Texture::none ? binding.page : binding.texture, binding.sampler};
}

/// Copies `values`, which may lie in `store`, to the start of `store`. It only ever grows.
template <class T>
std::span<const T> keep_copy(std::span<const T> values, std::pmr::vector<T>& store) {
    if (values.size() > store.size()) store.resize(values.size());
    if (!values.empty()) std::memmove(store.data(), values.data(), values.size_bytes());
    return {store.data(), values.size()};
}

struct HashBinding {
    std::uint64_t operator()(const TextureBinding& binding) const;
};

/// Whether the uniform bytes, the buffer ranges and the storage buffers are equal.
bool same_uniforms(const Material& a, const Material& b);

/// A hash of each part of a material. Where two differ, so do the parts.
struct Fingerprint {
    Fingerprint() = default;
    explicit Fingerprint(const Material& material);

    std::uint32_t uniforms = 0;  ///< With the buffers.
    std::uint32_t pictures = 0;  ///< The textures as they were given.
    std::uint32_t bound = 0;     ///< The textures as they are bound.
};

class StoredMaterial {
public:
    /// Reuses the memory that it has. `material` may point into this one. `mutable_id` is its own id if it is
    /// mutable, and else names nothing.
    void assign(const Material& material, MaterialId mutable_id, std::pmr::memory_resource* memory);

    [[nodiscard]] const Material& view() const { return view_; }
    [[nodiscard]] const Fingerprint& fingerprint() const { return fingerprint_; }
    [[nodiscard]] bool is_mutable() const { return is_mutable_; }
    /// Whether it counts by its contents and has one texture, for which a slot or an atlas can stand.
    [[nodiscard]] bool has_plain_texture() const { return view_.textures.size() == 1 && !is_mutable_; }
    bool operator==(const Material& other) const;

private:
    struct Contents {
        explicit Contents(std::pmr::memory_resource* memory)
            : textures(memory), uniforms(memory), buffers(memory), storage(memory) {}

        std::pmr::vector<TextureBinding> textures;
        std::pmr::vector<std::byte> uniforms;
        std::pmr::vector<BufferRange> buffers;
        std::pmr::vector<Buffer> storage;
    };

    Fingerprint fingerprint_;
    bool is_mutable_ = false;
    Material view_;
    std::unique_ptr<Contents> contents_;  // Stays in place when the table grows.
};

}  // namespace drawq::detail
