// A material that owns what its spans point to.
#pragma once

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <vector>

#include "drawq/tables.hpp"

namespace drawq::detail {

std::uint64_t hash_of(const TextureBinding& texture);
/// Of the uniforms and buffer ranges: what draws must share to differ only in their texture slot.
std::uint64_t hash_of_uniforms(const Material& material);
bool same_uniforms(const Material& a, const Material& b);

class StoredMaterial {
public:
    StoredMaterial() = default;
    StoredMaterial(const Material& material, bool is_mutable, std::pmr::memory_resource* memory);

    /// Reuses the memory that it has. `material` may point into this one.
    void assign(const Material& material);

    [[nodiscard]] const Material& view() const { return view_; }
    [[nodiscard]] bool is_mutable() const { return is_mutable_; }
    bool operator==(const Material& other) const;

private:
    struct Contents {
        explicit Contents(std::pmr::memory_resource* memory)
            : textures(memory), uniforms(memory), buffers(memory) {}

        std::pmr::vector<TextureBinding> textures;
        std::pmr::vector<std::byte> uniforms;
        std::pmr::vector<BufferRange> buffers;
    };

    Material view_;
    bool is_mutable_ = false;
    std::unique_ptr<Contents> contents_;  // Stays in place when the table grows.
};

}  // namespace drawq::detail
