// What a SPIR-V module asks of its pipeline. Drivers trust a module, and may crash on one that does not fit.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "drawq/status.hpp"

namespace drawq::vulkan {

/// SPIR-V's execution models.
enum class Stage : std::uint32_t { vertex = 0, fragment = 4, compute = 5 };

enum class Scalar { real, unsigned_integer, signed_integer };

struct StageInterface {
    struct Location {
        std::uint32_t location;
        Scalar scalar;
    };
    struct Binding {
        std::uint32_t set;
        std::uint32_t binding;
        std::uint32_t bytes;  ///< For a uniform block, no less than its size, up to `max_uniform_bytes`.
    };

    /// Null if the stage does not declare it.
    [[nodiscard]] const Binding* find(std::uint32_t set, std::uint32_t binding) const;

    std::vector<Location> inputs;  ///< One for each location, so a matrix has several.
    std::vector<Location> outputs;
    std::vector<Binding> bindings;
    std::array<std::uint32_t, 3> local_size{1, 1, 1};
};

/// Checks the module's framing and its entry point `main`, but not what its functions do.
Result<StageInterface> reflect(std::span<const std::uint32_t> words, Stage stage);

}  // namespace drawq::vulkan
