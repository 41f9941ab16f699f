// What a SPIR-V module asks of its pipeline. Drivers trust a module, and may crash on one that does not fit.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "drawq/driver.hpp"

namespace drawq::vulkan {

enum class Stage { vertex, fragment, compute };

enum class Scalar { real, unsigned_integer, signed_integer };

/// What a binding is declared as. `textures` is an array of up to `max_textures` of `sampler2D`.
enum class Resource { uniform_block, storage_block, texture, textures, image, other };

struct StageInterface {
    struct Location {
        std::uint32_t location;
        Scalar scalar;
        bool is_used;
    };
    struct Binding {
        std::uint32_t set;
        std::uint32_t binding;
        Resource resource;
        std::uint32_t bytes;  ///< For a uniform block, no less than its size, up to `max_uniform_bytes`.
        /// 0 if no code uses it. Otherwise a block's bytes, or the textures, as `ShaderNeeds` counts them.
        std::uint32_t used;
        SamplerType sampler;           ///< Of a texture.
        std::optional<Format> format;  ///< Of an image, if drawq has that format.
    };

    /// Null if the stage does not declare it.
    [[nodiscard]] const Binding* find(std::uint32_t set, std::uint32_t binding) const;

    std::vector<Location> inputs;  ///< One for each location, so a matrix has several.
    std::vector<Location> outputs;
    std::vector<Binding> bindings;
    std::array<std::uint32_t, 3> local_size{1, 1, 1};
    std::vector<std::uint32_t> capabilities;
};

/// Checks the module's framing and its entry point `main`, but not what its functions do.
Result<StageInterface> reflect(std::span<const std::uint32_t> words, Stage stage);

}  // namespace drawq::vulkan
